/** What a removed stand leaves where it fell: bodies or a wreck, with no base, so that it is never taken for troops. */

import { figureOf } from "../figures/catalogue.js";
import { paintFigure } from "../figures/painting.js";
import { box, oval, rod } from "../figures/parts.js";
import { burning } from "../fire/clouds.js";
import { aside, chance, seedOf } from "../paint.js";
import { LIVERIES, mixed } from "../palette.js";
import { baseSize, clamp, TAU } from "../shapes.js";
import { puff } from "./puffs.js";

/** @import { Part } from "../figures/types.js" */
/** @import { Context2D, Stand } from "../types.js" */

const MACHINES = new Set(["vehicle", "tank", "walker", "gun", "engine"]);
const FUELLED = new Set(["vehicle", "tank", "walker"]);
const POSES = 8;
/** Arms, and then legs. */
const LIMBS = [
  ["M-2.6-5L-6.6-7-7-11.4M2.6-5L6-2 6.4 2", "M-1.4 2L-3 7-2.4 12M1.4 2L4.6 6 3.6 11"],
  ["M-2.6-5L-7-3.6-9.6-6.4M2.6-5L6.4-7.6 9.6-6", "M-1.4 2L-4.6 6.4-5.6 11.4M1.4 2L2 7 3 12"],
  ["M-2.6-5L-4.6-1-4.4 3M2.6-5L4.4-9 3.4-13", "M-1.4 2L-1.8 7-1.2 12M1.4 2L1.8 7 2.6 11.6"],
  ["M-2.6-5L2-4 6.6-6M2.6-4L6-2 8.4-3", "M-1.4 2L2.4 6.4 0 11M1.4 2L5.6 4.4 4.4 9.6"],
];

/** Which of a few pictures a removed stand has, so that a unit's dead do not all lie alike. @param {Stand} stand */
export const poseOf = ({ id = "" }) => Math.floor(chance(seedOf(id)) * POSES);

/** @param {number} pose @param {boolean} armoured @returns {Part[]} */
const body = (pose, armoured) => [
  rod(armoured ? "iron" : "wood", pose % 3 ? "M-10 -1L-7.6 9" : "M-11-5L-5-11.6", armoured ? 1.8 : 0.9),
  rod(armoured ? "dark" : "drabDark", LIMBS[pose % LIMBS.length][1], 3),
  rod("coat", LIMBS[pose % LIMBS.length][0], armoured ? 3 : 2.4),
  ["coat", box(0, -1.8, 6.8, 9.6, 2)],
  rod("canvas", "M-2.8-5L2.8 1.4", 0.7),
  ["skin", oval(0.4, -8.8, 2.2, 2.4)],
  ["iron", oval(-0.3, -9.7, 2.4, 2.1)],
];

/** @type {Part[]} */
const HORSE = [
  rod("horse", "M1-5L6-7.6 9-6M1-3.4L7-3 9.6-1M1 6L6 5 9 7.4M0 7.6L5 9.6 8.6 10", 1.2),
  rod("black", "M-2 9Q-4 11-3 13", 1.3),
  ["horse", "M-4-5Q-5-10-2-13L3.6-11.6 3.4-10 0-9.6 2.6-5Q4 2 2 8Q-1 11-4 8Q-6 2-4-5z"],
  ["coat", box(-1.6, 0.6, 5.6, 4.4, 0.8)],
];

/** Draws about the origin, in inches, within the base. @param {Context2D} ctx @param {Stand} stand @param {number} pixel */
export function paintFallen(ctx, stand, pixel) {
  const [{ width, depth }, figure, pose] = [baseSize(stand.base), figureOf(stand), poseOf(stand)];
  const [own, least] = [LIVERIES[stand.side ?? "red"], Math.min(width, depth)];
  const livery = { ...own, rim: mixed(own.rim, "#4d463a", 0.4) };
  const machine = MACHINES.has(figure.kind);
  aside(
    ctx,
    () => {
      ctx.scale(width, depth);
      puff(ctx, "shadow", { x: 0, y: 0 }, 0.52);
    },
    machine ? 1 : 0.55,
  );
  if (stand.status?.includes("annihilated")) return;
  if (machine || figure.kind === "monster") {
    ctx.rotate((pose / POSES - 0.45) * 0.6);
    const space = { width: width * 0.85, depth: depth * 0.85, square: stand.base.shape === "rect", pixel };
    aside(ctx, () => paintFigure(ctx, figure, livery, space, true), machine ? 1 : 0.7);
    if (FUELLED.has(figure.kind)) burning(ctx, least * 0.5, pose / POSES);
    return;
  }
  const count = stand.base.shape === "rect" ? clamp(Math.round(width / 0.7), 1, 4) : 1;
  const length = Math.min(least * 0.92, count > 1 ? Math.max(0.7, 11 * pixel) : Math.max(0.95, 13 * pixel));
  for (let man = 0; man < count; man++) {
    const horse = figure.kind === "cavalry" && man % 2 === 0 && !stand.look?.startsWith("scifi/");
    const parts = horse ? HORSE : body(pose + man, Boolean(stand.look?.startsWith("scifi/")));
    aside(ctx, () => {
      ctx.translate(
        count > 1 ? (man / (count - 1) - 0.5) * (width - length) : 0,
        (chance(pose, man) - 0.5) * (depth - length),
      );
      ctx.rotate((pose * 0.382 + man * 0.37 + 0.1) * TAU);
      ctx.globalAlpha *= 0.85;
      paintFigure(ctx, { kind: "", size: [26, 26], parts }, livery, {
        width: length,
        depth: length,
        square: true,
        pixel,
      });
    });
  }
}
