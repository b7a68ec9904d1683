/** Templates, and the missions that will become them. The context must be `onScreen`. */

import { isBarrage, paintBarrage } from "../fire/barrage.js";
import { cloud } from "../fire/clouds.js";
import { footprintPath, footprintsBox } from "../outlines.js";
import { aside, cased, chance, crosshair, disc, fill, seedOf, stroke } from "../paint.js";
import { faded, mixed, PAPER, sideColour, sideName } from "../palette.js";
import { boundsMeet, boundsOf, footprintOutline, inside, middleOf, placed } from "../shapes.js";

/** @import { Bounds, Footprint, Frame, Mission, Moment, Scene, Template } from "../types.js" */

/** @param {Frame} frame @returns {Bounds} */
const windowOf = ({ camera }) => ({ left: 0, top: 0, right: camera.width, bottom: camera.height });

/** @param {Frame} frame @param {Footprint} footprint @param {string} colour */
export function paintFootprint(frame, footprint, colour, { dashed = false, tint = 0.24 } = {}) {
  const { ctx, camera } = frame;
  const box = footprintsBox(camera, [footprint]);
  if (!boundsMeet(box, windowOf(frame))) return;
  const path = footprintPath(camera, footprint);
  fill(ctx, path, faded(colour, tint));
  if (!dashed) {
    aside(ctx, () => {
      const [reach, { x, y }] = [Math.min(box.right - box.left, box.bottom - box.top), middleOf(box)];
      const glint = (/** @type {number} */ out) =>
        new Path2D(`M${x - reach * (out + 2)} ${y + reach * (2 - out)}l${reach * 4} ${-reach * 4}`);
      ctx.clip(path);
      stroke(ctx, path, faded(colour, 0.28), 10);
      stroke(ctx, glint(0.2), "#ffffff17", reach * 0.16);
      stroke(ctx, glint(0.1), "#ffffff17", reach * 0.035);
    });
  }
  cased(ctx, path, mixed(colour, "#ffffff", 0.25), 1.6, dashed ? [7, 5] : undefined);
  const { x, y } = camera.toScreen(footprint);
  stroke(ctx, new Path2D(`M${x - 4} ${y}h8M${x} ${y - 4}v8`), "#fffc", 1);
}

/** @param {Frame} frame @param {Template} template */
function paintSmoke(frame, template) {
  const { ctx, camera } = frame;
  if (!boundsMeet(footprintsBox(camera, [template]), windowOf(frame))) return;
  const outline = footprintOutline({ shape: template.shape, x: 0, y: 0 });
  const { left, top, right, bottom } = boundsOf(outline);
  const step = Math.max(Math.min(right - left, bottom - top) / 4.4, Math.max(right - left, bottom - top) / 14);
  const [path, seed] = [footprintPath(camera, template), seedOf(template.id ?? "")];
  fill(ctx, path, "#c9cdce90");
  for (let row = 0; top + row * step < bottom; row++) {
    for (let column = 0; left + column * step < right; column++) {
      const roll = (/** @type {number} */ which) => chance(seed + which, row, column);
      const at = { x: left + (column + 0.2 + 0.6 * roll(0)) * step, y: top + (row + 0.2 + 0.6 * roll(1)) * step };
      if (inside(outline, at))
        cloud(
          ctx,
          "smoke",
          camera.toScreen(placed(template, at)),
          step * camera.scale * (0.75 + 0.35 * roll(2)),
          roll(3),
        );
    }
  }
  cased(ctx, path, "#f3f5f5", 1.2, [5, 4]);
}

/** A hidden one that attacks whatever touches it is hatched. @param {Frame} frame @param {Template} template */
export function paintTemplate(frame, template) {
  if (template.smoke) return paintSmoke(frame, template);
  const [colour, box] = [sideColour(template.side), footprintsBox(frame.camera, [template])];
  if (!boundsMeet(box, windowOf(frame))) return;
  if (isBarrage(template)) return paintBarrage(frame, template);
  paintFootprint(frame, template, colour, { dashed: template.hidden });
  if (template.trigger) paintHatching(frame, template, faded(colour, 0.55));
}

/** @param {Frame} frame @param {Footprint} footprint @param {string} colour */
function paintHatching({ ctx, camera }, footprint, colour) {
  const box = footprintsBox(camera, [footprint]);
  aside(ctx, () => {
    const [top, bottom, hatch] = [Math.max(box.top, 0), Math.min(box.bottom, camera.height), new Path2D()];
    const [first, last] = [Math.max(box.left, 0) + top, Math.min(box.right, camera.width) + bottom];
    for (let sum = first - ((first - box.left - box.top) % 11); sum < last; sum += 11) {
      hatch.moveTo(sum - top, top);
      hatch.lineTo(sum - bottom, bottom);
    }
    ctx.clip(footprintPath(camera, footprint));
    stroke(ctx, hatch, colour, 1);
  });
}

/** A plan is pencilled in, and leaves the ground as it is. @param {Frame} frame @param {Mission} mission */
export function paintMission(frame, mission) {
  const [colour, at] = [sideColour(mission.side), frame.camera.toScreen(mission)];
  for (const footprint of mission.footprints ?? []) {
    paintHatching(frame, footprint, faded(PAPER, 0.4));
    paintFootprint(frame, footprint, colour, { dashed: true, tint: 0 });
  }
  cased(frame.ctx, crosshair(at, 7), colour, 1.4);
  fill(frame.ctx, disc(at, 1.5), colour);
}

/** @param {Scene} scene @param {Moment} moment */
function when({ sheet }, { turn, phase }) {
  const name = sheet?.phases.find(({ id }) => id === phase)?.name;
  return name ? `turn ${turn}, ${name}` : `turn ${turn}`;
}

/** @param {Scene} scene @param {Template} template @param {boolean} close Whether there is room to name the phase. */
export function templateWords(scene, { side, label, smoke, until, hidden }, close) {
  const name = label || (smoke ? "Smoke" : "");
  const owned = name.startsWith(sideName(side)) ? name : [sideName(side), name].filter(Boolean).join(" · ");
  const lifts = until && `lifts ${close ? when(scene, until) : `turn ${until.turn}`}`;
  return { text: owned || (lifts ? "Template" : ""), note: [hidden && "hidden", lifts].filter(Boolean).join(", ") };
}

/** @param {Scene} scene @param {Mission} mission @param {boolean} close */
export const missionWords = (scene, { name, stage = "lands", due }, close) => ({
  text: name,
  note: `${close ? when(scene, due) : `turn ${due.turn}`}: ${stage}`,
});
