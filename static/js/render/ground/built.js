/** What people built, dug or blew up. */

import { chance, disc, fill, pathOf, stroke } from "../paint.js";
import { faded, mixed, sideColour } from "../palette.js";
import { puff } from "../pieces/puffs.js";
import { between, clamp, distance, placed } from "../shapes.js";
import { headingOf, slab } from "./area.js";
import { flock } from "./mat.js";

/** @import { Point } from "../types.js" */
/** @import { TerrainArea } from "./area.js" */

const STONES = ["#b9b4a6", "#a19c8f", "#cbc6b7"];

/** @param {TerrainArea} area @param {number} inward How far inside each side, in inches. */
export function alongSides({ form }, inward) {
  const path = new Path2D();
  for (const [a, b] of form.sides) {
    pathOf(
      [a, b].map((end) => placed({ ...end, facing: headingOf(a, b) }, { x: 0, y: inward })),
      false,
      path,
    );
  }
  return path;
}

/** @param {TerrainArea} area */
export function road(area) {
  const { ctx, form, mat, view } = area;
  const dust = view.mat === "urban" ? "#434548" : mixed(mat.earth, view.mat === "desert" ? "#6f5a3c" : "#d8c49a", 0.5);
  ctx.lineCap = "round";
  area.feather(
    alongSides(area, 0),
    view.mat === "urban" ? "#b5b2a860" : faded(mixed(dust, mat.dark, 0.45), 0.35),
    0.55,
  );
  fill(ctx, form.sharp, dust);
  area.within(form.sharp, () => {
    const half = Math.min(form.depth, 1.6);
    if (view.mat === "urban") stroke(ctx, alongSides(area, 0.18), "#d8d4c490", 0.06);
    else area.feather(alongSides(area, half * 0.55), "#3a28101a", half * 0.36);
    const grit = new Path2D();
    if (view.scale > 24) for (const { at, roll } of area.strew(0.5, 0, 1)) disc(at, 0.015 + roll(0) * 0.03, grit);
    fill(ctx, grit, "#3a281040");
    flock(ctx, form.sharp);
  });
}

/** @param {TerrainArea} area */
export function trench(area) {
  const { ctx, form, mat, pixel } = area;
  area.feather(form.sharp, faded(mat.earth, 0.45), 1.1);
  fill(ctx, form.sharp, "#382b1d");
  area.within(form.sharp, () => {
    const [boards, half] = [new Path2D(), Math.min(form.depth, 0.7)];
    const [first] = form.sides;
    const sameWay = (/** @type {[Point, Point]} */ [a, b]) =>
      (b.x - a.x) * (first[1].x - first[0].x) + (b.y - a.y) * (first[1].y - first[0].y) > 0;
    for (const { at, roll } of area.line(form.sides.filter(sameWay), 0.22)) {
      slab(boards, { ...at, facing: at.facing + roll(0) * 10 - 5 }, 0.15, half * 0.75, half);
    }
    fill(ctx, boards, "#8d7148");
    area.cast(0.13, () => area.feather(form.sharp, "#00000030", 0.55));
  });
  const bags = [new Path2D(), new Path2D()];
  for (const { at, roll, gap } of area.line(form.edges, 0.4)) {
    const { x, y } = placed(at, { x: 0, y: (roll(1) - 0.5) * 0.05 });
    const bag = new Path2D();
    bag.roundRect(-gap * 0.48, -0.12, gap * 0.96, 0.24, 0.1);
    bags[roll(0) < 0.5 ? 0 : 1].addPath(bag, new DOMMatrix().translate(x, y).rotate(at.facing + roll(2) * 12 - 6));
  }
  for (const [at, row] of bags.entries()) {
    stroke(ctx, row, "#2a1e0eb0", 1.4 * pixel);
    fill(ctx, row, ["#cdb985", "#b5a06e"][at]);
  }
}

