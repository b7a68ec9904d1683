/** What shows while a shot is aimed: who is under it, where it may fall, and the odds. */

import { plateOf, Room, resultText, stamp, tagOf, write } from "../labels/tags.js";
import { aroundStand, footprintsBox, halfBox, inView } from "../outlines.js";
import { blank, cased, disc, fill, remembered } from "../paint.js";
import { faded, INK, PAPER, sideColour, TONES } from "../palette.js";
import { paintFootprint } from "../pieces/templates.js";
import { baseReach, boundsOf, clamp, distance, middleOf, TAU } from "../shapes.js";

/** @import { Frame, ItemOf, Items } from "../types.js" */

/** @param {Frame} frame @param {ItemOf<"footprints">} item */
export function footprints(frame, { footprints, side, tone, dashed, label }) {
  const colour = tone ? TONES[tone] : sideColour(side);
  for (const footprint of footprints) paintFootprint(frame, footprint, colour, { dashed, tint: dashed ? 0.1 : 0.2 });
  if (!footprints.length) return;
  const box = footprintsBox(frame.camera, footprints);
  write(frame, label, { x: middleOf(box).x, y: box.top - 14 }, { side, most: 420 });
}

/** Whole: a solid ring and a full moon. Partial: a broken ring and a half moon.
 * @param {Frame} frame @param {Items["coverage"]} item */
export function coverage({ ctx, camera, scene }, { covered }) {
  for (const hit of covered) {
    const stand = scene.stands.get(hit.stand);
    if (!stand || !inView(camera, stand, baseReach(stand.base))) continue;
    const [whole, edge] = [hit.coverage === "whole", aroundStand(camera, stand, 2 / camera.scale)];
    const colour = whole ? "#ffe14d" : PAPER;
    if (whole) fill(ctx, edge, faded(colour, 0.3));
    cased(ctx, edge, colour, whole ? 2.4 : 1.8, whole ? undefined : [4, 3]);
    const [at, half, radius] = [camera.toScreen(stand), halfBox(camera, stand), clamp(camera.scale / 6, 3, 6)];
    const [corner, moon] = [{ x: at.x - half.x * 0.85, y: at.y - half.y * 0.85 }, new Path2D()];
    moon.arc(corner.x, corner.y, radius, TAU / 4, whole ? TAU * 1.25 : TAU * 0.75);
    fill(ctx, disc(corner, radius + 1.4), INK);
    fill(ctx, moon, colour);
  }
}

