/** Paints figures, lit from the front left. */

import { aside, fill, kept, stroke } from "../paint.js";
import { mixed } from "../palette.js";
import { coloursOf } from "./colours.js";
import { placesOn } from "./ranks.js";

/** @import { LIVERIES } from "../palette.js" */
/** @import { Context2D } from "../types.js" */
/** @import { Space } from "./ranks.js" */
/** @import { Colour, Figure, Part, Shape } from "./types.js" */
/** @typedef {Record<Colour, string>} Colours */

/** In a drawing's units. */
const OUTLINE = 0.34;
/** Pixels a unit, below which shadows and shading would not show. */
const SHADED = 1.3;
/** From afar, barrels and shafts keep so many pixels of width, and are so much paler, to show what a figure carries. */
const [THINNEST, GLINT] = [1.1, 0.25];

const SOOT = "#3a2c22";

/** @type {Map<string, Path2D>} */
const paths = new Map();

/** @param {Context2D} ctx @param {Shape} shape @param {Colours} colours @param {number} pixels In a unit. */
function paintShape(ctx, [name, data, how, drawn = 0], colours, pixels) {
  const [shaded, width] = [pixels > SHADED, how === "rod" ? Math.max(drawn, Math.min(THINNEST / pixels, 1.7)) : drawn];
  const colour = how === "rod" && !shaded ? mixed(colours[name], colours.white, GLINT) : colours[name];
  const path = kept(paths, data, () => new Path2D(data));
  if (how === "flat") return fill(ctx, path, colour);
  if (how === "etch") return stroke(ctx, path, colour, width);
  if (shaded) {
    ctx.translate(0.45, 0.6);
    if (how) stroke(ctx, path, "#0004", width + OUTLINE);
    else fill(ctx, path, "#0004");
    ctx.translate(-0.45, -0.6);
  }
  stroke(ctx, path, colours.line, width + (shaded ? 2 : 1.3) * OUTLINE);
  if (how) {
    stroke(ctx, path, colour, width);
    if (shaded) stroke(ctx, path, "#ffffff24", width * 0.35);
    return;
  }
  fill(ctx, path, colour);
  if (!shaded) return;
  aside(ctx, () => {
    ctx.clip(path);
    fill(ctx, path, "#0000003a");
    ctx.translate(-0.45, -0.55);
    fill(ctx, path, colour);
    ctx.translate(0.75, 0.9);
    stroke(ctx, path, "#ffffff40", 0.6);
  });
}

/** @param {Context2D} ctx @param {Part[]} parts @param {Colours} colours @param {number} pixels */
function paintParts(ctx, parts, colours, pixels) {
  for (const part of parts) {
    if (Array.isArray(part)) paintShape(ctx, part, colours, pixels);
    else
      aside(ctx, () => {
        ctx.transform(...part.matrix);
        paintParts(ctx, part.parts, colours, pixels);
      });
  }
}

/** @param {Colours} colours */
const charred = (colours) =>
  /** @type {Colours} */ (
    Object.fromEntries(Object.entries(colours).map(([name, it]) => [name, mixed(it, SOOT, 0.66)]))
  );

/** Draws about the origin, in inches, as many as suit the space.
 * @param {Context2D} ctx @param {Figure} figure @param {typeof LIVERIES.red} livery @param {Space} space */
export function paintFigure(ctx, figure, livery, space, burnt = false) {
  const { a, b } = ctx.getTransform();
  for (const [place, { parts, x, y, scale, turn }] of placesOn(figure, space).entries()) {
    aside(ctx, () => {
      const colours = coloursOf(livery, place);
      ctx.translate(x, y);
      ctx.rotate(turn);
      ctx.scale(scale, scale);
      ctx.lineCap = "round";
      paintParts(ctx, parts, burnt ? charred(colours) : colours, Math.hypot(a, b) * scale);
    });
  }
}
