/** Upright text on small plates. Each is drawn once and then stamped. */

import { blank, disc, fill, kept, pathOf, stroke } from "../paint.js";
import { FONT, faded, INK, PAPER, TONES } from "../palette.js";
import { boundsMeet, clamp } from "../shapes.js";

/** @import { Bounds, Frame, Pixel, Side } from "../types.js" */
/** @typedef {{colour?: string, solid?: boolean, side?: Side | null, size?: number, most?: number, note?: string, bare?: boolean, italic?: boolean}} Look
 * `solid` is dark text on the colour. `side` adds its emblem. `most` is the greatest width. `note` follows, quieter.
 * `bare` has no plate. */
/** @typedef {{image: HTMLCanvasElement, width: number, height: number}} Tag */
/** @typedef {{tag: Tag, at: Pixel}} Label */

/** @type {Map<string, Tag>} */
const made = new Map();
const gauge = blank(1, 1);
/** What a part of the window can be taken by. */
const [TROOPS, WORDS] = [1, 2];

/** The middle is what goes, since names in a unit differ at the end. @param {string} text @param {number} most */
function shortened(text, most) {
  const width = gauge.measureText(text).width;
  if (width <= most) return text;
  const letters = [...text];
  const cut = (/** @type {number} */ keep) =>
    `${letters.slice(0, keep).join("").trimEnd()}…${letters.slice(-2).join("")}`;
  let keep = Math.max(1, Math.floor((letters.length * most) / width) - 2);
  while (keep > 1 && gauge.measureText(cut(keep)).width > most) keep--;
  return letters.length > 4 ? cut(keep) : text;
}

/** The first side's diamond or the second's disc. @param {Side} side @param {Pixel} at @param {number} size */
function emblem(side, { x, y }, size) {
  if (side === "blue") return disc({ x, y }, size * 0.82);
  return pathOf([
    { x, y: y - size },
    { x: x + size, y },
    { x, y: y + size },
    { x: x - size, y },
  ]);
}

/** @param {string} text @param {number} ratio @param {Look} look @returns {Tag} */
export function tagOf(
  text,
  ratio,
  { colour = PAPER, solid = false, side, size = 12, most = 280, note = "", bare = false, italic = false } = {},
) {
  return kept(
    made,
    [text, ratio, colour, solid, side, side && TONES[side], size, most, note, bare, italic].join("\n"),
    () => {
      const [bold, quiet] = [
        `${italic ? "italic " : ""}${solid ? 700 : 600} ${size}px ${FONT}`,
        `500 ${size - 1}px ${FONT}`,
      ];
      const [pad, height] = [Math.round(size * 0.42), Math.round(size * 1.5)];
      const start = pad + (side ? size : 0);
      gauge.font = bold;
      const words = shortened(text, most - start - pad);
      const end = start + gauge.measureText(words).width;
      gauge.font = quiet;
      const aside = note && shortened(note, most);
      const width = Math.ceil(end + (aside ? gauge.measureText(aside).width + pad : 0) + pad);
      const ctx = blank(width * ratio, height * ratio);
      ctx.scale(ratio, ratio);
      const plate = new Path2D();
      plate.roundRect(0.5, 0.5, width - 1, height - 1, 4);
      if (!bare) fill(ctx, plate, solid ? colour : faded(INK, 0.82));
      if (!bare) stroke(ctx, plate, solid ? faded(INK, 0.75) : faded(side ? TONES[side] : colour, 0.35), 1);
      if (side)
        fill(ctx, emblem(side, { x: pad + size * 0.34, y: height / 2 }, size * 0.38), solid ? INK : TONES[side]);
      const baseline = Math.round((height / 2 + size * 0.36) * ratio) / ratio;
      ctx.font = bold;
      ctx.fillStyle = solid ? INK : colour;
      ctx.strokeStyle = faded(INK, 0.7);
      ctx.lineWidth = 3;
      if (bare) ctx.strokeText(words, start, baseline);
      ctx.fillText(words, start, baseline);
      ctx.font = quiet;
      ctx.fillStyle = solid ? INK : "#cfcabb";
      ctx.fillText(aside, end + pad, baseline);
      return { image: ctx.canvas, width, height };
    },
  );
}

/** Stamps a tag by its middle, on whole device pixels. The context must be `onScreen`.
 * @param {Frame} frame @param {Tag} tag @param {Pixel} at */
export function stamp({ ctx, camera: { ratio } }, { image, width, height }, { x, y }) {
  const [left, top] = [Math.round((x - width / 2) * ratio), Math.round((y - height / 2) * ratio)];
  ctx.drawImage(image, left / ratio, top / ratio, image.width / ratio, image.height / ratio);
}

