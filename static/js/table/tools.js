/** What the panels ask of the table. */

/** @import * as T from "../core/types.js" */
/** @import { Command } from "../core/wire.js" */

/** @type {Map<string, {id: string, label: string, key?: string, icon?: string, when(): boolean, run(): void}>} */
export const actions = new Map();
/** @param {string} _name @param {object} [_options] */
export function useTool(_name, _options) {}
/** @param {{weapon: T.WeaponSheet, command: () => Partial<Command>, onPreview?: (preview: T.FirePreview | null) => void}} _shot @returns {Promise<T.BattleEvent[] | null>} */
export async function aim(_shot) {
  return null;
}
/** @param {string} _kind @param {object} [_options] @returns {Promise<unknown>} */
export async function pick(_kind, _options) {
  return null;
}
/** @param {object[]} _stands @param {{side?: T.Side, hidden?: boolean}} [_options] @returns {Promise<T.BattleEvent[] | null>} */
export async function placeStands(_stands, _options) {
  return null;
}
/** @param {object} _spec @returns {Promise<T.BattleEvent[] | null>} */
export async function placeTemplate(_spec) {
  return null;
}
/** @param {[number, number] | {x: number, y: number} | string[] | null} _place @param {{centre?: boolean}} [_options] */
export function showPlace(_place, _options) {}
