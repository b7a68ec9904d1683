/** The mat and the table's edge. The context draws in inches. */

import { aside, blank, chance, fill, kept, stroke } from "../paint.js";
import { FONT, faded, mixed } from "../palette.js";
import { clamp, radians } from "../shapes.js";
import { paintDeck } from "./deck.js";
import { paintMeadow } from "./meadow.js";

/** @import { Bounds, Context2D } from "../types.js" */
/** @typedef {{bounds: Bounds, scale: number, rotation: number, mat?: string, period?: string, deck?: boolean}} View
 * The part of the table being painted. `period` is that of the troops on it, and `deck` says that it is aboard ship. */

export const ROOM_COLOUR = "#121517";
const MATS = {
  grass: { base: "#647a43", dark: "#465f35", light: "#8b9553", earth: "#7a6243", leaf: "#3c6b34", blades: true },
  desert: { base: "#c4a66f", dark: "#a58350", light: "#dcc58f", earth: "#96744a", leaf: "#66773a", blades: false },
  snow: { base: "#d9e0e5", dark: "#b0c0cf", light: "#f6f9fb", earth: "#8c8378", leaf: "#3d6153", blades: false },
  mud: { base: "#6c5b43", dark: "#4a3d2e", light: "#847a52", earth: "#8a7454", leaf: "#505f32", blades: true },
  urban: { base: "#72736f", dark: "#565859", light: "#8d8b82", earth: "#7b6f60", leaf: "#456a3c", blades: false },
};
/** @param {string | undefined} name */
export const matOf = (name) => MATS[/** @type {keyof typeof MATS} */ (name)] ?? MATS.grass;

const SIZE = 256;
/** @type {Map<string, HTMLCanvasElement>} */
const textures = new Map();

/** Smooth noise from -0.5 to 0.5 that repeats every SIZE pixels. @param {number} x @param {number} y @param {number} cells */
function noise(x, y, cells) {
  const [u, v] = [(x * cells) / SIZE, (y * cells) / SIZE];
  const [column, row] = [Math.floor(u), Math.floor(v)];
  const [s, t] = [(u - column) ** 2 * (3 - 2 * (u - column)), (v - row) ** 2 * (3 - 2 * (v - row))];
  const [right, below] = [(column + 1) % cells, (row + 1) % cells];
  const upper = chance(cells, column, row) * (1 - s) + chance(cells, right, row) * s;
  return upper * (1 - t) + (chance(cells, column, below) * (1 - s) + chance(cells, right, below) * s) * t - 0.5;
}

/** Dark where `level` is below nought and light where above.
 * @param {string} dark @param {string} light @param {(x: number, y: number) => number} level */
function texture(dark, light, level) {
  return kept(textures, dark + light, () => {
    const ctx = blank(SIZE, SIZE);
    const image = ctx.createImageData(SIZE, SIZE);
    const inks = [dark, light].map((colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)));
    for (let at = 0; at < SIZE * SIZE; at++) {
      const value = level(at % SIZE, Math.floor(at / SIZE));
      image.data.set(inks[value < 0 ? 0 : 1], at * 4);
      image.data[at * 4 + 3] = Math.abs(value) * 255;
    }
    ctx.putImageData(image, 0, 0);
    return ctx.canvas;
  });
}

/** @param {Context2D} ctx @param {Path2D} path @param {HTMLCanvasElement} image @param {DOMMatrix} transform */
function cover(ctx, path, image, transform) {
  const pattern = ctx.createPattern(image, "repeat");
  pattern?.setTransform(transform);
  if (pattern) fill(ctx, path, pattern);
}

/** Flock: a grain of single device pixels, so that no zoom blurs it. @param {Context2D} ctx @param {Path2D} path */
export function flock(ctx, path) {
  const grain = texture("#000000", "#ffffff", (x, y) => (chance(1, x, y) - 0.5) * 0.085 + noise(x, y, 96) * 0.075);
  cover(ctx, path, grain, ctx.getTransform().inverse());
}

/** Tufts and pebbles, once they are large enough to see. @param {Context2D} ctx @param {View} view */
function paintTufts(ctx, { bounds, scale, mat: name }) {
  const mat = matOf(name);
  const paths = [new Path2D(), new Path2D()];
  for (let row = Math.floor(bounds.top) - 1; row <= bounds.bottom; row++) {
    for (let column = Math.floor(bounds.left) - 1; column <= bounds.right; column++) {
      const roll = (/** @type {number} */ which) => chance(which * 977, column, row);
      if (roll(1) > 0.6) continue;
      const [x, y, path] = [column + roll(2), row + roll(3), paths[roll(4) < 0.6 ? 0 : 1]];
      for (let blade = 0; blade < 4; blade++) {
        const [dx, dy] = [(roll(5 + blade) - 0.5) * 0.3, (roll(9 + blade) - 0.5) * 0.3];
        if (mat.blades) path.moveTo(x + dx * 0.2, y + dy * 0.2);
        else path.moveTo(x + dx * 0.85, y + dy * 0.85);
        path.lineTo(x + dx, y + dy);
      }
    }
  }
  const [width, alpha] = [mat.blades ? 0.025 : 0.05, Math.min(0.7, (scale - 18) / 30)];
  ctx.lineCap = "round";
  stroke(ctx, paths[0], faded(mixed(mat.dark, "#000000", 0.15), alpha), width);
  stroke(ctx, paths[1], faded(mixed(mat.light, "#ffffff", 0.1), alpha), width);
}

