/** What grows on the grass mat. It is all too low and loose to be taken for terrain. The context draws in inches. */

import { aside, chance, disc, fill, stroke } from "../paint.js";

/** @import { Context2D } from "../types.js" */

const CELL = 3;
const ACRE = 13;
/** Daisies, buttercups and clover. */
const FLOWERS = ["#f3f0dcb0", "#ecd24cb0", "#c9a0c8a0"];

/** Old ridge and furrow, long since grassed over, which fades at its ends.
 * @param {Context2D} ctx @param {import("../types.js").Bounds} bounds */
function paintRidges(ctx, bounds) {
  for (let row = Math.floor(bounds.top / ACRE); row * ACRE <= bounds.bottom; row++) {
    for (let column = Math.floor(bounds.left / ACRE); column * ACRE <= bounds.right; column++) {
      if (chance(5, column, row) > 0.36) continue;
      aside(ctx, () => {
        ctx.translate((column + 0.5) * ACRE, (row + 0.5) * ACRE);
        ctx.rotate(chance(6, column, row) * Math.PI);
        const ridges = new Path2D();
        for (let y = -ACRE / 2; y < ACRE / 2; y += 0.9) ridges.addPath(new Path2D(`M-8 ${y}q4 .6 8 0t8 0`));
        for (const colour of ["#2f4a24", "#c4c878"]) {
          const fade = ctx.createRadialGradient(0, 0, ACRE / 4, 0, 0, ACRE / 2 - 0.5);
          fade.addColorStop(0, `${colour}1c`);
          fade.addColorStop(1, `${colour}00`);
          Object.assign(ctx, { strokeStyle: fade, lineWidth: 0.4 }).stroke(ridges);
          ctx.translate(0, 0.42);
        }
      });
    }
  }
}

/** Drifts of flowers, and tussocks with stones among them. @param {Context2D} ctx @param {import("./mat.js").View} view */
export function paintMeadow(ctx, { bounds, scale }) {
  if (scale < 10) return;
  paintRidges(ctx, bounds);
  const [flowers, stones, blades] = [FLOWERS.map(() => new Path2D()), new Path2D(), [new Path2D(), new Path2D()]];
  for (let row = Math.floor(bounds.top / CELL) - 1; (row - 1) * CELL <= bounds.bottom; row++) {
    for (let column = Math.floor(bounds.left / CELL) - 1; (column - 1) * CELL <= bounds.right; column++) {
      const roll = (/** @type {number} */ which) => chance(which * 613, column, row);
      /** Thicker towards the middle of the clump. @param {number} which @param {number} reach */
      const near = (which, reach) => ({
        x: (column + roll(1)) * CELL + (roll(which + 10) - roll(which + 60)) * reach,
        y: (row + roll(2)) * CELL + (roll(which + 110) - roll(which + 160)) * reach * 0.6,
      });
      if (roll(3) < 0.22) {
        const drift = flowers[Math.floor(roll(4) ** 1.5 * FLOWERS.length)];
        for (let head = 0; head < 48; head++)
          disc(near(head, 1.7), Math.max(0.022, 0.5 / scale) + roll(head + 210) * 0.025, drift);
      } else if (roll(3) < 0.62) {
        for (let tuft = 0; tuft < 7; tuft++) {
          const { x, y } = near(tuft, 1.2);
          for (let blade = 0; blade < 5; blade++) {
            blades[blade % 2].moveTo(x + (blade - 2) * 0.02, y);
            blades[blade % 2].lineTo(x + (blade - 2) * 0.075, y - 0.1 - roll(tuft * 5 + blade + 210) * 0.14);
          }
        }
        if (roll(4) < 0.3) for (const stone of [20, 21, 22]) disc(near(stone, 0.5), 0.04 + roll(stone) * 0.06, stones);
      }
    }
  }
  stroke(ctx, blades[0], "#33502888", 0.04);
  stroke(ctx, blades[1], "#b4bd7088", 0.035);
  stroke(ctx, stones, "#26301c70", 0.04);
  fill(ctx, stones, "#a3a08c");
  for (const [at, drift] of flowers.entries()) fill(ctx, drift, FLOWERS[at]);
}
