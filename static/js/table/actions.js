/** Named things to do. Whatever is added here appears in the context menu, on its key and in the `?` sheet. */

import { subject } from "./selection.js";

/** @import { Action } from "./tool.js" */

/** @type {Map<string, Action>} */
export const actions = new Map();

/** @param {...(Omit<Action, "when"> & Partial<Action>)} added */
export function addAction(...added) {
  for (const action of added) actions.set(action.id, { when: () => true, ...action });
  document.body.dispatchEvent(new Event("actions-changed"));
}

/** @param {Action} action */
export const applies = (action) => (!action.on || action.on === "table" || action.on === subject()) && action.when();

/** The action's name with its key, for a tooltip. @param {{label: string, key?: string}} action */
export const titled = ({ label, key }) => (key ? `${label} (${key})` : label);
