/** Woods, hedges, hills, water, marsh, fields and smoke. */

import { aside, blank, chance, disc, fill, kept, pathOf, stroke } from "../paint.js";
import { faded, mixed } from "../palette.js";
import { puff } from "../pieces/puffs.js";
import { clamp, placed, radians, TAU } from "../shapes.js";
import { flock } from "./mat.js";

/** @import { TerrainArea } from "./area.js" */

/** @type {Map<string, HTMLCanvasElement>} */
const crowns = new Map();

/** A tree's crown: clumps of leaves in tiers, lit from the top left.
 * @param {string} leaf @param {number} variety @param {number} size Pixels. @param {boolean} snowy */
function crownOf(leaf, variety, size, snowy) {
  return kept(crowns, `${leaf} ${variety} ${size}`, () => {
    const ctx = blank(size, size);
    const green = mixed(leaf, ["#2a5a3c", "#6d8f35", "#3f7a38", "#86903a", "#2f6230"][variety], 0.45);
    const lit = snowy ? "#ffffff" : "#d3e27a";
    ctx.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
    fill(ctx, disc({ x: 0, y: 0 }, 0.72), mixed(green, "#06140a", 0.5));
    for (const [tier, [count, out, radius]] of [
      [11, 0.66, 0.26],
      [8, 0.43, 0.25],
      [4, 0.18, 0.23],
    ].entries()) {
      for (let clump = 0; clump < count; clump++) {
        const roll = (/** @type {number} */ which) => chance(variety * 31 + which, tier, clump);
        const [angle, reach] = [((clump + roll(0) * 0.6) / count) * TAU, out * (0.85 + roll(1) * 0.22)];
        const at = { x: Math.cos(angle) * reach - tier * 0.03, y: Math.sin(angle) * reach - tier * 0.04 };
        const [light, wide] = [tier * 0.1 - (at.x * 0.6 + at.y * 0.8) * 0.36, radius * (0.8 + roll(2) * 0.25)];
        const colour = light > 0 ? mixed(green, lit, light * (snowy ? 2 : 1)) : mixed(green, "#06140a", -light * 1.3);
        fill(ctx, disc({ x: at.x + 0.025, y: at.y + 0.035 }, wide), "#06140a60");
        fill(ctx, disc(at, wide), colour);
        for (let dab = 0; dab < 9; dab++) {
          const spot = placed(
            { ...at, facing: dab * 40 + roll(dab) * 40 },
            { x: wide * (0.25 + roll(dab + 9) * 0.65), y: 0 },
          );
          const sunny = spot.x - at.x + spot.y - at.y < 0.04;
          fill(ctx, disc(spot, wide * 0.27), sunny ? mixed(colour, lit, 0.16) : mixed(colour, "#06140a", 0.12));
        }
      }
    }
    return ctx.canvas;
  });
}

/** @param {TerrainArea} area */
export function wood(area) {
  const { ctx, form, mat, view, shade } = area;
  const floor = mixed(mat.dark, "#1d2c16", view.mat === "snow" ? 0.25 : 0.5);
  area.feather(form.smooth, faded(floor, 0.2), 0.7);
  fill(ctx, form.smooth, faded(floor, 0.85));
  stroke(ctx, form.smooth, "#14200f70", 1.2 * area.pixel);
  const size = clamp(form.depth * 1.2, 0.5, 1.5);
  const shrubs = area
    .line(form.edges, size * 0.6)
    .filter(({ roll }) => roll(4) < 0.7)
    .map(({ at, roll }) => {
      const radius = size * (0.2 + roll(0) * 0.17);
      return { at: placed(at, { x: 0, y: radius * (1 + roll(3)) }), roll, radius };
    });
  const trees = area
    .strew(size, size * 0.3)
    .map(({ at, roll, gap }) => ({ at, roll, radius: gap * (0.52 + roll(0) * 0.3) }));
  const all = [...shrubs, ...trees.sort((a, b) => a.radius - b.radius)];
  for (const { at, radius } of all)
    puff(ctx, "shadow", { x: at.x + shade.x * radius * 0.45, y: at.y + shade.y * radius * 0.45 }, radius * 1.15);
  for (const { at, radius, roll } of all) {
    const pixels = clamp(2 ** Math.ceil(Math.log2(radius * 2 * view.scale * devicePixelRatio)), 16, 512);
    aside(ctx, () => {
      ctx.translate(at.x, at.y);
      ctx.rotate(radians(roll(2) * 50 - 25 - view.rotation));
      ctx.drawImage(
        crownOf(mat.leaf, Math.floor(roll(1) * 5), pixels, view.mat === "snow"),
        -radius,
        -radius,
        radius * 2,
        radius * 2,
      );
    });
  }
}

