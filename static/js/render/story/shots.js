/** A shot: aim mark, scatter arrow, burst, casualties. */

import { lengthText, resultText, write } from "../labels/tags.js";
import { aroundStand, screenPath } from "../outlines.js";
import { coverage } from "../overlays/aiming.js";
import { arrowhead, aside, cased, crosshair, fill, pathOf } from "../paint.js";
import { faded, PAPER, sideColour, TONES } from "../palette.js";
import { statusColour } from "../pieces/badges.js";
import { paintFootprint, paintTemplate } from "../pieces/templates.js";
import { baseReach, between, clamp, distance, pointOf } from "../shapes.js";
import { blast, burstOf, shell, tracers } from "./flashes.js";
import { eased } from "./moves.js";

/** @import { Point } from "../types.js" */
/** @import { Events, Told } from "./events.js" */
/** @import { Timeline } from "./timeline.js" */

/** The shot that was last aimed in each story. @type {WeakMap<Timeline, Events["shot_aimed"]>} */
const aimed = new WeakMap();

/** The more there are of an event in one action, the less time each gets. @param {Timeline} timeline @param {Told} event */
const shareOf = (timeline, { type }) =>
  1 / Math.max(1, timeline.events.filter((other) => other.type === type).length ** 0.8);

/** @param {Timeline} timeline @param {Events["shot_aimed"] & Told} event */
export function shotAimed(timeline, event) {
  const [firer, target] = [timeline.thing("stands", event.firer), timeline.thing("stands", event.target)];
  const [colour, share] = [sideColour(event.side), shareOf(timeline, event)];
  const lands = timeline.following(event).some(({ type }) => type === "shot_landed");
  const named = !aimed.has(timeline);
  aimed.set(timeline, event);
  timeline.focus ??= event;
  timeline.keep(timeline.now, (frame, _, age) => {
    const [at, closing] = [frame.camera.toScreen(event), 1 - eased(Math.min(1, age / 300))];
    if (firer)
      aside(frame.ctx, () => cased(frame.ctx, screenPath(frame.camera, [firer, event]), colour, 1, [3, 6]), 0.7);
    aside(frame.ctx, () => cased(frame.ctx, crosshair(at, 10 + closing * 26), colour, 2), 1 - closing);
    if (named && age < 1100) write(frame, event.name, { x: at.x, y: at.y + 30 }, { side: event.side });
  });
  timeline.now += 350 * share;
  if (!firer || !target || lands) return;
  timeline.play(timeline.now, 650, (frame, done) => tracers(frame, firer, target, done));
  timeline.now += 450 * share;
}

/** @param {Timeline} timeline @param {Point} aim @param {Point & {distance: number}} end @param {number} length */
function scatter(timeline, aim, end, length, labelled = true) {
  timeline.keep(timeline.now, (frame, _, age) => {
    const [from, to] = [frame.camera.toScreen(aim), frame.camera.toScreen(end)];
    const tip = between(from, to, eased(Math.min(1, age / length)));
    cased(frame.ctx, pathOf([from, tip], false), PAPER, 2.2);
    if (distance(from, tip) > 3) arrowhead(frame.ctx, from, tip, PAPER, 13);
    if (!labelled) return;
    const [middle, span] = [between(from, to, 0.5), distance(from, to) || 1];
    const side = (to.x > from.x ? 1 : -1) / span;
    const at = { x: middle.x + (to.y - from.y) * side * 30, y: middle.y - (to.x - from.x) * side * 22 };
    write(frame, lengthText(end.distance, frame.units), at, { solid: true, size: 13 });
  });
}

