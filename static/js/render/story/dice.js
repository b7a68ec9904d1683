/** Dice on the table: one or two on the stand they were rolled for, and the rest in a tray beside the action. */

import { Room, stamp, tagOf, write } from "../labels/tags.js";
import { halfBox, inView } from "../outlines.js";
import { aside, blank, chance, disc, fill, kept, stroke } from "../paint.js";
import { FONT, INK, PAPER } from "../palette.js";
import { statusColour } from "../pieces/badges.js";
import { baseReach, boundsOf, clamp, middleOf } from "../shapes.js";

/** @import { Frame, Pixel } from "../types.js" */
/** @import { Painter, Roll } from "./events.js" */
/** @import { Timeline } from "./timeline.js" */

/** Milliseconds until a die lies still, before which nothing may tell its result. */
export const TUMBLE = 240;
/** How many rolls the tray shows at once. */
export const MOST_ROLLS = 3;
/** The places of each face's pips on a grid of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** @type {Map<string, HTMLCanvasElement>} */
const made = new Map();

/** @param {number} sides @param {number} face @param {boolean} counts @param {number} pixels */
const faceOf = (sides, face, counts, pixels) =>
  kept(made, `${sides} ${face} ${counts} ${pixels}`, () => {
    const ctx = blank(pixels, pixels);
    const body = new Path2D(sides === 6 ? "" : "M12 .8l10.2 5.6v11.2L12 23.2 1.8 17.6V6.4z");
    if (sides === 6) body.roundRect(1, 1, 22, 22, 5);
    ctx.scale(pixels / 24, pixels / 24);
    fill(ctx, body, counts ? PAPER : "#555b5e");
    stroke(ctx, body, INK, 1.4);
    ctx.fillStyle = counts ? INK : "#e2e2dc";
    ctx.font = `800 13px ${FONT}`;
    ctx.textAlign = "center";
    if (sides !== 6) ctx.fillText(String(face), 12, 16.7, 17);
    else
      for (const at of [...PIPS[face]].map(Number))
        ctx.fill(disc({ x: 6.5 + (at % 3) * 5.5, y: 6.5 + Math.floor(at / 3) * 5.5 }, 2.2));
    return ctx.canvas;
  });

/** @param {Frame} frame @param {Roll} roll @param {number} index @param {Pixel} at @param {number} size @param {number} age */
export function paintDie({ ctx, camera }, { sides, faces, kept: counted = [], need, total }, index, at, size, age) {
  const rolling = Math.max(0, 1 - age / TUMBLE);
  const face = rolling ? 1 + Math.floor(chance(index, Math.floor(age / 60)) * sides[index]) : faces[index];
  const counts = rolling > 0 || (counted.length ? counted.includes(index) : !(need && total === 0));
  aside(ctx, () => {
    ctx.translate(Math.round(at.x), Math.round(at.y - rolling * rolling * 14));
    ctx.rotate(rolling * (index % 2 ? 4 : -4));
    ctx.drawImage(
      faceOf(sides[index], face, counts, Math.round(size * camera.ratio)),
      -size / 2,
      -size / 2,
      size,
      size,
    );
  });
}

/** @param {Timeline} timeline @param {Roll} roll */
export function diceRolled(timeline, roll) {
  const stand = timeline.thing("stands", roll.stand);
  if (
    !roll.stand ||
    !stand ||
    roll.faces.length > 2 ||
    timeline.events.filter(({ type }) => type === "dice_rolled").length <= MOST_ROLLS
  ) {
    const at = roll.stand ? timeline.readyAt(roll.stand) : timeline.now;
    timeline.focus ??= stand;
    timeline.tray.push({ at, roll });
    timeline.now = at + (TUMBLE + 260) / Math.max(1, timeline.tray.length - MOST_ROLLS);
    if (roll.stand) timeline.ready.set(roll.stand, at + TUMBLE);
    return;
  }
  const [from, life] = [timeline.readyAt(roll.stand) + chance(Math.round(stand.x * 64 + stand.y)) * 160, 800];
  /** @type {Painter} */
  const paint = (frame, _, age) => {
    if (!inView(frame.camera, stand)) return;
    const { x, y } = frame.camera.toScreen(stand);
    const size =
      2 * Math.round(clamp((baseReach(stand.base) * frame.camera.scale * 1.9) / roll.faces.length, 14, 28) / 2);
    for (const index of roll.faces.keys())
      paintDie(frame, roll, index, { x: x + (index + 0.5 - roll.faces.length / 2) * size, y }, size, age);
  };
  timeline.play(from, life, paint, 3);
  timeline.ready.set(roll.stand, from + life);
}

/** Each result by its stand while they are few or there is room, and otherwise their tally.
 * @param {Timeline} timeline @returns {Painter} */
export const resultsOf =
  ({ results }) =>
  (frame, _, age) => {
    const { camera } = frame;
    const start = results.reduce((least, { at }) => Math.min(least, at), Infinity);
    const latest = new Map(
      results.filter(({ at }) => at - start <= age).map((result) => [`${result.where.x} ${result.where.y}`, result]),
    );
    const known = [...latest.values()].filter(({ where }) => inView(camera, where));
    if (results.length <= 3 || camera.scale >= 46) {
      const room = new Room(camera);
      if (frame.taken) room.copy(frame.taken);
      for (const { where, text, removed } of known) {
        const { x, y } = camera.toScreen(where);
        const up = "base" in where ? halfBox(camera, /** @type {import("../types.js").Stand} */ (where)).y + 11 : 0;
        const tag = tagOf(text, camera.ratio, {
          colour: removed ? "#ff8577" : statusColour(text),
          solid: true,
          size: 11,
          most: 180,
        });
        const spot = room.findOnTroops(
          tag,
          [-up, up, -up - 22, up + 22, -up - 44, up + 44].map((down) => ({ x, y: y + down })),
        );
        if (spot) stamp(frame, tag, spot);
      }
      return;
    }
    if (!known.length) return;
    const words = known.map(({ text, removed }) => (removed ? "destroyed" : text));
    const box = boundsOf(results.map(({ where }) => camera.toScreen(where)));
    for (const [row, text] of [...new Set(words)].slice(0, 4).entries()) {
      const { length } = words.filter((word) => word === text);
      const colour = known[words.indexOf(text)].removed ? "#ff8577" : statusColour(text);
      write(
        frame,
        `${length} × ${text}`,
        { x: middleOf(box).x, y: box.bottom + 30 + row * 21 },
        { colour, solid: true, size: 13 },
      );
    }
  };