/** Terraces are strokes of the outline, narrower and narrower, so they follow any shape. @param {TerrainArea} area */
export function hill(area) {
  const { ctx, form, mat, pixel } = area;
  const { smooth, depth } = form;
  const steps = clamp(Math.round(area.piece.height ?? 2) + 1, 2, 4);
  const [rise, top] = [
    Math.min(1.1, (depth * 0.72) / steps),
    mixed(mat.light, "#e6dfa8", area.view.mat === "snow" ? 0 : 0.25),
  ];
  const colourOf = (/** @type {number} */ level) => mixed(mat.base, top, 0.18 + (level / steps) * 0.75);
  area.cast(0.22, () => area.feather(smooth, "#0a10061c", 0.9));
  area.within(smooth, () => {
    fill(ctx, smooth, colourOf(steps));
    for (let level = steps - 1; level >= 0; level--) {
      const width = 2 * (level * rise + Math.min(0.14, rise / 3));
      area.cast(-rise * 0.1, () => stroke(ctx, smooth, "#fffbd838", width + rise * 0.25));
      stroke(ctx, smooth, mixed(colourOf(level), "#2e2410", 0.45), width + 1.6 * pixel);
      stroke(ctx, smooth, mixed(colourOf(level), "#2e2410", 0.2), width);
      if (level) area.cast(rise * 0.1, () => stroke(ctx, smooth, colourOf(level), width - rise * 0.3));
    }
    const { x, y } = area.shade;
    const slope = ctx.createLinearGradient(
      form.heart.x - x * depth,
      form.heart.y - y * depth,
      form.heart.x + x * depth * 1.3,
      form.heart.y + y * depth * 1.3,
    );
    slope.addColorStop(0, "#fff6c81c");
    slope.addColorStop(0.5, "#80806000");
    slope.addColorStop(1, "#10140a40");
    fill(ctx, smooth, slope);
    flock(ctx, smooth);
  });
  for (const { at, roll } of area.strew(1.3, 0.3, 1)) {
    if (roll(0) > 0.22) continue;
    const rock = disc(at, 0.06 + roll(1) * 0.1);
    area.cast(0.05, () => fill(ctx, rock, "#0005"));
    fill(ctx, rock, mixed(top, "#a8a598", 0.7));
  }
}

/** @param {TerrainArea} area */
export function water(area) {
  const { ctx, form, mat, pixel } = area;
  const path = form.sides.length < form.edges.length ? form.sharp : form.smooth;
  const banks = new Path2D();
  for (const side of form.sides) pathOf(side, false, banks);
  const shore = path === form.smooth ? path : banks;
  ctx.lineCap = "round";
  area.feather(shore, faded(mixed(mat.earth, "#cbb98a", 0.4), 0.4), 0.85);
  fill(ctx, path, { snow: "#7fa6bd", mud: "#3f4a3c" }[area.view.mat ?? ""] ?? "#2d6480");
  area.within(path, () => {
    const shelf = Math.min(form.depth * 1.5, 2.6);
    for (const share of [1, 0.75, 0.5, 0.28])
      stroke(ctx, shore, area.view.mat === "mud" ? "#8a947030" : "#6fb3b030", shelf * share);
    stroke(ctx, shore, "#dff3ec80", Math.max(0.1, 2 * pixel));
    const ripples = new Path2D();
    for (const { at, roll } of area.strew(0.85, 0.3, 1)) {
      if (roll(0) > 0.6) continue;
      const wave = [-2, -1, 0, 1, 2].map((step) => ({
        x: step * (0.07 + roll(1) * 0.09),
        y: step % 2 ? 0.025 : -0.025,
      }));
      pathOf(
        wave.map((point) => placed({ ...at, facing: -area.view.rotation }, point)),
        false,
        ripples,
      );
    }
    stroke(ctx, ripples, "#d9f1f560", Math.max(0.03, pixel));
  });
}

/** @param {TerrainArea} area */
export function field(area) {
  const { ctx, form, pixel } = area;
  const crops = [
    ["#b79a4c", "#dcc06a"],
    ["#6b5236", "#86a046"],
    ["#8f8440", "#bdb35c"],
  ];
  const [soil, crop] =
    area.view.mat === "snow" ? ["#aaa9a6", "#eef2f5"] : crops[Math.floor(chance(form.seed) * crops.length)];
  area.feather(form.sharp, "#2a200e22", 0.5);
  fill(ctx, form.sharp, soil);
  area.within(form.sharp, () => {
    const [{ left, top, right, bottom }, rows] = [form.box, new Path2D()];
    const gap = Math.max(0.42, (bottom - top) / 300);
    for (let y = top + gap / 2; y < bottom; y += gap)
      pathOf(
        [left, right].map((x) => placed(form.anchor, { x, y })),
        false,
        rows,
      );
    area.cast(gap * 0.2, () => stroke(ctx, rows, "#2a1c0848", gap * 0.55));
    stroke(ctx, rows, crop, gap * 0.48);
    if (area.view.scale > 28) stroke(ctx, rows, faded(soil, 0.5), gap * 0.48, [0.04, 0.13, 0.03, 0.09]);
    stroke(ctx, form.sharp, mixed(soil, "#3a2c16", 0.3), 0.24);
    flock(ctx, form.sharp);
  });
  stroke(ctx, form.sharp, "#2a200e70", pixel);
}

