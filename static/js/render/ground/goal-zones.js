/** The zones that victory conditions outline, which are drawn and named as terrain is. */

import { fill, pathOf, remembered, stroke } from "../paint.js";
import { faded, INK, sideColour, sideName } from "../palette.js";
import { boundsOf, terrainOutline } from "../shapes.js";

/** @import { Goal, Scene, Terrain } from "../types.js" */

/** @type {Record<string, string>} */
const VERBS = { reach: "reach", hold: "hold", leave: "leave by" };
/** Inches between the lines of hatching. */
const HATCH = 0.75;

const zoneOf = remembered((/** @type {Goal} */ { id, hidden, condition: { kind = "", side, name, outline } }) => {
  const words = side ? `${sideName(side)} to ${VERBS[kind]} ${name}` : `To ${VERBS[kind]}: ${name}`;
  /** @type {Terrain[]} */
  const zones = outline ? [{ id, side, kind: "goal", name: hidden ? `${words} (secret)` : words, outline }] : [];
  return zones;
});

/** @param {Scene} scene */
export const terrainAndZones = ({ terrain, victory }) => [
  ...[...(victory?.values() ?? [])].flatMap(zoneOf),
  ...terrain.values(),
];

/** Hatched, so that it differs from a deployment zone. @param {import("./area.js").TerrainArea} area */
export function goal(area) {
  const { ctx, form, pixel, piece } = area;
  const colour = sideColour(piece.side);
  const { left, top, right, bottom } = boundsOf(terrainOutline(piece));
  const [hatching, depth] = [new Path2D(), bottom - top];
  const gap = Math.max(HATCH, 9 * pixel);
  for (let x = left; x < right + depth; x += gap) {
    pathOf(
      [
        { x, y: top },
        { x: x - depth, y: bottom },
      ],
      false,
      hatching,
    );
  }
  fill(ctx, form.sharp, faded(colour, 0.04));
  area.within(form.sharp, () => stroke(ctx, hatching, faded(colour, form.depth > 5 ? 0.2 : 0.35), 1.2 * pixel));
  stroke(ctx, form.sharp, faded(INK, 0.6), 4 * pixel);
  stroke(ctx, form.sharp, colour, 2 * pixel);
}
