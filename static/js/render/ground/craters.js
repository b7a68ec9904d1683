/** Shell holes, the furrows of round shot and scorched ground. They are painted into the ground's tiles, in inches, and change no rule. */

import { aside, blank, chance, disc, fill, kept, pathOf, stroke } from "../paint.js";
import { faded } from "../palette.js";
import { boundsMeet, boundsOf, placed, radians } from "../shapes.js";
import { offTheGround } from "./terrain.js";

/** @import { Context2D, Crater, Terrain } from "../types.js" */

/** Thrown earth reaches this many times a hole's radius. */
const THROW = 2.3;
const VARIANTS = 6;
const MIDDLE = { x: 0, y: 0 };
/** @type {Map<string, HTMLCanvasElement>} */
const made = new Map();

/** Those that are there once an event has happened. @param {readonly Crater[]} craters @param {number} seq */
export const cratersAt = (craters, seq) =>
  craters.filter(({ since, until }) => since <= seq && seq < (until ?? Infinity));

/** The new list, with the old one's own objects for the craters that it had, since the ground is redrawn by identity.
 * @param {readonly Crater[]} old @param {readonly Crater[]} craters */
export function reusing(old, craters) {
  const known = new Map(old.map((it) => [JSON.stringify(it), it]));
  return craters.map((it) => known.get(JSON.stringify(it)) ?? it);
}

/** @param {Crater} crater */
export const craterReach = (crater) => boundsOf([crater], crater.radius * THROW);

/** @param {number} facing @param {number} x */
const out = (facing, x) => placed({ ...MIDDLE, facing }, { x, y: 0 });

/** @param {number} seed @param {number} radius @param {number} rough */
const ragged = (seed, radius, rough, corners = 22) =>
  pathOf(
    Array.from({ length: corners }, (_, at) =>
      out((at * 360) / corners, radius * (1 - rough * chance(seed, at, corners))),
    ),
  );

/** Soft blots, thinning outwards. @param {Context2D} ctx @param {number} seed @param {string} colour As #rrggbb.
 * @param {number} alpha Of each. */
function blots(ctx, seed, colour, alpha) {
  for (let blot = 0; blot < 16; blot++) {
    const reach = chance(seed, blot, 7) * THROW * 0.62;
    const [at, radius] = [out(blot * 137.5 + seed * 40, reach), (THROW - reach) * (0.4 + chance(seed, blot, 8) * 0.4)];
    const fade = ctx.createRadialGradient(at.x, at.y, radius * 0.3, at.x, at.y, radius);
    fade.addColorStop(0, faded(colour, alpha));
    fade.addColorStop(1, faded(colour, 0));
    fill(ctx, disc(at, radius), fade);
  }
}

/** @param {Context2D} ctx @param {number} seed @param {string[]} colours @param {number} size */
function specks(ctx, seed, colours, size) {
  for (let speck = 0; speck < 60; speck++) {
    const at = out(chance(seed, speck, 1) * 360, 0.3 + chance(seed, speck, 2) * 1.75);
    fill(ctx, disc(at, size * (0.3 + chance(seed, speck, 3))), colours[speck % colours.length]);
  }
}

/** Each draws about the origin, with a radius of 1. @type {Record<string, (ctx: Context2D, seed: number) => void>} */
const MARKS = {
  scorch(ctx, seed) {
    blots(ctx, seed, "#1a1715", 0.04);
    specks(ctx, seed, ["#14141670", "#14141650", "#e0dcd070"], 0.026);
  },
  earth(ctx, seed) {
    blots(ctx, seed, "#54422a", 0.3);
    fill(ctx, ragged(seed, THROW * 0.85, 0.6, 70), "#33271830");
    specks(ctx, seed, ["#2a1f1490", "#a08a6090", "#2a1f1460"], 0.055);
  },
  /** The ball grazes, skips and ploughs in, going up the picture. */
  furrow(ctx, seed) {
    const gouge = new Path2D("M0 2.2Q.16 1.7 0 1.2Q-.16 1.7 0 2.2M0 .8Q.42-1.2.22-1.6Q0-1.95-.22-1.6Q-.42-1.2 0 .8");
    aside(ctx, () => {
      ctx.transform(0.36, 0, 0, 0.66, 0, -0.75);
      MARKS.earth(ctx, seed);
    });
    stroke(ctx, gouge, "#a48c6290", 0.14);
    fill(ctx, gouge, "#3a2b1a");
    fill(ctx, disc({ x: 0, y: -1.45 }, 0.17), "#15171a");
    fill(ctx, disc({ x: -0.05, y: -1.5 }, 0.06), "#8a9096");
  },
  hole(ctx, seed) {
    const lit = (/** @type {string} */ from, /** @type {string} */ to) => {
      const light = ctx.createLinearGradient(-0.6, -0.7, 0.6, 0.7);
      light.addColorStop(0, from);
      light.addColorStop(1, to);
      return light;
    };
    fill(ctx, ragged(seed, 1.12, 0.16, 34), lit("#a48c62b0", "#4a3a2570"));
    fill(ctx, ragged(seed, 0.93, 0.14), lit("#1e1710", "#8b734e"));
    ctx.scale(0.3, 0.3);
    blots(ctx, seed, "#1c160f", 0.2);
  },
};

/** All the holes go over all the thrown earth, so that heavy shelling churns the ground and buries none of them.
 * @param {Context2D} ctx @param {readonly Crater[]} craters @param {readonly Terrain[]} terrain
 * @param {import("./mat.js").View} view @param {number} density Device pixels an inch. */
export function paintCraters(ctx, craters, terrain, view, density) {
  const unmarked = offTheGround(terrain);
  const shown = craters.filter((crater) => boundsMeet(craterReach(crater), view.bounds) && !unmarked(crater));
  const paint = (/** @type {Crater} */ { x, y, radius, heading }, /** @type {string} */ mark) => {
    const roll = (/** @type {number} */ which) => chance(Math.round(x * 100), Math.round(y * 100), which);
    const [reach, seed] = [
      radius * THROW * (mark === "hole" ? 0.7 + 0.3 * roll(1) : 1),
      Math.floor(roll(0) * VARIANTS),
    ];
    const size = Math.min(512, 2 ** Math.ceil(Math.log2(Math.max(8, 2 * reach * density))));
    const image = kept(made, `${seed} ${mark} ${size}`, () => {
      const picture = blank(size, size);
      picture.setTransform(size / 2 / THROW, 0, 0, size / 2 / THROW, size / 2, size / 2);
      MARKS[mark](picture, seed);
      return picture.canvas;
    });
    if (heading === null) return ctx.drawImage(image, x - reach, y - reach, 2 * reach, 2 * reach);
    aside(ctx, () => {
      ctx.translate(x, y);
      ctx.rotate(radians(heading));
      ctx.drawImage(image, -reach, -reach, 2 * reach, 2 * reach);
    });
  };
  const dug = (/** @type {Crater} */ { hole }) => hole && !view.deck;
  for (const crater of shown) if (crater.heading === null) paint(crater, dug(crater) ? "earth" : "scorch");
  for (const crater of shown) {
    if (crater.hole) paint(crater, dug(crater) ? (crater.heading === null ? "hole" : "furrow") : "scorch");
  }
}
