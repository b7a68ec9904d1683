/** Dice on the table: one or two on the stand they were rolled for, and the rest in a tray beside the action. */

import { statusColour } from "../badges.js";
import { halfBox, inView } from "../outlines.js";
import { aside, blank, chance, disc, fill, kept, stroke } from "../paint.js";
import { FONT, faded, INK, PAPER, TONES } from "../palette.js";
import { baseReach, boundsOf, clamp, middleOf } from "../shapes.js";
import { Room, stamp, tagOf, write } from "../tags.js";

/** @import { Frame, Pixel } from "../types.js" */
/** @import { Painter, Roll } from "./events.js" */
/** @import { Script } from "./script.js" */

const TUMBLE = 240;
const [DIE, ROW, MOST_DICE, MOST_ROLLS] = [24, 10, 40, 3];
/** The places of each face's pips on a grid of nine. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** @type {Map<string, HTMLCanvasElement>} */
const made = new Map();

/** @param {number} sides @param {number} face @param {boolean} counts @param {number} pixels */
const faceOf = (sides, face, counts, pixels) =>
  kept(made, `${sides} ${face} ${counts} ${pixels}`, () => {
    const pen = blank(pixels, pixels);
    const body = new Path2D(sides === 6 ? "" : "M12 .8l10.2 5.6v11.2L12 23.2 1.8 17.6V6.4z");
    if (sides === 6) body.roundRect(1, 1, 22, 22, 5);
    pen.scale(pixels / 24, pixels / 24);
    fill(pen, body, counts ? PAPER : "#555b5e");
    stroke(pen, body, INK, 1.4);
    pen.fillStyle = counts ? INK : "#e2e2dc";
    pen.font = `800 13px ${FONT}`;
    pen.textAlign = "center";
    if (sides !== 6) pen.fillText(String(face), 12, 16.7, 17);
    else
      for (const at of [...PIPS[face]].map(Number))
        pen.fill(disc({ x: 6.5 + (at % 3) * 5.5, y: 6.5 + Math.floor(at / 3) * 5.5 }, 2.2));
    return pen.canvas;
  });

/** @param {Frame} frame @param {Roll} roll @param {number} index @param {Pixel} at @param {number} size @param {number} age */
function paintDie({ pen, camera }, { sides, faces, kept: counted = [], need, total }, index, at, size, age) {
  const rolling = Math.max(0, 1 - age / TUMBLE);
  const face = rolling ? 1 + Math.floor(chance(index, Math.floor(age / 60)) * sides[index]) : faces[index];
  const counts = rolling > 0 || (counted.length ? counted.includes(index) : !(need && total === 0));
  aside(pen, () => {
    pen.translate(Math.round(at.x), Math.round(at.y - rolling * rolling * 14));
    pen.rotate(rolling * (index % 2 ? 4 : -4));
    pen.drawImage(
      faceOf(sides[index], face, counts, Math.round(size * camera.ratio)),
      -size / 2,
      -size / 2,
      size,
      size,
    );
  });
}

/** @param {Script} script @param {Roll} roll */
export function diceRolled(script, roll) {
  const stand = script.thing("stands", roll.stand);
  if (
    !roll.stand ||
    !stand ||
    roll.faces.length > 2 ||
    script.events.filter(({ type }) => type === "dice_rolled").length <= MOST_ROLLS
  ) {
    const at = roll.stand ? script.readyAt(roll.stand) : script.now;
    script.focus ??= stand;
    script.tray.push({ at, roll });
    script.now = at + (TUMBLE + 260) / Math.max(1, script.tray.length - MOST_ROLLS);
    return;
  }
  const [from, life] = [script.readyAt(roll.stand) + chance(Math.round(stand.x * 64 + stand.y)) * 160, 800];
  /** @type {Painter} */
  const paint = (frame, _, age) => {
    if (!inView(frame.camera, stand)) return;
    const { x, y } = frame.camera.toScreen(stand);
    const size =
      2 * Math.round(clamp((baseReach(stand.base) * frame.camera.scale * 1.9) / roll.faces.length, 14, 28) / 2);
    for (const index of roll.faces.keys())
      paintDie(frame, roll, index, { x: x + (index + 0.5 - roll.faces.length / 2) * size, y }, size, age);
  };
  script.play(from, life, paint, 3);
  script.ready.set(roll.stand, from + life);
}