/** @param {{width: number, height: number}} size @param {Pixel} at @returns {Bounds} */
export const plateOf = ({ width, height }, { x, y }) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** Where else words may go, nearest first: by half their width across, and by lines down. */
const SHIFTS = [0, 1, -1, 2, -2, 3, -3]
  .flatMap((lines) => [0, 1, -1, 2, -2].map((halves) => ({ halves, lines })))
  .sort((a, b) => Math.hypot(a.halves * 1.2, a.lines) - Math.hypot(b.halves * 1.2, b.lines));

/** Writes at a pixel, nudged to stay whole at the window's edge, and clear of stands and other words if it can be.
 * @param {Frame} frame @param {string | undefined} text @param {Pixel} at @param {Look} [look] */
export function write(frame, text, { x, y }, look) {
  const { width, height, ratio } = frame.camera;
  if (!text || x < -40 || y < -40 || x > width + 40 || y > height + 40) return;
  const tag = tagOf(text, ratio, look);
  const [across, down] = [tag.width / 2 + 2, tag.height / 2 + 2];
  const spots = SHIFTS.map(({ halves, lines }) => ({
    x: clamp(x + halves * across, across, width - across),
    y: clamp(y + lines * (tag.height + 3), down, height - down),
  }));
  const unwritten = (/** @type {Pixel} */ at) => !frame.written?.some((box) => boundsMeet(box, plateOf(tag, at)));
  const clearOf = (/** @type {number} */ what) =>
    spots.find((at) => !frame.taken?.holds(tag, at, what) && unwritten(at));
  const spot = clearOf(TROOPS | WORDS) ?? clearOf(WORDS) ?? spots.find(unwritten) ?? spots[0];
  frame.written?.push(plateOf(tag, spot));
  stamp(frame, tag, spot);
}

/** @param {number} inches @param {string} units */
export const lengthText = (inches, units) =>
  units === "cm" ? `${Number((inches * 2.54).toFixed(1))} cm` : `${Number(inches.toFixed(1))}″`;

/** The rules and the API say that a stand is `removed`. @param {string} result */
export const resultText = (result) => (result === "removed" ? "destroyed" : result);

const CELL = 4;

/** The parts of the window that are taken, so that words cover neither troops nor each other. */
export class Room {
  /** @param {{width: number, height: number}} size */
  constructor({ width, height }) {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
    /** @type {Label[]} */
    this.labels = [];
  }

  /** Takes all that is taken in another room of the same size. @param {Room} other */
  copy(other) {
    this.cells.set(other.cells);
  }

  /** @param {Pixel} at @param {number} width @param {number} height @param {(cell: number) => unknown} stop */
  #any({ x, y }, width, height, stop) {
    const [left, top] = [
      Math.max(0, Math.round((x - width / 2) / CELL)),
      Math.max(0, Math.round((y - height / 2) / CELL)),
    ];
    const right = Math.min(this.columns, Math.round((x + width / 2) / CELL));
    const bottom = Math.min(this.rows, Math.round((y + height / 2) / CELL));
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) if (stop(row * this.columns + column)) return true;
    }
    return false;
  }

  /** @param {Pixel} at @param {number} width @param {number} height @param {number} by 1 for troops, 2 for words. */
  take(at, width, height, by = WORDS) {
    this.#any(at, width, height, (cell) => {
      this.cells[cell] |= by;
    });
  }

  /** @param {{width: number, height: number}} size @param {Pixel} at @param {number} what TROOPS, WORDS or both. */
  holds({ width, height }, at, what) {
    // Boxes are rounded to cells, so words are kept a cell apart to be sure that they never touch.
    const words = what & WORDS && this.#any(at, width + CELL, height + CELL, (cell) => this.cells[cell] & WORDS);
    return Boolean(words || (what & TROOPS && this.#any(at, width, height, (cell) => this.cells[cell] & TROOPS)));
  }

  /** Takes the first of the spots that is clear of words. @param {{width: number, height: number}} size
   * @param {Pixel[]} spots */
  findOnTroops(size, spots) {
    const spot = spots.find((at) => !this.holds(size, at, WORDS));
    if (spot) this.take(spot, size.width, size.height);
    return spot;
  }

  /** Takes the first of the spots that is clear, or failing that, if `pushy`, the first that is clear of words.
   * @param {{width: number, height: number}} size @param {Pixel[]} spots */
  find({ width, height }, spots, pushy = false) {
    const clearOf = (/** @type {number} */ what) => spots.find((at) => !this.holds({ width, height }, at, what));
    const spot = clearOf(TROOPS | WORDS) ?? (pushy ? clearOf(WORDS) : undefined);
    if (spot) this.take(spot, width + 2, height);
    return spot;
  }
}