/** @param {TerrainArea} area */
export function smoke(area) {
  const { ctx, form } = area;
  fill(ctx, form.smooth, "#dfe2e270");
  for (const { at, roll, gap } of area.strew(clamp(form.depth * 0.8, 0.4, 1.5), 0.1))
    puff(ctx, "smoke", at, gap * (0.75 + roll(0) * 0.45));
  stroke(ctx, form.sharp, "#f3f5f570", area.pixel, [4 * area.pixel, 4 * area.pixel]);
}

/** Bushes close together, along a line or over an area. @param {TerrainArea} area */
export function hedge(area) {
  const { ctx, form, mat, view } = area;
  area.cast(0.16, () => area.feather(form.smooth, "#0a100626", 0.35));
  area.cast(0.16, () => fill(ctx, form.smooth, "#0a100660"));
  fill(ctx, form.smooth, mixed(mat.dark, "#14240f", 0.7));
  const size = clamp(form.depth * 1.25, 0.2, 0.42);
  const bushes = form.ends
    ? area.line([[form.ends[0], form.ends[1]]], size)
    : [...area.line(form.edges, size * 1.3), ...area.strew(size * 1.2, size / 2)];
  for (const { at, roll } of bushes) {
    const radius = size * (0.9 + roll(0) * 0.35);
    const pixels = clamp(2 ** Math.ceil(Math.log2(radius * 2 * view.scale * devicePixelRatio)), 16, 256);
    const crown = crownOf(mat.leaf, [0, 2, 4][Math.floor(roll(1) * 3)], pixels, view.mat === "snow");
    aside(ctx, () => {
      ctx.translate(at.x + (roll(3) - 0.5) * 0.1, at.y + (roll(4) - 0.5) * 0.1);
      ctx.rotate(radians(roll(2) * 50 - 25 - view.rotation));
      ctx.drawImage(crown, -radius, -radius, radius * 2, radius * 2);
    });
  }
}

/** Wet ground with pools and tufts of reed. @param {TerrainArea} area */
export function marsh(area) {
  const { ctx, form, mat, pixel, view } = area;
  const mire = mixed(mat.dark, "#3f4d2c", view.mat === "snow" ? 0.3 : 0.65);
  area.feather(form.smooth, faded(mire, 0.3), 0.9);
  fill(ctx, form.smooth, faded(mire, 0.9));
  area.within(form.smooth, () => {
    flock(ctx, form.smooth);
    const pools = new Path2D();
    for (const { at, roll, gap } of area.strew(1.15, 0.35, 1)) {
      for (let lobe = 0; lobe < 4 && roll(0) < 0.75; lobe++) {
        const centre = { x: at.x + (roll(lobe + 1) - 0.5) * gap * 0.75, y: at.y + (roll(lobe + 5) - 0.5) * gap * 0.4 };
        disc(centre, gap * (0.12 + roll(lobe + 9) * 0.16), pools);
      }
    }
    stroke(ctx, pools, "#2a2a1480", 0.16);
    area.cast(0.03, () => stroke(ctx, pools, "#b5d2b870", Math.max(0.04, pixel)));
    fill(ctx, pools, "#47737a");
  });
  const reeds = [new Path2D(), new Path2D()];
  for (const { at, roll } of area.strew(0.62, 0.05, 1)) {
    for (let blade = -2; blade <= 2 && roll(0) < 0.6; blade++) {
      const pose = { ...at, facing: blade * 19 + roll(1) * 16 - 8 - view.rotation };
      const tip = placed(pose, { x: 0, y: -0.2 - roll(blade + 4) * 0.17 });
      pathOf([placed(pose, { x: blade * 0.02, y: 0 }), tip], false, reeds[roll(7) < 0.5 ? 0 : 1]);
    }
  }
  ctx.lineCap = "round";
  for (const [at, tufts] of reeds.entries()) {
    area.cast(0.04, () => stroke(ctx, tufts, "#10180a70", Math.max(0.04, pixel)));
    stroke(ctx, tufts, ["#a9b45c", "#c7b96e"][at], Math.max(0.03, pixel * 0.9));
  }
}
