/** A ship's steel deck, which is the urban mat once it has cargo containers on it. The context draws in inches. */

import { aside, chance, disc, fill, stroke } from "../paint.js";
import { FONT } from "../palette.js";

/** @import { Context2D } from "../types.js" */
/** @import { View } from "./mat.js" */

const PLATE = 4;
/** Below this many pixels an inch, only the seams would show. */
const DETAIL = 6;
const WARNING = "#c9a23c";

/** @param {Context2D} ctx @param {Path2D} path @param {number} width */
export function hazardStripes(ctx, path, width) {
  ctx.lineCap = "butt";
  stroke(ctx, path, "#24272a", width);
  stroke(ctx, path, WARNING, width, [0.4, 0.4]);
}

/** SVG path data, once for each of `count`. @param {number} count @param {(at: number) => string} each */
const repeated = (count, each) => new Path2D(Array.from({ length: count }, (_, at) => each(at)).join(""));

/** Lit from above and to the left. @param {Context2D} ctx @param {Path2D} path @param {number} width */
function groove(ctx, path, width) {
  aside(ctx, () => {
    ctx.translate(width, width);
    stroke(ctx, path, "#ffffff24", width);
  });
  stroke(ctx, path, "#14181cb0", width);
}

/** Each is flush with the deck, so that none is taken for cover, and draws on a plate whose corner is the origin.
 * @type {((ctx: Context2D, number: number) => void)[]} */
const FITTINGS = [
  function grating(ctx) {
    const hole = new Path2D("M.4 1.7h3.2v.6H.4z");
    fill(ctx, hole, "#14181b70");
    const bars = repeated(16, (at) => `M${0.5 + at * 0.2} 1.7v.6`);
    stroke(ctx, bars, "#6c767c", 0.1);
    groove(ctx, hole, 0.06);
  },
  function hatch(ctx) {
    const lid = disc({ x: 2, y: 2 }, 1.1);
    fill(ctx, lid, "#0000001c");
    groove(ctx, lid, 0.06);
    groove(ctx, new Path2D("M.9 2h.8l.2-.3h.2l.2.3h.8"), 0.04);
    stroke(ctx, disc({ x: 2, y: 2 }, 1.35), `${WARNING}70`, 0.14, [0.35, 0.357]);
  },
  function bay(ctx, number) {
    stroke(ctx, new Path2D("M.5 1.2v-.7h.7M2.8.5h.7v.7M3.5 2.8v.7h-.7M1.2 3.5h-.7v-.7"), `${WARNING}90`, 0.12);
    ctx.scale(0.1, 0.1);
    ctx.font = `800 15px ${FONT}`;
    ctx.textAlign = "center";
    ctx.fillStyle = "#dfe6ea38";
    ctx.fillText(String(number).padStart(2, "0"), 20, 25.5);
  },
  function tread(ctx) {
    const studs = repeated(100, (at) => {
      const [column, row] = [at % 10, Math.floor(at / 10)];
      return `M${0.38 + column * 0.34} ${0.38 + row * 0.34}${(column + row) % 2 ? "l.16.16" : "m.16 0l-.16.16"}`;
    });
    stroke(ctx, studs, "#ffffff26", 0.06);
  },
  (ctx) => groove(ctx, new Path2D("M2 0v4M0 2h4"), 0.03),
];

/** Goes over the mat's stains. @param {Context2D} ctx @param {View} view @param {{width: number, depth: number}} table */
export function paintDeck(ctx, { bounds, scale }, { width, depth }) {
  if (scale < DETAIL / 2) return;
  const seam = new Path2D(`M0 0h${PLATE}v${PLATE}H0z`);
  const rivets = new Path2D();
  for (const x of [0.22, 2, 3.78]) for (const y of [0.22, 3.78]) disc({ x, y }, 0.055, rivets);
  for (let row = Math.floor(bounds.top / PLATE); row * PLATE <= bounds.bottom; row++) {
    for (let column = Math.floor(bounds.left / PLATE); column * PLATE <= bounds.right; column++) {
      aside(ctx, () => {
        ctx.translate(column * PLATE, row * PLATE);
        fill(ctx, seam, `rgb(10 18 26 / ${chance(3, column, row) * 0.24})`);
        groove(ctx, seam, Math.max(0.04, 0.8 / scale));
        if (scale < DETAIL) return;
        fill(ctx, rivets, "#b7c1c880");
        FITTINGS[Math.floor(chance(11, column, row) * 11)]?.(ctx, Math.abs(row * 9 + column) % 100);
      });
    }
  }
  hazardStripes(ctx, new Path2D(`M.3.3H${width - 0.3}V${depth - 0.3}H.3z`), 0.3);
}