/** @param {TerrainArea} area */
export function crater(area) {
  const { ctx, form, mat } = area;
  const { smooth, depth, heart } = form;
  const [lip, rays] = [Math.min(0.55, depth * 0.35), new Path2D()];
  for (const { at, roll } of area.line(form.edges, 0.16)) {
    const splash = [
      { x: -0.3, y: lip },
      { x: roll(0) * 0.3 - 0.15, y: -lip * (0.6 + roll(1) * 1.8) },
      { x: 0.3, y: lip },
    ];
    pathOf(
      splash.map((point) => placed(at, point)),
      true,
      rays,
    );
  }
  area.feather(smooth, faded(mixed(mat.earth, "#1d140a", 0.3), 0.22), lip * 4);
  fill(ctx, rays, faded(mixed(mat.earth, "#1d140a", 0.45), 0.22));
  area.cast(lip * 0.3, () => area.feather(smooth, "#140d0526", lip * 1.5));
  fill(ctx, smooth, mixed(mat.earth, "#1d140a", 0.4));
  area.within(smooth, () => {
    area.cast(-lip * 0.8, () => area.feather(smooth, "#e8cf9a24", lip * 3));
    area.cast(lip * 0.9, () => area.feather(smooth, "#0c080338", lip * 2.6));
    puff(ctx, "shadow", heart, depth * 0.7);
  });
  area.feather(smooth, faded(mat.earth, 0.55), lip * 1.1);
  area.cast(-lip * 0.12, () => area.feather(smooth, "#ecd9ab20", lip * 0.6));
  const clods = new Path2D();
  for (const { at, roll } of area.line(form.edges, 0.09))
    disc(placed(at, { x: 0, y: lip * (0.5 - roll(2) ** 2 * 2.4) }), 0.02 + roll(3) * 0.05, clods);
  area.cast(0.03, () => fill(ctx, clods, "#1d140a70"));
  fill(ctx, clods, mixed(mat.earth, "#ecd9ab", 0.15));
  flock(ctx, smooth);
}

/** Courses of stone along edges. `ruined` leaves breaches.
 * @param {TerrainArea} area @param {readonly [Point, Point][]} edges @param {number} width */
export function masonry(area, edges, width, { ruined = false, inward = 0 } = {}) {
  const { ctx, pixel } = area;
  const [all, tones] = [new Path2D(), STONES.map(() => new Path2D())];
  for (const { at, gap, roll } of area.line(edges, ruined ? 1.05 : 0.9)) {
    if (ruined && roll(0) < 0.3) continue;
    slab(all, at, gap, width, inward);
    for (const half of [-1, 1]) {
      const stone = { ...placed(at, { x: (half * gap) / 4, y: 0 }), facing: at.facing };
      slab(tones[Math.floor(roll(2 + half) * STONES.length)], stone, gap / 2 - Math.min(0.04, pixel), width, inward);
    }
  }
  for (const reach of [0.14, 0.3]) area.cast(reach, () => fill(ctx, all, "#00000038"));
  stroke(ctx, all, "#26231e", 1.6 * pixel);
  fill(ctx, all, "#5c574d");
  for (const [at, tone] of tones.entries()) fill(ctx, tone, STONES[at]);
}

/** @param {TerrainArea} area */
export function wall(area) {
  const { ends, edges, sharp, depth } = area.form;
  if (ends) return masonry(area, [[ends[0], ends[1]]], depth * 2);
  area.cast(0.25, () => fill(area.ctx, sharp, "#00000048"));
  fill(area.ctx, sharp, "#8b867a");
  flock(area.ctx, sharp);
  const width = Math.min(0.34, depth);
  masonry(area, edges, width, { inward: width / 2 });
}

/** A door that does not block sight is drawn ajar. @param {TerrainArea} area */
export function door({ ctx, form, piece, pixel }) {
  if (piece.blocks_sight === false) {
    stroke(ctx, form.sharp, "#e0b877", pixel, [3 * pixel, 3 * pixel]);
    const { anchor, box } = form;
    const leaf = pathOf([anchor, placed({ ...anchor, facing: anchor.facing - 65 }, { x: box.right, y: 0 })], false);
    stroke(ctx, leaf, "#24160a", 0.14 + 2 * pixel);
    stroke(ctx, leaf, "#b9793a", 0.14);
  } else {
    fill(ctx, form.sharp, "#b9793a");
    stroke(ctx, form.sharp, "#24160a", 1.2 * pixel);
    fill(ctx, disc(form.heart, 0.07), "#24160a");
  }
  for (const end of form.ends ?? []) fill(ctx, disc(end, 0.18), "#3a352d");
}

/** @param {TerrainArea} area */
export function ruin(area) {
  const { ctx, form, pixel } = area;
  area.feather(form.sharp, "#6f6a6040", 0.9);
  fill(ctx, form.sharp, "#77726a");
  area.within(form.sharp, () => {
    const flags = new Path2D();
    for (const { at, roll, gap } of area.strew(0.7, 0, 0)) {
      if (roll(0) < 0.6) slab(flags, { ...at, facing: form.anchor.facing }, gap * 0.86, gap * 0.86);
    }
    fill(ctx, flags, "#8a857b");
    for (const { at, roll } of area.strew(2, 0, 1)) puff(ctx, "shadow", at, 0.4 + roll(0) * 0.8);
    flock(ctx, form.sharp);
  });
  const [beams, rubble] = [new Path2D(), [new Path2D(), new Path2D(), new Path2D()]];
  const heaps = [...area.strew(1.7, 0.2, 1), ...area.line(form.edges, 1.05).filter(({ roll }) => roll(0) < 0.3)];
  for (const { at, roll } of heaps) {
    if (roll(1) < 0.3 && !form.ends) slab(beams, { ...at, facing: roll(2) * 180 }, 0.7 + roll(3) * 0.6, 0.11);
    for (let bit = 0; bit < 8; bit++) {
      const pose = {
        x: at.x + (roll(bit + 10) - 0.5) * 0.95,
        y: at.y + (roll(bit + 20) - 0.5) * 0.95,
        facing: roll(bit + 30) * 180,
      };
      slab(rubble[bit % 3], pose, 0.1 + roll(bit + 40) * 0.18, 0.08 + roll(bit + 50) * 0.1);
    }
  }
  fill(ctx, beams, "#37281a");
  for (const [at, bits] of rubble.entries()) {
    area.cast(Math.max(0.04, pixel * 0.7), () => fill(ctx, bits, "#0007"));
    fill(ctx, bits, ["#b9b4a6", "#a2634a", "#98938a"][at]);
  }
  if (form.ends) masonry(area, [[form.ends[0], form.ends[1]]], 0.34, { ruined: true });
  else masonry(area, form.edges, 0.32, { ruined: true, inward: 0.16 });
}

