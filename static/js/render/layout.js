/** What a picture of the table holds, so that the next need be drawn only where it differs.
 * A thing that changes is a new object. */

import { layLabels } from "./labels/index.js";
import { plateOf } from "./labels/tags.js";
import { FRINGE } from "./repaint.js";
import { baseReach, joined } from "./shapes.js";

/** @import { Bounds, Frame, Point, Stand } from "./types.js" */
/** @import { Label, Room } from "./labels/tags.js" */
/** @typedef {{stands: Set<Stand>, others: {id?: string}[], lifted: ReadonlySet<string | undefined>, grips: readonly Point[], labels: Label[], taken: Room}} Layout */

/** @template T @param {T[]} a @param {T[]} b */
const same = (a, b) => a.length === b.length && a.every((thing, place) => thing === b[place]);

/** @param {Frame} frame @param {Layout["lifted"]} lifted @param {Layout["grips"]} grips Words keep clear of them.
 * @param {Layout | null} was As seen by the same camera. @returns {Layout} */
export function layOut(frame, lifted, grips, was) {
  const { missions, templates, markers, stands } = frame.scene;
  const others = [...missions.values(), ...templates.values(), ...markers.values()];
  if (was?.grips === grips && same(was.others, others) && same([...was.stands], [...stands.values()]))
    return { ...was, lifted };
  const taken = layLabels(frame, grips);
  return { stands: new Set(stands.values()), others, lifted, grips, labels: taken.labels, taken };
}

/** @param {Label[]} labels @param {Label[]} others */
function missingFrom(labels, others) {
  const tags = new Map(others.map(({ tag, at }) => [`${at.x} ${at.y}`, tag]));
  return labels.filter(({ tag, at }) => tags.get(`${at.x} ${at.y}`) !== tag);
}

/** A box of whole device pixels that holds every difference. @param {Frame} frame @param {Layout} was @param {Layout} now
 * @returns {Bounds} */
export function difference({ camera, ctx }, was, now) {
  const handled = (/** @type {{id?: string}} */ { id }) => was.lifted.has(id) !== now.lifted.has(id);
  if (!same(was.others, now.others) || now.others.some(handled)) {
    return { left: 0, top: 0, right: ctx.canvas.width, bottom: ctx.canvas.height };
  }
  const stands = [
    ...[...was.stands].filter((stand) => !now.stands.has(stand)),
    ...[...now.stands].filter((stand) => !was.stands.has(stand) || handled(stand)),
  ];
  const labels =
    was.labels === now.labels ? [] : [...missingFrom(was.labels, now.labels), ...missingFrom(now.labels, was.labels)];
  const boxes = [
    ...stands.map((stand) => {
      const across = 2 * baseReach(stand.base) * camera.scale;
      return plateOf({ width: across, height: across }, camera.toScreen(stand));
    }),
    ...labels.map(({ tag, at }) => plateOf(tag, at)),
  ];
  if (!boxes.length) return { left: 0, top: 0, right: 0, bottom: 0 };
  const { left, top, right, bottom } = boxes.reduce(joined);
  const whole = (/** @type {number} */ pixels) => Math.round(pixels * camera.ratio);
  return {
    left: whole(left - FRINGE),
    top: whole(top - FRINGE),
    right: whole(right + FRINGE),
    bottom: whole(bottom + FRINGE),
  };
}
