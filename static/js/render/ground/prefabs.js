/** Terrain as science fiction has it: cargo containers and flat-roofed blocks, and a deck's gangways and wreckage. */

import { chance, disc, fill, pathOf, stroke } from "../paint.js";
import { mixed } from "../palette.js";
import { puff } from "../pieces/puffs.js";
import { clamp, placed } from "../shapes.js";
import { formOf, slab } from "./area.js";
import { alongSides } from "./built.js";
import { hazardStripes } from "./deck.js";
import { flock } from "./mat.js";

/** @import { TerrainArea } from "./area.js" */

/** A building no more than this many inches across is a container. */
const NARROW = 2.5;
/** None is a side's colour. */
const PAINTS = ["#b9812c", "#3f7f72", "#8a5a3c", "#6f7d45"];

/** @param {import("../types.js").Terrain} piece */
export const isContainer = (piece) =>
  piece.kind === "building" && piece.outline.length > 1 && formOf(piece).depth * 2 <= NARROW;

/** Ribs across its length, and a casting at each corner. @param {TerrainArea} area */
function container(area) {
  const { ctx, form, pixel } = area;
  const [{ left, top, right, bottom }, ribs, corners] = [form.box, new Path2D(), new Path2D()];
  const paint = PAINTS[Math.floor(chance(form.seed) * PAINTS.length)];
  const [wide, length] = [right - left > bottom - top, Math.max(right - left, bottom - top)];
  const gap = Math.max(0.26, 4 * pixel, length / 300);
  for (let along = gap; along < length; along += gap) {
    const ends = wide
      ? [top, bottom].map((y) => ({ x: left + along, y }))
      : [left, right].map((x) => ({ x, y: top + along }));
    pathOf(
      ends.map((end) => placed(form.anchor, end)),
      false,
      ribs,
    );
  }
  fill(ctx, form.sharp, paint);
  area.cast(gap * 0.3, () => stroke(ctx, ribs, "#00000048", gap * 0.4));
  stroke(ctx, ribs, mixed(paint, "#ffffff", 0.2), gap * 0.35);
  stroke(ctx, form.sharp, mixed(paint, "#000000", 0.3), 0.3);
  for (const corner of form.outline) slab(corners, { ...corner, facing: form.anchor.facing }, 0.5, 0.5);
  fill(ctx, corners, "#c9cdd0");
}

/** Steel plates inside a striped parapet, with a fan. @param {TerrainArea} area */
function block(area) {
  const { ctx, form, pixel, mat } = area;
  const [steel, { facing }, plates] = [mixed("#7b868f", mat.light, 0.2), form.anchor, new Path2D()];
  fill(ctx, form.sharp, mixed(steel, "#000000", 0.25));
  for (const { at, gap } of area.strew(0.85, 0, 0)) slab(plates, { ...at, facing }, gap * 0.88, gap * 0.88);
  fill(ctx, plates, steel);
  area.cast(0.12, () => stroke(ctx, form.sharp, "#00000050", 0.5));
  stroke(ctx, form.sharp, "#2b2e31", 0.5);
  ctx.lineCap = "butt";
  stroke(ctx, form.sharp, "#d9ae3a", 0.36, [0.24, 0.24]);
  const [radius, blades] = [Math.min(0.75, form.depth * 0.45), new Path2D()];
  const fan = disc(form.heart, radius);
  for (const turn of [20, 80, 140]) slab(blades, { ...form.heart, facing: facing + turn }, radius * 1.7, radius * 0.3);
  area.cast(0.15, () => fill(ctx, fan, "#0006"));
  fill(ctx, fan, "#1c2023");
  fill(ctx, blades, "#78828a");
  stroke(ctx, fan, "#c9cfd3", Math.max(0.1, pixel));
  fill(ctx, disc(form.heart, radius * 0.24), "#8ff0e0");
}

/** @param {TerrainArea} area */
export function prefab(area) {
  const { ctx, form, pixel } = area;
  const tall = clamp((area.piece.height ?? 4) * 0.16, 0.2, 0.9);
  for (const share of [0.33, 0.66, 1]) area.cast(tall * share, () => fill(ctx, form.sharp, "#00000028"));
  area.within(form.sharp, () => {
    (isContainer(area.piece) ? container : block)(area);
    flock(ctx, form.sharp);
  });
  stroke(ctx, form.sharp, "#15181a", 1.3 * pixel);
}

/** A road on a deck: a lane of cross plates between warning stripes and guide lights. @param {TerrainArea} area */
export function gangway(area) {
  const { ctx, form } = area;
  const [plates, lights] = [new Path2D(), new Path2D()];
  fill(ctx, form.sharp, "#22282d");
  area.within(form.sharp, () => {
    for (const { at, gap } of area.line(form.sides, 0.5)) slab(plates, at, gap * 0.8, form.depth, form.depth / 2);
    fill(ctx, plates, "#343c43");
    hazardStripes(ctx, alongSides(area, 0.11), 0.22);
    for (const { at } of area.line(form.sides, 2)) slab(lights, at, 0.4, 0.08, 0.45);
    area.feather(lights, "#8ff0e018", 0.6);
    fill(ctx, lights, "#b9fbf0");
    flock(ctx, form.sharp);
  });
}

/** A ruin on a deck: a burnt-out store, with crates and drums inside its broken bulkheads. @param {TerrainArea} area */
export function wreckage(area) {
  const { ctx, form, pixel } = area;
  const [walls, loads] = [new Path2D(), PAINTS.map(() => new Path2D())];
  area.feather(form.sharp, "#0c0e1030", 1.2);
  fill(ctx, form.sharp, "#33383c");
  for (const { at, roll, gap } of area.strew(0.8, 0.3, 0.5)) {
    const load = loads[Math.floor(roll(1) * PAINTS.length)];
    if (roll(0) < 0.45) slab(load, { ...at, facing: roll(2) * 90 }, gap * 0.7, gap * 0.55);
    else if (roll(0) < 0.75) disc(at, gap * 0.27, load);
    else puff(ctx, "shadow", at, gap);
  }
  for (const { at, roll, gap } of area.line(form.edges, 0.8)) {
    if (roll(0) > 0.25) slab(walls, { ...at, facing: at.facing + (roll(1) < 0.3 ? 18 : 0) }, gap, 0.2, 0.1);
  }
  for (const [at, path] of [...loads, walls].entries()) {
    area.cast(0.14, () => fill(ctx, path, "#0007"));
    fill(ctx, path, PAINTS[at] ?? "#a9b4bc");
    stroke(ctx, path, "#15181a", Math.max(0.03, pixel));
  }
}
