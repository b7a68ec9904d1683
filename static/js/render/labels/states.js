/** Places each stand's wounds, height and tokens. A token that belongs to a whole unit is shown once. */

import { TONES } from "../palette.js";
import { badgesOf } from "../pieces/badges.js";
import { clamp } from "../shapes.js";
import { hasPicture } from "./pictures.js";
import { heightOf, tokenOf, woundsOf } from "./tokens.js";

/** @import { Frame, Pixel, Stand } from "../types.js" */
/** @import { Badge } from "../pieces/badges.js" */
/** @import { Room, Tag } from "./tags.js" */
/** @typedef {{stand: Stand, at: Pixel, half: Pixel}} Seen */

/** Pixels an inch from which a unit's tokens are named, and then a stand's. */
const [UNIT_WORDS, STAND_WORDS] = [24, 60];
/** Pixels left between a stand and its unit's tokens, for the grip that is there when the unit is selected.
 * From afar they lie closer, or they could be taken for the next unit's. */
const GRIP = 20;
/** Pixels across the least base whose wounds are given in figures too. */
const NUMBERED = 30;
/** In steps across and down, nearest first. */
const NEARBY = [0, 1, -1, 2, -2, 3]
  .flatMap((down) => [0, 1, -1].map((across) => ({ across, down })))
  .sort((a, b) => Math.hypot(a.across * 1.5, a.down) - Math.hypot(b.across * 1.5, b.down));

/** As near the spot as it can be without covering other words. @param {Room} room @param {Tag} tag @param {Pixel} spot
 * @param {boolean} [apart] Whether it had better keep off the troops as well. */
function lay(room, tag, { x, y }, apart = false) {
  const spots = NEARBY.map(({ across, down }) => ({
    x: x + across * (tag.width / 2 + 6),
    y: y + down * (tag.height + 4),
  }));
  const at = apart ? room.find(tag, spots, true) : room.findOnTroops(tag, spots);
  if (at) room.labels.push({ tag, at });
}

/** @param {Badge} badge */
const identity = ({ key, count }) => `${key} ${count}`;

/** @param {Frame} frame @param {Badge} badge @param {number} size @param {boolean} named */
function token({ scene, camera }, badge, size, named) {
  const names = scene.sheet?.tokens ?? {};
  const name = Object.hasOwn(names, badge.key) ? names[badge.key] : badge.key;
  return tokenOf(badge, [named && name, badge.count].filter(Boolean).join(" "), size, camera.ratio);
}

/** The rules' unit tokens, and any other state that all of a unit share. Gives what each stand need not show itself.
 * @param {Frame} frame @param {Room} room @param {Seen[]} seen @returns {Map<Stand, Set<string>>} */
function layUnitTokens(frame, room, seen) {
  const [{ scene, camera }, shown] = [frame, new Map()];
  if (!seen.some(({ stand }) => badgesOf(stand).length)) return shown;
  /** @type {Map<string | Stand, Seen[]>} */
  const units = new Map();
  for (const it of seen) {
    const key = it.stand.unit ? `${it.stand.side} ${it.stand.unit}` : it.stand;
    units.get(key)?.push(it) ?? units.set(key, [it]);
  }
  const size = clamp(Math.round(camera.scale * 0.3 + 15), 17, 26);
  for (const unit of units.values()) {
    const each = unit.map(({ stand }) => badgesOf(stand));
    const onAll = (/** @type {Badge} */ badge) =>
      each.every((own) => own.some((it) => identity(it) === identity(badge)));
    const distinct = new Map(each.flat().map((badge) => [identity(badge), badge]));
    const badges = [...distinct.values()].filter(
      (it) => Object.hasOwn(scene.sheet?.tokens ?? {}, it.key) || (unit.length > 1 && onAll(it)),
    );
    if (!badges.length) continue;
    const identities = new Set(badges.map(identity));
    for (const { stand } of unit) shown.set(stand, identities);
    // On the shoulder of the stand that is furthest right, so that they stay with a unit that is spread out.
    const { at, half } = unit.reduce((best, it) => (it.at.x - it.at.y / 4 > best.at.x - best.at.y / 4 ? it : best));
    for (const [index, badge] of badges.entries()) {
      const tag = token(frame, badge, size, camera.scale >= UNIT_WORDS || !hasPicture(badge.key));
      const x = Math.min(
        at.x + half.x + (camera.scale >= UNIT_WORDS ? GRIP : 4) + tag.width / 2,
        camera.width - tag.width / 2,
      );
      lay(room, tag, { x, y: at.y + (index - (badges.length - 1) / 2) * (size + 4) }, true);
    }
  }
  return shown;
}

/** From afar, the stands of a unit that are at one height give it once, beside the leftmost.
 * @param {Frame} frame @param {Room} room @param {Seen[]} seen */
function layHeights({ camera, units }, room, seen) {
  const given = new Set();
  for (const { stand, at, half } of seen.filter((it) => it.stand.z).sort((a, b) => a.at.x - b.at.x)) {
    const { z = 0, side, unit, id } = stand;
    const key = unit && camera.scale < STAND_WORDS ? `${side} ${unit} ${z}` : id;
    if (given.has(key)) continue;
    given.add(key);
    const tag = heightOf(z, units, camera.ratio);
    lay(room, tag, { x: at.x - half.x - tag.width / 2 - 2, y: at.y - half.y * 0.6 }, true);
  }
}

/** Wounds lie along a stand's foot, its height on one shoulder and its own tokens on the other.
 * @param {Frame} frame @param {Room} room @param {Seen[]} seen */
export function layStates(frame, room, seen) {
  const { camera, scene, fullWounds } = frame;
  /** @type {Map<string | undefined, number>} */
  const carried = new Map();
  for (const { aboard, removed } of scene.stands.values()) {
    if (aboard && !removed) carried.set(aboard, (carried.get(aboard) ?? 0) + 1);
  }
  for (const { stand, at, half } of seen) {
    const taken = stand.counters?.wounds ?? 0;
    if (taken <= 0) continue;
    const width = clamp(Math.round(half.x / 2) * 4, 16, 64);
    const tag = woundsOf(taken, fullWounds?.[stand.id ?? ""] ?? 0, width, half.x * 2 >= NUMBERED, camera.ratio);
    lay(room, tag, { x: at.x, y: at.y + half.y + Math.max(0, tag.height / 2 - half.y / 2) });
  }
  const [shared, size] = [layUnitTokens(frame, room, seen), clamp(Math.round(camera.scale * 0.25 + 10), 11, 22)];
  for (const { stand, at, half } of seen) {
    const [count, top] = [carried.get(stand.id), at.y - half.y * 0.9];
    const badges = badgesOf(stand).filter((it) => !shared.get(stand)?.has(identity(it)));
    for (const badge of count ? [...badges, { key: "aboard", colour: TONES.good, count }] : badges) {
      const tag = token(frame, badge, size, camera.scale >= STAND_WORDS);
      lay(room, tag, { x: at.x + Math.max(half.x * 0.3, half.x - tag.width / 2 + 4), y: top });
    }
  }
  layHeights(frame, room, seen);
}