/** @param {Context2D} ctx @param {View} view @param {{width: number, depth: number}} table @param {HTMLImageElement | null} picture */
export function paintMat(ctx, view, { width, depth }, picture) {
  const [mat, cloth] = [matOf(view.mat), new Path2D()];
  cloth.rect(0, 0, width, depth);
  fill(ctx, cloth, view.deck ? "#626b70" : mat.base);
  if (picture) {
    // A picture of another shape than the table is trimmed evenly, never stretched.
    const density = Math.min(picture.width / width, picture.height / depth);
    const [across, down] = [width * density, depth * density];
    const [left, top] = [(picture.width - across) / 2, (picture.height - down) / 2];
    ctx.imageSmoothingQuality = "high";
    return ctx.drawImage(picture, left, top, across, down, 0, 0, width, depth);
  }
  const mottle = texture(mat.dark, mat.light, (x, y) =>
    [4, 9, 19, 43, 90].reduce((sum, cells, octave) => sum + noise(x, y, cells) * 0.85 * 0.72 ** octave, 0),
  );
  aside(ctx, () => cover(ctx, cloth, mottle, new DOMMatrix().rotate(17).scale(0.21)), view.deck ? 0.5 : 1);
  // Patches worn to the earth, and others of ranker growth.
  const wear = texture(mixed(mat.earth, mat.light, 0.3), mixed(mat.dark, mat.leaf, mat.blades ? 0.7 : 0), (x, y) => {
    const level = noise(x, y, 7) + noise(x, y, 23) * 0.55 + noise(x, y, 64) * 0.35 + noise(x, y, 128) * 0.3;
    return Math.sign(level) * clamp((Math.abs(level) - 0.33) * 1.7, 0, mat.blades ? 0.5 : 0.2);
  });
  cover(ctx, cloth, wear, new DOMMatrix().rotate(-52).scale(0.15));
  if (view.scale > 24) aside(ctx, () => cover(ctx, cloth, mottle, new DOMMatrix().rotate(-31).scale(0.03)), 0.4);
  flock(ctx, cloth);
  aside(ctx, () => {
    ctx.clip(cloth);
    if (view.deck) return paintDeck(ctx, view, { width, depth });
    if (view.scale >= 20) paintTufts(ctx, view);
    if (mat === MATS.grass) paintMeadow(ctx, view);
  });
}

/** How wide the wooden edge is, in inches. @param {number} scale */
export const edgeWidth = (scale) => Math.max(0.7, 17 / scale);

/** The wooden edge with its scale, which also hides terrain that overhangs the mat.
 * @param {Context2D} ctx @param {View} view @param {{width: number, depth: number}} table @param {string} units */
export function paintEdge(ctx, { bounds, scale, rotation }, { width, depth }, units) {
  const [edge, pixel] = [edgeWidth(scale), 1 / scale];
  if (bounds.left > edge && bounds.top > edge && bounds.right < width - edge && bounds.bottom < depth - edge) return;
  const frame = (/** @type {number} */ out) => {
    const path = new Path2D();
    path.rect(-out, -out, width + 2 * out, depth + 2 * out);
    return path;
  };
  for (const reach of [3, 7, 12]) stroke(ctx, frame(0), "#00000018", reach * pixel);
  stroke(ctx, frame(edge), "#00000060", 8 * pixel);
  stroke(ctx, frame(edge / 2), "#46321f", edge);
  for (const share of [0.2, 0.45, 0.62, 0.8])
    stroke(ctx, frame(edge * share), share > 0.5 ? "#5a412a70" : "#33231470", edge * 0.09);
  stroke(ctx, frame(edge - pixel / 2), "#7b5d3c", pixel);
  stroke(ctx, frame(pixel / 2), "#1c130a", pixel);
  const unit = units === "cm" ? 1 / 2.54 : 1;
  const steps = units === "cm" ? [1, 5, 10, 50, 100, 500, 1000, 5000] : [1, 6, 12, 60, 120, 600, 1200, 6000];
  const [minor, major] = [5, 42].map((gap) => steps.find((step) => step * unit * scale >= gap) ?? 30000);
  const ticks = new Path2D();
  ctx.font = `600 9px ${FONT}`;
  ctx.textAlign = "center";
  ctx.fillStyle = "#e6d3a8";
  for (const across of [true, false]) {
    const [from, to] = across
      ? [bounds.left, Math.min(width, bounds.right + edge)]
      : [bounds.top, Math.min(depth, bounds.bottom + edge)];
    for (let count = Math.max(0, Math.ceil((from - edge) / unit / minor)) * minor; count * unit <= to; count += minor) {
      for (const [line, out] of [
        [0, -1],
        [across ? depth : width, 1],
      ]) {
        const at = (/** @type {number} */ reach) =>
          across ? [count * unit, line + out * reach] : [line + out * reach, count * unit];
        const [[x, y], [tipX, tipY], [textX, textY]] = [
          at(0),
          at((count % major ? 3 : 4.5) * pixel),
          at(edge / 2 + 2 * pixel),
        ];
        ticks.moveTo(x, y);
        ticks.lineTo(tipX, tipY);
        if (count % major || !count) continue;
        aside(ctx, () => {
          ctx.translate(textX, textY);
          ctx.rotate(radians(-rotation));
          ctx.scale(pixel, pixel);
          ctx.fillText(String(count), 0, 3.2);
        });
      }
    }
  }
  stroke(ctx, ticks, "#e6d3a8b0", pixel);
}
