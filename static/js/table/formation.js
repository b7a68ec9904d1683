/** Drawing stands up in ranks and files. */

import { baseSize, clamp, distance, localTo, placed } from "../art/shapes.js";
import { narrowest } from "./gaps.js";
import { bearing, frameOf, neatAngle, normalised, towards } from "./plane.js";

/** @import { Base, Point } from "../art/types.js" */
/** @import { Pose } from "./plane.js" */
/** @typedef {"line" | "column" | "block"} Formation */
/** @typedef {Pose & {files: number, spread?: number, interval?: number}} Front The middle of the front rank, and how many stand in it. */

/** Square bases stand shoulder to shoulder; others keep this far apart. */
const INTERVAL = 0.25;
const WIDEST_INTERVAL = 2;

/** @param {readonly {base: Base}[]} stands */
const intervalOf = (stands) => (stands.every(({ base }) => base.shape === "rect") ? 0 : INTERVAL);

/** @param {readonly {base: Base}[]} rank @param {number} interval */
export const frontage = (rank, interval = intervalOf(rank)) =>
  rank.reduce((sum, { base }) => sum + baseSize(base).width + interval, -interval);

/** @param {Formation} formation @param {number} count */
export function filesOf(formation, count) {
  if (formation === "column") return Math.ceil(count / 8);
  return formation === "line" ? count : Math.ceil(Math.sqrt(count));
}

/** @template T @param {readonly T[]} things @param {number} size */
const chunks = (things, size) =>
  Array.from({ length: Math.ceil(things.length / size) }, (_, at) => things.slice(at * size, (at + 1) * size));

/**
 * The stands in the order given, from the left of the front rank.
 * @template {{base: Base}} S
 * @param {readonly S[]} stands
 * @param {Front} front
 * @returns {(S & Pose)[]}
 */
export function drawnUp(stands, front) {
  const interval = front.interval ?? intervalOf(stands);
  const across = interval + (front.spread ?? 0);
  let back = 0;
  return chunks(stands, front.files).flatMap((rank) => {
    let left = -frontage(rank, across) / 2;
    const placings = rank.map((stand) => {
      const { width, depth } = baseSize(stand.base);
      const at = placed(front, { x: left + width / 2, y: back + depth / 2 });
      left += width + across;
      return { ...stand, ...at, facing: normalised(front.facing) };
    });
    back += Math.max(...rank.map(({ base }) => baseSize(base).depth)) + interval;
    return placings;
  });
}

/** Draws up stands that are already on the table, so that each has little way to go and few paths cross.
 * @template {Pose & {base: Base}} S @param {readonly S[]} stands @param {Front} front */
export function reformed(stands, front) {
  const axes = frameOf(stands);
  const local = (/** @type {Point} */ stand) => localTo({ ...axes.front, facing: axes.facing }, stand);
  const frontFirst = stands.toSorted(
    (a, b) => Math.round((local(a).y - local(b).y) * 4) || Math.abs(local(a).x) - Math.abs(local(b).x),
  );
  const ranks = chunks(frontFirst, front.files).map((rank) =>
    rank.sort((a, b) => localTo(front, a).x - localTo(front, b).x),
  );
  // A unit in open order stays so, unless its front was drawn to a length.
  const interval =
    front.spread === undefined
      ? clamp(narrowest(stands.slice(0, 1), stands.slice(1))?.gap ?? 0, 0, WIDEST_INTERVAL)
      : undefined;
  return drawnUp(ranks.flat(), { ...front, interval });
}

/**
 * The front that is drawn from its left end to its right. As many as fit stand in it; any room over spreads them out.
 * @param {readonly {base: Base}[]} stands
 * @param {Point} left
 * @param {Point} right
 * @returns {Front}
 */
export function frontBetween(stands, left, right) {
  const [length, whole, count] = [distance(left, right), frontage(stands), stands.length];
  const along = neatAngle(bearing(left, right), false);
  const files = Math.min(count, Math.max(1, Math.round((length / whole) * count)));
  const spread = count > 1 ? Math.max(0, length - whole - 1) / (count - 1) : 0;
  return { ...towards(left, along, length / 2), facing: normalised(along - 90), files, spread };
}