/** The latest few rolls. The tray is sized for all of them, so that it does not jump.
 * @param {Script} script @returns {Painter} */
export const trayOf =
  ({ tray, focus, scene }) =>
  (frame, _, age) => {
    const { pen, camera } = frame;
    const rows = tray.map(({ at, roll }) => {
      const count = Math.min(MOST_DICE, roll.faces.length);
      const more = roll.faces.length > count ? `and ${roll.faces.length - count} more` : "";
      const outcome = roll.result || (roll.faces.length > 1 ? `= ${roll.total}` : "");
      const note = [more, roll.need && `needs ${roll.need}`, outcome].filter(Boolean).join(" · ");
      const name = scene.stands.get(roll.stand ?? "")?.name;
      const label = name && !roll.label.includes(name) ? `${name}: ${roll.label}` : roll.label;
      const tag = tagOf(label, camera.ratio, { note, most: 230, size: 12, bare: true });
      return {
        roll,
        count,
        tag,
        age: age + tray[0].at - at,
        height: tag.height + Math.ceil(count / ROW) * (DIE + 2) + 4,
      };
    });
    const shown = rows.filter((row) => row.age >= 0).slice(-MOST_ROLLS);
    const width =
      rows.reduce((most, { tag, count }) => Math.max(most, tag.width, Math.min(ROW, count) * (DIE + 2) + 8), 0) + 10;
    const height = shown.reduce((sum, row) => sum + row.height, 8);
    const near = focus && inView(camera, focus) ? camera.toScreen(focus) : null;
    const away = clamp(camera.scale * 8, 110, 300);
    const beside = near && (near.x > camera.width / 2 ? near.x - away - width : near.x + away);
    const left = Math.round(clamp(beside ?? (camera.width - width) / 2, 8, camera.width - width - 8));
    let top = Math.round(clamp(near ? near.y - 70 : 70, 56, camera.height - Math.max(height, 190) - 8));
    const plate = new Path2D();
    plate.roundRect(left, top, width, height, 8);
    fill(pen, plate, faded(INK, 0.88));
    stroke(pen, plate, faded(TONES.accent, 0.45), 1);
    top += 5;
    for (const { roll, count, tag, age: rolled, height: tall } of shown) {
      stamp(frame, tag, { x: left + 5 + tag.width / 2, y: top + tag.height / 2 });
      for (let index = 0; index < count; index++) {
        const at = {
          x: left + 22 + (index % ROW) * (DIE + 2),
          y: top + tag.height + 13 + Math.floor(index / ROW) * (DIE + 2),
        };
        paintDie(frame, roll, index, at, DIE, rolled);
      }
      top += tall;
    }
  };

/** Each result by its stand while they are few or there is room, and otherwise their tally.
 * @param {Script} script @returns {Painter} */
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
      for (const { where, text, removed } of known) {
        const { x, y } = camera.toScreen(where);
        const up = "base" in where ? halfBox(camera, /** @type {import("../types.js").Stand} */ (where)).y + 11 : 0;
        const tag = tagOf(text, camera.ratio, {
          colour: removed ? "#ff8577" : statusColour(text),
          solid: true,
          size: 11,
          most: 180,
        });
        const spot = room.find(tag, [
          { x, y: y - up },
          { x, y: y + up },
          { x, y: y - up - 18 },
        ]);
        if (spot) stamp(frame, tag, spot);
      }
      return;
    }
    if (!known.length) return;
    const words = known.map(({ text, removed }) => (removed ? "removed" : text));
    const box = boundsOf(results.map(({ where }) => camera.toScreen(where)));
    for (const [row, text] of [...new Set(words)].slice(0, 4).entries()) {
      const { length } = words.filter((word) => word === text);
      const colour = text === "removed" ? "#ff8577" : statusColour(text);
      write(
        frame,
        `${length} × ${text}`,
        { x: middleOf(box).x, y: box.bottom + 30 + row * 21 },
        { colour, solid: true, size: 13 },
      );
    }
  };
