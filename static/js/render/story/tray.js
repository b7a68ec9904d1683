/** The tray that shows a story's latest rolls, near the action but over none of it. */

import { plateOf, resultText, stamp, tagOf } from "../labels/tags.js";
import { footprintsBox, halfBox, inView } from "../outlines.js";
import { fill, stroke } from "../paint.js";
import { faded, INK, TONES } from "../palette.js";
import { distance, inPlay } from "../shapes.js";
import { MOST_ROLLS, paintDie, TUMBLE } from "./dice.js";

/** @import { Bounds, Footprint, Frame, Pixel } from "../types.js" */
/** @import { Painter, Roll } from "./events.js" */
/** @import { Timeline } from "./timeline.js" */
/** @typedef {{width: number, height: number}} Size */

const [DIE, PITCH, ROW, MOST_DICE] = [24, 26, 10, 40];
const [PAD, EDGE, STEP] = [5, 8, 32];
/** The strips at the head and the foot of the window, which the page may write over. */
const STRIP = 60;
/** What it costs to cover a thing, in pixels of distance from the action. */
const [BYSTANDER, ACTOR] = [150, 5000];

/** @param {Frame} frame @param {Roll} roll */
function rowOf({ camera: { ratio }, scene }, roll) {
  const count = Math.min(MOST_DICE, roll.faces.length);
  const more = roll.faces.length > count ? `and ${roll.faces.length - count} more` : "";
  const note = [more, roll.need && `needs ${roll.need}`].filter(Boolean).join(" · ");
  const name = scene.stands.get(roll.stand ?? "")?.name;
  const label = name && !roll.label.includes(name) ? `${name}: ${roll.label}` : roll.label;
  const title = tagOf(label, ratio, { note, most: 400, bare: true });
  const words = resultText(roll.result ?? "") || (roll.faces.length > 1 ? `= ${roll.total}` : "");
  const outcome = tagOf(words, ratio, { colour: TONES.accent, size: 13, most: 220, bare: true });
  const dice = Math.min(ROW, count) * PITCH + PAD;
  const [width, height] = [Math.max(title.width, dice + outcome.width), title.height + Math.ceil(count / ROW) * PITCH];
  return { roll, count, title, outcome, dice, width, height: height + 4 };
}

/** What a tray should not hide. @param {Frame} frame @param {Timeline} timeline @returns {{box: Bounds, cost: number}[]} */
function sights({ camera, scene }, { events, cues }) {
  const told = /** @type {readonly {stand?: string, firer?: string, target?: string, footprints?: Footprint[]}[]} */ (
    events
  );
  const acting = new Set(told.flatMap(({ stand, firer, target }) => [stand, firer, target]));
  const stands = [...scene.stands.values()].filter((stand) => inPlay(stand) && inView(camera, stand));
  const laid = cues.flatMap(({ thing }) => (thing && "shape" in thing ? [thing] : []));
  return [
    ...stands.map((stand) => {
      const { x, y } = halfBox(camera, stand);
      // The margin is for its name and its result.
      const box = plateOf({ width: 2 * x + 40, height: 2 * y + 44 }, camera.toScreen(stand));
      return { box, cost: acting.has(stand.id) ? ACTOR : BYSTANDER };
    }),
    ...[...laid, ...told.flatMap(({ footprints }) => footprints ?? [])].map((footprint) => ({
      box: footprintsBox(camera, [footprint]),
      cost: ACTOR,
    })),
    ...[...scene.markers.values()].map((marker) => ({
      box: plateOf({ width: 50, height: 60 }, camera.toScreen(marker)),
      cost: BYSTANDER,
    })),
  ];
}

/** The top left corner of the place that hides least and is nearest.
 * @param {Frame} frame @param {Timeline} timeline @param {Size} size @returns {Pixel} */
function cornerFor(frame, timeline, { width, height }) {
  const [{ camera }, { focus }, things] = [frame, timeline, sights(frame, timeline)];
  const seen = focus && inView(camera, focus) ? camera.toScreen(focus) : null;
  if (seen) things.push({ box: plateOf({ width: 140, height: 140 }, seen), cost: ACTOR });
  const near = seen ?? { x: camera.width / 2, y: 0 };
  // On a phone, buttons lie along the top with notices below them, and a question may soon cover the lower half.
  const upright = frame.sparse && !camera.flank;
  const [top, bottom] = upright ? [2 * STRIP, camera.height * 0.6] : [STRIP, camera.height - STRIP];
  let best = { x: EDGE, y: top, cost: Infinity };
  for (let y = top; y + height <= bottom; y += STEP) {
    const level = things.filter(({ box }) => box.top < y + height && y < box.bottom);
    for (let x = EDGE; x + width <= camera.width - camera.flank - EDGE; x += STEP) {
      let cost = distance(near, { x: x + width / 2, y: y + height / 2 });
      for (const { box, cost: more } of level) if (box.left < x + width && x < box.right) cost += more;
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}

/** It is placed once, with room for the most that it will hold, so that it does not jump.
 * @param {Timeline} timeline @returns {Painter} */
export function trayOf(timeline) {
  const { tray } = timeline;
  /** @type {Pixel | undefined} */
  let corner;
  return (frame, _, age) => {
    const rows = tray.map(({ at, roll }) => ({ ...rowOf(frame, roll), age: age + tray[0].at - at }));
    const heightOf = (/** @type {Size[]} */ some) => some.reduce((sum, row) => sum + row.height, 8);
    const width = Math.max(...rows.map((row) => row.width)) + 2 * PAD;
    corner ??= cornerFor(frame, timeline, {
      width,
      height: Math.max(...rows.map((_, at) => heightOf(rows.slice(at, at + MOST_ROLLS)))),
    });
    const shown = rows.filter((row) => row.age >= 0).slice(-MOST_ROLLS);
    const plate = new Path2D();
    plate.roundRect(corner.x, corner.y, width, heightOf(shown), 8);
    fill(frame.ctx, plate, faded(INK, 0.88));
    stroke(frame.ctx, plate, faded(TONES.accent, 0.45), 1);
    let [left, top] = [corner.x + PAD, corner.y + PAD];
    for (const { roll, count, title, outcome, dice, height, age: rolled } of shown) {
      const first = { x: left + PAD + DIE / 2, y: top + title.height + PITCH / 2 };
      stamp(frame, title, { x: left + title.width / 2, y: top + title.height / 2 });
      for (let index = 0; index < count; index++) {
        const at = { x: first.x + (index % ROW) * PITCH, y: first.y + Math.floor(index / ROW) * PITCH };
        paintDie(frame, roll, index, at, DIE, rolled);
      }
      if (rolled >= TUMBLE) stamp(frame, outcome, { x: left + dice + outcome.width / 2, y: first.y });
      top += height;
    }
  };
}