/** A hipped roof: each wall carries a slope, which meets its neighbours over the corners. @param {TerrainArea} area */
export function building(area) {
  const { ctx, form, pixel, shade } = area;
  const { outline, sharp } = form;
  const roofs = area.view.mat === "desert" ? ["#c9ab7c", "#b98a5e"] : ["#a8553a", "#66707c", "#9a6240"];
  const tile = mixed(
    roofs[Math.floor(chance(form.seed) * roofs.length)],
    "#ffffff",
    area.view.mat === "snow" ? 0.5 : 0,
  );
  const pitch = Math.min(
    2.5,
    form.depth,
    ...(outline.length <= 8 ? form.edges.map(([a, b]) => distance(a, b) / 2) : [0.6]),
  );
  const ridge = outline.map((corner, at) => {
    const into = headingOf(outline[(at || outline.length) - 1], corner);
    const turn = ((headingOf(corner, outline[(at + 1) % outline.length]) - into + 540) % 360) - 180;
    return placed(
      { ...corner, facing: into + turn / 2 },
      { x: 0, y: pitch / Math.max(0.35, Math.cos((turn * Math.PI) / 360)) },
    );
  });
  const tall = clamp((area.piece.height ?? 4) * 0.16, 0.2, 0.9);
  for (const share of [0.33, 0.66, 1]) area.cast(tall * share, () => fill(ctx, sharp, "#00000028"));
  fill(ctx, sharp, mixed(tile, "#55524c", 0.6));
  area.within(sharp, () => {
    for (const [at, [a, b]] of form.edges.entries()) {
      const [c, d] = [ridge[(at + 1) % ridge.length], ridge[at]];
      const [slope, courses, count] = [
        pathOf([a, b, c, d]),
        new Path2D(),
        Math.ceil(pitch / Math.max(0.24, 3.5 * pixel)),
      ];
      const light = ((a.y - b.y) * shade.x + (b.x - a.x) * shade.y) / (distance(a, b) || 1);
      fill(ctx, slope, light > 0 ? mixed(tile, "#ffe9c4", light * 0.25) : mixed(tile, "#140c10", -light * 0.42));
      for (let row = 0.5; row < count; row++)
        pathOf([between(a, d, row / count), between(b, c, row / count)], false, courses);
      stroke(ctx, courses, "#1a0c0838", Math.max(0.025, pixel * 0.8));
      if (area.view.scale > 30) stroke(ctx, courses, "#1a0c0826", pitch / count, [0.025, 0.2]);
      stroke(ctx, slope, mixed(tile, "#f4e4c8", 0.3), Math.max(0.06, pixel));
    }
    flock(ctx, sharp);
  });
  stroke(ctx, sharp, "#1f1712", 1.3 * pixel);
  if (pitch < 0.7) return;
  const [chimney, at] = [new Path2D(), between(ridge[0], ridge[1], 0.2)];
  slab(chimney, { ...at, facing: form.anchor.facing }, 0.4, 0.4);
  area.cast(0.18, () => fill(ctx, chimney, "#0006"));
  fill(ctx, chimney, "#c3b9a5");
  fill(ctx, disc(at, 0.11), "#221a16");
}

/** @param {TerrainArea} area */
export function zone(area) {
  const { ctx, form, pixel } = area;
  const colour = sideColour(area.piece.side);
  fill(ctx, form.sharp, faded(colour, 0.06));
  area.within(form.sharp, () => area.feather(form.sharp, faded(colour, 0.07), 22 * pixel));
  const dashes = (area.piece.side === "blue" ? [3, 4] : [10, 6]).map((pixels) => pixels * pixel);
  stroke(ctx, form.sharp, faded(mixed(colour, "#ffffff", 0.2), 0.9), 1.6 * pixel, dashes);
}