/** Never rounds a doubt up to certainty or down to nothing. @param {number} share */
export function percent(share) {
  if (share < 0.005) return share > 0 ? "<1%" : "0%";
  return share >= 0.995 && share < 1 - 1e-9 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** Below, above, right and left. */
const AROUND = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/** From afar a badge gives the chance of any harm; close up, of each outcome. The greatest risks get room first,
 * and one that would cover another stand or any words is left out: the Orders tab lists them all.
 * @param {Frame} frame @param {ItemOf<"odds">} item */
export function odds(frame, { odds, side }) {
  const { ctx, camera, scene } = frame;
  const risks = Object.entries(odds).flatMap(([id, chances]) => {
    const stand = scene.stands.get(id);
    const harm =
      "unhurt" in chances
        ? 1 - chances.unhurt
        : Math.min(
            1,
            Object.values(chances).reduce((a, b) => a + b, 0),
          );
    if (!stand || harm < 1e-9 || !inView(camera, stand)) return [];
    return [{ stand, chances, harm, at: camera.toScreen(stand), half: halfBox(camera, stand) }];
  });
  risks.sort((a, b) => b.harm - a.harm);
  const [room, friends] = [new Room(camera), risks.filter(({ stand }) => side && stand.side === side)];
  if (frame.taken) room.copy(frame.taken);
  for (const { stand } of friends.slice(0, 100))
    cased(ctx, aroundStand(camera, stand, 4.5 / camera.scale), TONES.bad, 2);
  for (const { at, half } of risks) room.take(at, half.x * 2, half.y * 2, 1);
  for (const { left, top, right, bottom } of frame.written ?? [])
    room.take({ x: (left + right) / 2, y: (top + bottom) / 2 }, right - left, bottom - top);
  for (const { chances, harm, at, half } of risks.slice(0, 120)) {
    const colour = harm >= 0.5 ? "#ff8a70" : harm >= 0.2 ? "#ffc65c" : "#efe6c8";
    const outcomes = Object.entries(chances).filter(([name, share]) => name !== "unhurt" && share > 0);
    const lines =
      camera.scale >= 60 ? outcomes.slice(0, 4).map(([name, share]) => `${percent(share)} ${resultText(name)}`) : [];
    for (const texts of [lines, [percent(harm)]].filter((texts) => texts.length)) {
      const tags = texts.map((text) => tagOf(text, camera.ratio, { colour, solid: true, size: 10 }));
      const size = { width: Math.max(...tags.map((tag) => tag.width)), height: tags.length * tags[0].height };
      const [across, down] = [half.x + size.width / 2 + 1, half.y + size.height / 2 + 1];
      const beside = AROUND.map(([x, y]) => ({ x: at.x + x * across, y: at.y + y * down }));
      const onStand = size.width <= half.x * 2 + 4 && size.height <= half.y * 2 + 4 ? [at] : [];
      const spot = room.find(size, beside) ?? room.find(size, onStand, true);
      if (!spot) continue;
      frame.written?.push(plateOf(size, spot));
      for (const [row, tag] of tags.entries())
        stamp(frame, tag, { x: spot.x, y: spot.y + (row + 0.5) * tag.height - size.height / 2 });
      break;
    }
  }
  if (!friends.length) return;
  const [{ at, half }] = friends;
  write(frame, "DANGER CLOSE", { x: at.x, y: at.y + half.y + 16 }, { colour: TONES.bad, solid: true, size: 12 });
}

const HEAT_PIXELS = 96;

/** The spots blurred by about the gap between them, as a small picture to stretch over the table. */
const heatOf = remembered((/** @type {Items["spread"]["spots"]} */ spots) => {
  const sample = spots.filter((_, at) => at % Math.ceil(spots.length / 24) === 0);
  const gaps = sample.map((a) => spots.reduce((least, b) => Math.min(least, distance(a, b) || least), 2));
  const tight = boundsOf(spots);
  const extent = Math.max(tight.right - tight.left, tight.bottom - tight.top);
  const blur = Math.max(0.35, extent / 22, gaps.sort((a, b) => a - b)[gaps.length >> 1] * 0.7);
  const { left, top } = boundsOf(spots, blur * 3);
  const size = extent + blur * 6;
  const [cell, heat] = [size / HEAT_PIXELS, new Float32Array(HEAT_PIXELS ** 2)];
  const reach = Math.ceil((blur * 2.8) / cell);
  const bell = Array.from({ length: reach * 2 + 1 }, (_, at) => Math.exp(-((((at - reach) * cell) / blur) ** 2) / 2));
  for (const { x, y, chance } of spots) {
    const corner = (Math.floor((y - top) / cell) - reach) * HEAT_PIXELS + Math.floor((x - left) / cell) - reach;
    for (let row = 0; row < bell.length; row++) {
      for (let column = 0; column < bell.length; column++) {
        heat[corner + row * HEAT_PIXELS + column] += chance * bell[row] * bell[column];
      }
    }
  }
  const [ctx, most] = [blank(HEAT_PIXELS, HEAT_PIXELS), heat.reduce((a, b) => Math.max(a, b), 1e-12)];
  const image = ctx.createImageData(HEAT_PIXELS, HEAT_PIXELS);
  for (let at = 0; at < heat.length; at++) {
    const share = (heat[at] / most) ** 0.45;
    image.data[at * 4] = 255;
    image.data[at * 4 + 1] = 190 - share * 110;
    image.data[at * 4 + 2] = 50 - share * 30;
    image.data[at * 4 + 3] = Math.max(0, share - 0.04) * 150;
  }
  ctx.putImageData(image, 0, 0);
  return { image: ctx.canvas, left, top, size };
});

/** Shading for the whole, and a dot for each spot whose area is its chance.
 * @param {Frame} frame @param {ItemOf<"spread">} item */
export function spread({ ctx, camera }, { spots }) {
  if (spots.length < 2) return;
  const { image, left, top, size } = heatOf(spots);
  camera.onTable(ctx);
  ctx.drawImage(image, left, top, size, size);
  camera.onScreen(ctx);
  if (spots.length > 120) return;
  for (const spot of spots)
    fill(ctx, disc(camera.toScreen(spot), clamp(Math.sqrt(spot.chance) * 9, 1.1, 4)), "#fff3d6c0");
}
