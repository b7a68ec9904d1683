/** What shows while things are picked up and moved. */

import { periodOf } from "../figures/catalogue.js";
import { paintTerrain } from "../ground/terrain.js";
import { write } from "../labels/tags.js";
import { aroundStand, footprintPath, halfBox, inView, screenPath, standOf } from "../outlines.js";
import { aside, cased, disc, fill, stroke } from "../paint.js";
import { faded, INK, PAPER, TONES } from "../palette.js";
import { paintMarker } from "../pieces/markers.js";
import { paintTemplate } from "../pieces/templates.js";
import { baseReach, radians, terrainOutline } from "../shapes.js";

/** @import { Frame, ItemOf } from "../types.js" */

const PING_MS = 2000;
const TURN = "M4.5 0A4.5 4.5 0 1 1 2.5-3.8L4.5-2M4.8-5.2V-1.8H1.4";
/** @type {Record<string, Path2D>} */
const GRIPS = {
  add: new Path2D("M-3 0h6M0-3v6"),
  turn: new Path2D(TURN),
  wheel: new Path2D("M-2 5Q3 2 1-4M-2-2L1-5 4-2.5"),
  ahead: new Path2D("M0 5V-4M-4-1L0-5 4-1"),
  resize: new Path2D("M-4 4L4-4M0-4h4v4M0 4h-4v-4"),
};
const BURST = new Path2D("M0-10L2.5-4 8.5-6 5-.5 10 3.5 3.5 4 3 10-1 5-6.5 8.5-5 2-10-1.5-4-3.5z");

/** @param {Frame} frame @param {ItemOf<"selection">} item */
export function selection({ ctx, camera, scene }, { ids = [], stands = [], hover, tone = hover ? "plain" : "accent" }) {
  const [chosen, paths] = [[...stands], /** @type {Path2D[]} */ ([])];
  for (const id of ids) {
    const [stand, template, piece] = [scene.stands.get(id), scene.templates.get(id), scene.terrain.get(id)];
    const point = scene.markers.get(id) ?? scene.missions.get(id);
    if (stand && !stand.reserve && !stand.aboard) chosen.push(stand);
    if (template) paths.push(footprintPath(camera, template));
    if (piece) paths.push(screenPath(camera, terrainOutline(piece)));
    if (point) paths.push(disc(camera.toScreen(point), 17));
  }
  for (const stand of chosen) {
    if (inView(camera, stand, baseReach(stand.base))) paths.push(aroundStand(camera, stand, 2 / camera.scale));
  }
  // Wide strokes cost many times what hairlines do, which tells when a whole army is selected.
  for (const path of paths) {
    if (paths.length > 150) stroke(ctx, path, TONES[tone], 1 / camera.ratio);
    else cased(ctx, path, TONES[tone], hover ? 1.2 : 2);
    if (tone === "bad") fill(ctx, path, faded(TONES.bad, 0.35));
  }
}

/** @param {Frame} frame @param {ItemOf<"ghosts">} item */
export function ghosts(frame, { stands = [], templates = [], terrain = [], markers = [], alpha = 0.9 }) {
  const { ctx, camera, scene, sprites } = frame;
  ctx.globalAlpha *= alpha;
  camera.onTable(ctx);
  const view = {
    bounds: camera.visible(),
    scale: camera.scale,
    rotation: camera.rotation,
    mat: scene.setup?.table?.mat,
    period: terrain.length ? periodOf(scene.stands.values()) : undefined,
  };
  for (const piece of terrain) paintTerrain(ctx, piece, view);
  camera.onScreen(ctx);
  for (const template of templates) aside(ctx, () => paintTemplate(frame, template));
  for (const marker of markers) paintMarker(frame, marker);
  for (const stand of stands) if (inView(camera, stand, baseReach(stand.base))) sprites.draw(frame, stand);
}

/** @param {Frame} frame @param {ItemOf<"handle">} item */
export function handle({ ctx, camera }, { at, kind = "point", facing, active }) {
  const { x, y } = camera.toScreen(at);
  ctx.translate(x, y);
  if (facing !== undefined) ctx.rotate(radians(facing + camera.rotation));
  const knob = disc({ x: 0, y: 0 }, kind === "point" || kind === "add" ? 6 : 9);
  stroke(ctx, knob, "#0005", 4);
  fill(ctx, knob, active ? TONES.accent : kind === "point" ? PAPER : "#22272a");
  stroke(ctx, knob, kind === "point" ? INK : TONES.accent, 1.3);
  ctx.lineCap = "round";
  if (GRIPS[kind]) stroke(ctx, GRIPS[kind], active ? INK : PAPER, 1.5);
}

/** @param {Frame} frame @param {ItemOf<"box">} item */
export function box({ ctx, camera }, { from, to }) {
  const [a, b, path] = [camera.toScreen(from), camera.toScreen(to), new Path2D()];
  path.rect(a.x, a.y, b.x - a.x, b.y - a.y);
  fill(ctx, path, faded(TONES.accent, 0.12));
  cased(ctx, path, TONES.accent, 1, [5, 3]);
}

/** @param {Frame} frame @param {Omit<ItemOf<"contact">, "type">} item */
export function contact(frame, { at, stand, label }) {
  const { ctx, camera } = frame;
  const [caught, { x, y }] = [standOf(frame, stand), camera.toScreen(at)];
  const there = caught && { ...caught, x: at.x, y: at.y, facing: at.facing ?? caught.facing };
  if (there) {
    fill(ctx, aroundStand(camera, there), faded(TONES.warn, 0.3));
    cased(ctx, aroundStand(camera, there), TONES.warn, 1.5, [4, 3]);
  }
  aside(ctx, () => {
    ctx.transform(0.75, 0, 0, 0.75, x, y);
    stroke(ctx, BURST, INK, 3);
    fill(ctx, BURST, TONES.warn);
  });
  write(frame, label, { x, y: y - (there ? halfBox(camera, there).y : 8) - 12 }, { colour: TONES.warn, size: 11 });
}

/** @type {WeakMap<object, number>} */
const pinged = new WeakMap();

/** Whether it wants another frame. @param {Frame} frame @param {ItemOf<"ping">} item */
export function ping(frame, item) {
  const { ctx, camera, now, still } = frame;
  if (!pinged.has(item)) pinged.set(item, now);
  const age = (now - (pinged.get(item) ?? now)) / PING_MS;
  if (age >= 1) return false;
  const [at, colour] = [camera.toScreen(item.at), TONES[item.tone ?? "accent"]];
  for (const lag of [0, 0.33, 0.66]) {
    const spread = ((still ? 0.2 : age * 2) + lag) % 1;
    aside(ctx, () => cased(ctx, disc(at, 6 + spread * 38), colour, 2.5), (1 - spread) * Math.min(1, (1 - age) * 4));
  }
  fill(ctx, disc(at, 4), colour);
  write(frame, item.label, { x: at.x, y: at.y - 26 }, { colour });
  return true;
}
