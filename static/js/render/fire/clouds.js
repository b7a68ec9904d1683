/** Small pictures of billowing smoke and of bursting shells, each drawn once. */

import { blank, chance, disc, fill, kept } from "../paint.js";
import { placed } from "../shapes.js";

/** @import { Context2D, Pixel } from "../types.js" */

const SIZE = 160;
const VARIANTS = 4;
const LOBES = 46;
/** A lobe's colours, from its lit side out to its edge. */
const CLOUDS = {
  smoke: ["#ffffffe6", "#e4e6e4d0", "#a9afb2a0", "#8d949900"],
  dust: ["#cdbfa8e6", "#8d7f6ed0", "#51463ca0", "#3a312a00"],
  soot: ["#7a6f66f0", "#453d38e6", "#211c19b0", "#16120f00"],
  fire: ["#ffe98cff", "#ffa524f0", "#d8400ec0", "#7a160400"],
};
/** @type {Map<string, HTMLCanvasElement>} */
const made = new Map();

/** @param {keyof typeof CLOUDS} kind @param {number} seed */
function paintCloud(kind, seed) {
  const [ctx, half] = [blank(SIZE, SIZE), SIZE / 2];
  const out = (/** @type {number} */ facing, /** @type {number} */ share) =>
    placed({ x: half, y: half, facing }, { x: share * half, y: 0 });
  if (kind === "fire") {
    ctx.fillStyle = "#ffc04a";
    for (let ray = 0; ray < 15; ray++) {
      const bearing = ray * 24 + chance(seed, ray, 5) * 20;
      ctx.beginPath();
      for (const { x, y } of [
        out(bearing - 11, 0.3),
        out(bearing, 0.6 + chance(seed, ray, 6) * 0.4),
        out(bearing + 11, 0.3),
      ])
        ctx.lineTo(x, y);
      ctx.fill();
    }
  }
  const reach = kind === "fire" ? 0.7 : 1;
  for (let lobe = 0; lobe < LOBES; lobe++) {
    const inward = lobe / LOBES;
    const at = out(lobe * 137.5 + seed * 50, reach * Math.sqrt(1 - inward) * (0.42 + chance(seed, lobe) * 0.33));
    const radius = reach * half * (0.15 + inward * 0.1 + chance(seed, lobe, 1) * 0.1);
    const shade = ctx.createRadialGradient(at.x - radius * 0.3, at.y - radius * 0.35, 0, at.x, at.y, radius);
    for (const [stop, share] of [0, 0.45, 0.78, 1].entries()) shade.addColorStop(share, CLOUDS[kind][stop]);
    ctx.globalAlpha = 0.45 + inward * 0.5;
    fill(ctx, disc(at, radius), shade);
  }
  if (kind !== "fire") return ctx.canvas;
  const heart = ctx.createRadialGradient(half, half, 0, half, half, half * 0.42);
  heart.addColorStop(0.2, "#fffdf0");
  heart.addColorStop(1, "#ffe27a00");
  fill(ctx, disc({ x: half, y: half }, half), heart);
  return ctx.canvas;
}

/** @param {Context2D} ctx @param {keyof typeof CLOUDS} kind @param {Pixel} at @param {number} radius
 * @param {number} roll From 0 to 1: which of its shapes. */
export function cloud(ctx, kind, { x, y }, radius, roll) {
  const seed = Math.floor(roll * VARIANTS);
  const image = kept(made, `${kind} ${seed}`, () => paintCloud(kind, seed));
  ctx.drawImage(image, x - radius, y - radius, radius * 2, radius * 2);
}

/** A fire on a wreck, with its smoke trailing off it. It lies within `radius` of the origin.
 * @param {Context2D} ctx @param {number} radius @param {number} roll */
export function burning(ctx, radius, roll) {
  cloud(ctx, "dust", { x: radius * 0.38, y: -radius * 0.34 }, radius * 0.62, roll);
  cloud(ctx, "soot", { x: radius * 0.1, y: -radius * 0.04 }, radius * 0.6, (roll + 0.3) % 1);
  cloud(ctx, "fire", { x: -radius * 0.18, y: radius * 0.3 }, radius * 0.5, roll);
  cloud(ctx, "fire", { x: radius * 0.16, y: radius * 0.5 }, radius * 0.28, (roll + 0.5) % 1);
  cloud(ctx, "soot", { x: -radius * 0.04, y: radius * 0.12 }, radius * 0.3, (roll + 0.6) % 1);
}