/** @param {Timeline} timeline @param {Events["shot_landed"] & Told} event */
export function shotLanded(timeline, event) {
  const [aim, share, colour] = [pointOf(event.aim), shareOf(timeline, event), sideColour(event.side)];
  const [firer, strayed] = [timeline.thing("stands", aimed.get(timeline)?.firer), distance(aim, event) > 0.01];
  const laid = timeline.following(event).flatMap(({ changes }) => Object.values(changes?.templates ?? {}));
  const smoke = laid.length > 0 && laid.every((template) => template?.smoke);
  const flight = 480;
  timeline.focus ??= aim;
  if (strayed) scatter(timeline, aim, event, flight, share > 0.3);
  timeline.play(timeline.now, flight, (frame, done) => {
    const left = 1 - eased(done);
    for (const footprint of event.footprints) {
      const at = { x: footprint.x + (aim.x - event.x) * left, y: footprint.y + (aim.y - event.y) * left };
      paintFootprint(frame, { ...footprint, ...at }, colour, { dashed: true, tint: 0.12 });
    }
    shell(frame, firer, event, done);
  });
  const lands = timeline.now + flight;
  timeline.keep(
    lands,
    (frame) => {
      if (!laid.length)
        for (const footprint of event.footprints) paintFootprint(frame, footprint, colour, { tint: 0.14 });
      coverage(frame, event);
    },
    0,
  );
  const footprints = event.footprints.length ? event.footprints : [{ ...event, shape: { diameter: 1.5 } }];
  for (const [at, footprint] of footprints.entries()) {
    timeline.play(
      lands + (at / footprints.length) * 300,
      1000,
      burstOf(footprint, smoke, Math.ceil((10 * share) / footprints.length)),
    );
  }
  for (const { stand } of event.covered) timeline.ready.set(stand, Math.max(timeline.readyAt(stand), lands + 600));
  timeline.now += flight * (share === 1 ? 1.3 : share);
  timeline.ready.set("", lands + 150);
}

/** @param {Timeline} timeline @param {Events["template_scattered"] & Told} event */
export function templateScattered(timeline, event) {
  const [template, aim, length] = [timeline.thing("templates", event.template), pointOf(event.aim), 550];
  if (!template) return;
  timeline.focus ??= aim;
  timeline.keep(0, (frame) => cased(frame.ctx, crosshair(frame.camera.toScreen(aim), 9), sideColour(template.side), 2));
  if (distance(aim, event) > 0.01) scatter(timeline, aim, event, length);
  timeline.cue("templates", event.template, template, timeline.now, true);
  timeline.play(timeline.now, length, (frame, done) =>
    paintTemplate(frame, { ...template, ...between(aim, event, eased(done)) }),
  );
  timeline.now += length;
  timeline.keep(timeline.now, (frame) => coverage(frame, { covered: event.covered ?? [] }), 0);
}

/** @param {Timeline} timeline @param {Events["template_lifted"]} event */
export function templateLifted(timeline, event) {
  const template = timeline.thing("templates", event.template);
  if (!template) return;
  timeline.play(
    timeline.now,
    800,
    (frame, done) => aside(frame.ctx, () => paintTemplate(frame, template), 1 - done),
    0,
  );
  timeline.results.push({ at: timeline.now, where: template, text: "lifted", removed: false });
}

/** @param {Timeline} timeline @param {Events["stand_affected"]} event */
export function standAffected(timeline, { stand: id, removed, status, counters, text = "" }) {
  const [stand, at] = [timeline.thing("stands", id), timeline.readyAt(id)];
  if (!stand) return;
  timeline.cue("stands", id, { ...stand, removed, status, counters }, at);
  if (stand.reserve || stand.aboard) return;
  const falls = removed && !stand.removed;
  const colour = falls ? TONES.bad : statusColour(text);
  timeline.play(at, falls ? 750 : 450, (frame, done) => {
    const { ctx, camera } = frame;
    if (falls) aside(ctx, () => frame.sprites.draw(frame, stand), 1 - done * 1.5);
    fill(ctx, aroundStand(camera, stand), faded(colour, 0.7 * (1 - done)));
    if (falls)
      blast(
        frame,
        camera.toScreen(stand),
        clamp(baseReach(stand.base) * camera.scale * 1.2, 8, 60),
        done,
        Math.round(stand.x * 50),
      );
  });
  if (text || falls) timeline.results.push({ at, where: stand, text: resultText(text || "removed"), removed: falls });
  timeline.ready.set(id, at + 220);
}
