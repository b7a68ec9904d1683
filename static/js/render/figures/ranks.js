/** Where figures stand on a base. */

import { clamp } from "../shapes.js";

/** @import { Figure, Part } from "./types.js" */
/** @typedef {{width: number, depth: number, square: boolean, pixel: number}} Space Inches. */
/** @typedef {{parts: Part[], x: number, y: number, scale: number, turn: number}} Place `turn` is in radians. */

/** Inches of a base that one man takes, where there are several. */
const FRONTAGE = { close: 0.38, loose: 0.46 };
const RANK_DEPTH = 0.42;
/** A squarish base with less than this many inches inside its rim is for one model. */
const ONE_MODEL = 1.25;
/** Pixels. From far off a base shows fewer, larger men, and a lone one grows over its rim. */
const LEAST_MAN = 9;
const SMALL_BASE = 24;
const [GROWTH, FORWARD] = [6.5, 2.5];
/** In a drawing's units, from a man to the one behind. */
const PACE = 11.5;

/** Front rank first. @param {Figure} figure @param {Space} space @returns {Place[]} */
export function placesOn({ size: [across, along], parts, order, escort = parts }, { width, depth, square, pixel }) {
  // On a round base, a drawing's corners are taken to be a little rounded too.
  const whole = square
    ? Math.min(width / across, depth / along)
    : 1.03 / Math.cbrt((across / width) ** 3 + (along / depth) ** 3);
  if (!square || !order || (width < ONE_MODEL && width < depth * 1.1)) {
    const small = Math.max(width, depth) < SMALL_BASE * pixel;
    if (!order || order === "mounted") return [{ parts, x: 0, y: 0, scale: whole * (small ? 1.2 : 1), turn: 0 }];
    // A man stands over the middle of his base, and his weapon reaches past its edge, as a model's does.
    const scale = whole + Math.min(whole * 0.5, (GROWTH * pixel) / along);
    return [{ parts, x: 0, y: -Math.min(scale * 3, FORWARD * pixel), scale, turn: 0 }];
  }

  const riding = order === "mounted";
  const rows = clamp(Math.round(depth / (riding ? 2 : Math.max(RANK_DEPTH, LEAST_MAN * 1.2 * pixel)) - 0.2), 1, 6);
  const pace = riding ? along : PACE;
  const deepest = depth / (along + 1 + pace * (rows - 1));
  const frontage = riding ? across * deepest : Math.max(FRONTAGE[order], LEAST_MAN * pixel);
  const files = clamp(Math.round(width / frontage), riding ? 1 : 2, 16);
  const scale = Math.min(deepest, (width / files / across) * 1.06);
  const step = rows > 1 ? Math.min((depth - (along + 1) * scale) / (rows - 1), pace * scale * 1.4) : 0;
  const places = Array.from({ length: rows }, (_, row) => {
    const count = order === "loose" && row % 2 ? Math.max(1, files - 1) : files;
    return Array.from({ length: count }, (_, file) => ({
      parts: row === 0 && file === Math.floor(count / 2) ? parts : escort,
      x: ((file - (count - 1) / 2) * width) / files,
      y: (row - (rows - 1) / 2) * step,
      scale,
      turn: order === "loose" ? Math.sin(file * 2.4 + row * 4 + 4) * 0.2 : 0,
    }));
  });
  // A leader goes last, so that nobody covers his flag.
  return places.flat().sort((a, b) => Number(a.parts !== escort) - Number(b.parts !== escort));
}
