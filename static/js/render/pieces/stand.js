/** Paints one stand: its base, and the figures, symbol or picture on it. */

import { figureOf } from "../figures/catalogue.js";
import { paintFigure } from "../figures/painting.js";
import { burning } from "../fire/clouds.js";
import { aside, chance, disc, fill, pathOf, stroke } from "../paint.js";
import { faded, INK, LIVERIES } from "../palette.js";
import { baseSize, clamp, radians, TAU } from "../shapes.js";

/** @import { SymbolPainter } from "../figures/types.js" */
/** @import { Base, Context2D, Stand } from "../types.js" */

/** @param {Base} base @param {number} inset Inches. */
function basePath(base, inset = 0) {
  const { width, depth } = baseSize(base);
  const [x, y, path] = [Math.max(0, width / 2 - inset), Math.max(0, depth / 2 - inset), new Path2D()];
  if (base.shape === "rect") path.rect(-x, -y, 2 * x, 2 * y);
  else path.ellipse(0, 0, x, y, 0, 0, TAU);
  return path;
}

/** @param {Context2D} ctx @param {Stand} stand @param {number} pixel */
export function paintCross(ctx, { base, side }, pixel) {
  const { width, depth } = baseSize(base);
  const [livery, arm] = [LIVERIES[side ?? "red"], Math.min(width, depth) * 0.2];
  const cross = new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`);
  stroke(ctx, cross, faded(INK, 0.3), arm * 0.5 + 1.5 * pixel);
  stroke(ctx, cross, faded(livery.rim, 0.7), arm * 0.5);
}

/** @param {Context2D} ctx @param {Stand} stand @param {number} pixel */
function paintCasualty(ctx, stand, pixel) {
  fill(ctx, basePath(stand.base), faded(INK, 0.16));
  stroke(ctx, basePath(stand.base, pixel), faded(LIVERIES[stand.side ?? "red"].rim, 0.45), pixel);
  paintCross(ctx, stand, pixel);
}

/** A round blind shows no facing, so that its question mark stays upright. @param {Stand} stand */
export const isBlip = ({ kind, base }) => kind === "blind" && base.shape === "round";

/** In double-blind play most of an army is out of the enemy's sight, which is not worth a mark. @param {Stand} stand */
export const isHiding = ({ hidden, unseen }) => Boolean(hidden && !unseen);

/** Grit and tufts on the top of a base.
 * @param {Context2D} ctx @param {Path2D} top @param {number} width @param {number} depth */
function paintFlock(ctx, top, width, depth) {
  const count = Math.min(150, width * depth * 45);
  ctx.clip(top);
  for (const [seed, colour] of ["#0000001f", "#ffffff24", "#5d7f3866"].entries()) {
    const specks = new Path2D();
    for (let n = 0; n < count; n++) {
      const at = { x: (chance(seed, n, 1) - 0.5) * width, y: (chance(seed, n, 2) - 0.5) * depth };
      disc(at, 0.008 + chance(seed, n, 3) * 0.018, specks);
    }
    fill(ctx, specks, colour);
  }
}

/** The statuses that change a stand's picture. A wreck still matters, even when removed. @param {Stand} stand */
export function postureOf({ status = [] }) {
  if (status.includes("annihilated")) return "";
  if (status.includes("wreck") || status.includes("wrecked")) return "wreck";
  return status.includes("down") ? "down" : "";
}

/** @param {Context2D} ctx @param {Stand} stand @param {number} rim @param {number} pixel */
function paintFront(ctx, { base, side }, rim, pixel) {
  const [{ width, depth }, livery, square] = [baseSize(base), LIVERIES[side ?? "red"], base.shape === "rect"];
  const least = Math.min(width, depth);
  const [front, ahead] = [new Path2D(), -depth / 2];
  if (square) front.rect(-width / 2 + rim / 2, ahead + rim / 2, width - rim, 0);
  else front.ellipse(0, 0, (width - rim) / 2, (depth - rim) / 2, 0, radians(-115), radians(-65));
  stroke(ctx, front, livery.front, rim);
  const reach = Math.min(least * 0.2, clamp(least * 0.1, 2 * pixel, 4 * pixel));
  const nose = [
    { x: -reach * 1.2, y: ahead + rim / 3 },
    { x: 0, y: ahead - reach },
    { x: reach * 1.2, y: ahead + rim / 3 },
  ];
  stroke(ctx, pathOf(nose, false), "#000a", 1.5 * pixel);
  fill(ctx, pathOf(nose), livery.front);
}

/** Draws about the origin, in inches, facing up. Only the shadow, the nose and a weapon's end lie outside the true base.
 * @param {Context2D} ctx @param {Stand} stand @param {number} pixel Inches. @param {HTMLImageElement | null} picture
 * @param {SymbolPainter | null} symbols */
export function paintStand(ctx, stand, pixel, picture = null, symbols = null) {
  const posture = postureOf(stand);
  if (stand.removed && posture !== "wreck") return paintCasualty(ctx, stand, pixel);
  const { base } = stand;
  const [{ width, depth }, livery, square] = [baseSize(base), LIVERIES[stand.side ?? "red"], base.shape === "rect"];
  const least = Math.min(width, depth);
  const rim = Math.min(least / 5, Math.max(1.1 * pixel, Math.min(0.09, least * 0.07)));
  const [edge, top] = [basePath(base), basePath(base, rim)];
  if (isHiding(stand)) ctx.globalAlpha *= 0.62;
  stroke(ctx, edge, "#0002", 5 * pixel);
  stroke(ctx, edge, "#000a", 1.8 * pixel);
  fill(ctx, edge, livery.rim);
  fill(ctx, top, posture === "wreck" ? "#3a342d" : livery.top);
  if (picture) {
    aside(ctx, () => {
      const scale = Math.max(width / picture.width, depth / picture.height);
      ctx.clip(top);
      ctx.scale(scale, scale);
      ctx.imageSmoothingQuality = "high";
      ctx.drawImage(picture, -picture.width / 2, -picture.height / 2);
    });
    stroke(ctx, top, livery.top, rim * 0.8);
  } else if (least > 30 * pixel) {
    if (!symbols) aside(ctx, () => paintFlock(ctx, top, width, depth));
    stroke(ctx, top, faded(livery.line, 0.45), pixel);
  }
  if (!isBlip(stand)) paintFront(ctx, stand, rim, pixel);
  if (!picture) {
    const space = { width: width - 1.8 * rim, depth: depth - 1.8 * rim, square, pixel };
    aside(ctx, () => {
      if (posture === "down") ctx.transform(0, 0.6 * (least / width), -least / depth, 0, 0, 0);
      if (symbols && stand.kind !== "blind" && posture !== "wreck") symbols(ctx, stand, livery, space);
      else paintFigure(ctx, figureOf(stand), livery, space, posture === "wreck");
    });
  }
  if (posture === "down") fill(ctx, top, faded(INK, 0.3));
  if (posture === "wreck") burning(ctx, least * 0.55, 0);
  if (isHiding(stand) && !isBlip(stand)) stroke(ctx, edge, "#fff", 1.5 * pixel, [Math.max(3 * pixel, least / 12)]);
}
