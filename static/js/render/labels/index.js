/** All the words on the table, placed so that they do not collide. */

import { called } from "../../core/sides.js";
import { terrainAndZones } from "../ground/goal-zones.js";
import { isTraced } from "../ground/terrain.js";
import { footprintsBox, halfBox, inView } from "../outlines.js";
import { sideColour } from "../palette.js";
import { markerColour, markersInView } from "../pieces/markers.js";
import { missionWords, templateWords } from "../pieces/templates.js";
import { baseReach, boundsMeet, boundsOf, clamp, inPlay, joined, middleOf, terrainOutline } from "../shapes.js";
import { stacked } from "./stacks.js";
import { layStates } from "./states.js";
import { Room, tagOf } from "./tags.js";

/** @import { Bounds, Frame, Pixel, Point, Stand, Template, Terrain } from "../types.js" */
/** @import { Look } from "./tags.js" */
/** @import { Seen } from "./states.js" */

/** Stands are named once an inch is this many pixels. */
const CLOSE = 46;
/** On a base narrower than this many pixels, a unit's numbered stand shows only its number, which leaves its figures in view. */
const ROOMY = 130;
/** On one narrower than this, even the number would hide the figure. */
const NUMBERED = 56;
/** On a small screen, fewer pixels an inch than these leave unnamed: units and markers, and then terrain. */
const [SPARSE_UNITS, SPARSE_TERRAIN] = [10, 15];

const ROOFED = new Set(["building", "bunker"]);

/** @param {Pixel} at @param {number} x @param {number} y @returns {Bounds} */
const boxAt = (at, x, y) => ({ left: at.x - x, top: at.y - y, right: at.x + x, bottom: at.y + y });

/** @param {Frame} frame @param {Room} room @param {string | undefined} text @param {Look} look
 * @param {Bounds} box What it names. @param {{above?: boolean, pushy?: boolean}} [how] */
function beside(frame, room, text, look, box, { above = false, pushy = false } = {}) {
  const { width, height, ratio } = frame.camera;
  if (!text || !boundsMeet(box, { left: 0, top: 0, right: width, bottom: height })) return;
  const [tag, middle] = [tagOf(text, ratio, look), middleOf(box)];
  const [across, down] = [tag.width / 2 + 4, tag.height / 2 + 4];
  const x = clamp(middle.x, across, width - across);
  const ends = [
    { x, y: box.bottom + down },
    { x, y: box.top - down },
  ];
  const sides = [
    { x: box.right + across, y: middle.y },
    { x: box.left - across, y: middle.y },
  ];
  if (above) ends.reverse();
  // Further out, for when tokens, wounds or grips are in the way.
  const further = [10, 28].flatMap((out) => ends.map((end) => ({ x, y: end.y + Math.sign(end.y - middle.y) * out })));
  const spots = [...ends, ...further.slice(0, 2), ...sides, ...further.slice(2)].filter(
    (spot) => spot.y >= down && spot.y <= height - down && spot.x >= across && spot.x <= width - across,
  );
  const spot = room.find(tag, pushy ? [...spots, { x, y: clamp(middle.y, down, height - down) }] : spots, pushy);
  if (spot) room.labels.push({ tag, at: spot });
}

/** @param {Frame} frame @param {Room} room @param {Seen[]} seen */
function layStandNames(frame, room, seen) {
  for (const { stand, at, half } of seen) {
    const { name = "", unit } = stand;
    if (name === unit) continue;
    const full = unit && name.startsWith(`${unit} `) ? name.slice(unit.length + 1) : name;
    const own = (unit && half.x * 2 < ROOMY && name.match(/ (\d+)$/)?.[1]) || full;
    if (/^\d+$/.test(own) && half.x * 2 < NUMBERED) continue;
    for (const most of own ? [170, Math.max(36, Math.floor(half.x / 4) * 8)] : []) {
      const tag = tagOf(own, frame.camera.ratio, { size: 10, most });
      const snug = tag.width <= Math.max(36, half.x * 2);
      const below = stand.counters?.wounds ? 19 : snug ? 0 : 9;
      const spot = room.find(tag, [{ x: at.x, y: at.y + half.y + below }], snug);
      if (!spot) continue;
      room.labels.push({ tag, at: spot });
      break;
    }
  }
}

/** A unit that has split up is named once for each body of stands.
 * @param {Frame} frame @param {Room} room @param {Seen[]} seen @param {boolean} close */
function layUnitNames(frame, room, seen, close) {
  /** @type {Map<string | undefined, {stand: Stand, box: Bounds}[]>} */
  const units = new Map();
  const noteOf = (/** @type {Stand} */ { id = "" }) => frame.unitNotes?.get(id) ?? "";
  const near = 3 * frame.camera.scale;
  for (const { stand, at, half } of seen) {
    if (close && !stand.unit && !noteOf(stand)) continue;
    const key = stand.unit ? `${stand.side} ${stand.unit}` : stand.id;
    const [bodies, own] = [units.get(key) ?? [], boxAt(at, half.x, half.y)];
    const box = bodies.find((body) => boundsMeet(body.box, boxAt(at, half.x + near, half.y + near)))?.box;
    if (box) Object.assign(box, joined(box, own));
    else units.set(key, [...bodies, { stand, box: own }]);
  }
  const bodies = [...units.values()].flat();
  const firsts = new Set([...units.values()].map(([first]) => first.stand));
  for (const { stand, box } of [
    ...bodies.filter((body) => body.stand.unit),
    ...bodies.filter((body) => !body.stand.unit),
  ]) {
    const behind = Math.cos((((stand.facing ?? 0) + frame.camera.rotation) * Math.PI) / 180) < -0.1;
    const note = firsts.has(stand) ? noteOf(stand) : "";
    const look = { side: stand.side, size: close ? 12 : 10, most: close ? 220 : 140, note };
    beside(frame, room, stand.unit ?? stand.name, look, box, { above: behind || close, pushy: Boolean(note) });
  }
}

/** @param {Frame} frame @param {Room} room @param {boolean} close */
function layFireNames(frame, room, close) {
  const [{ camera, scene }, first] = [frame, { above: true, pushy: true }];
  /** A mission that is firing has no place but its templates, which carry its label. */
  const missionOf = (/** @type {Template} */ { memory }) => {
    const mission = scene.missions.get(String(memory?.mission));
    return mission?.footprints?.length ? undefined : mission;
  };
  const templates = [...scene.templates.values()].map((template) => {
    const [{ text, note }, mission] = [templateWords(scene, template, close), missionOf(template)];
    return {
      text,
      note: mission && !note ? missionWords(scene, mission, close).note : note,
      side: template.side,
      box: footprintsBox(camera, [template]),
    };
  });
  const spoken = new Set([...scene.templates.values()].filter((it) => !it.until && !it.hidden).map(missionOf));
  const waiting = [...scene.missions.values()].filter((mission) => !spoken.has(mission));
  const missions = waiting.map(({ footprints, ...mission }) => ({
    ...missionWords(scene, mission, close),
    side: mission.side,
    box: footprints?.length ? footprintsBox(camera, footprints) : boxAt(camera.toScreen(mission), 10, 10),
  }));
  for (const { text, note, side, box } of stacked(templates)) {
    beside(frame, room, text, { side, size: 11, note, most: 260 }, box, first);
  }
  for (const { text, note, side, box } of stacked(missions)) {
    beside(frame, room, text, { side, colour: sideColour(side), size: 11, note, most: 200 }, box, first);
  }
}

/** @param {Terrain} piece @param {boolean} onMap */
function terrainName(piece, onMap) {
  if (piece.name) return piece.name;
  if (piece.kind === "zone" && piece.side) return called(piece.side).does("deploys here", "deploy here");
  return onMap && piece.outline.length > 2 && isTraced(piece) ? piece.kind : "";
}

/** @param {Frame} frame @param {Room} room @param {Terrain} zone @param {Bounds} box */
function layZoneName(frame, room, { name, side }, box) {
  const inset = Math.min(22, (box.bottom - box.top) / 2);
  const inner = { ...box, top: box.top + inset, bottom: box.bottom - inset };
  beside(frame, room, name, { colour: sideColour(side), size: 11, most: 260 }, inner, { above: true, pushy: true });
}

/** @param {Frame} frame @param {readonly Point[]} grips */
export function layLabels(frame, grips) {
  const { camera, scene } = frame;
  const stands = [...scene.stands.values()].filter((it) => inPlay(it) && inView(camera, it, baseReach(it.base)));
  const [room, close] = [new Room(camera), camera.scale >= CLOSE];
  const seen = stands.map((stand) => ({ stand, at: camera.toScreen(stand), half: halfBox(camera, stand) }));
  for (const { at, half } of seen) room.take(at, half.x * 2, half.y * 2, 1);
  const markers = markersInView(frame);
  for (const marker of markers) room.take(camera.toScreen(marker), 22, 22);
  for (const grip of grips) room.take(camera.toScreen(grip), 18, 18);
  layStates(frame, room, seen);
  layFireNames(frame, room, close);
  if (frame.sparse && camera.scale < SPARSE_UNITS) return room;
  for (const marker of markers) {
    const note = marker.kind === "last-seen" ? "last seen" : marker.hidden ? "hidden" : "";
    const look = { colour: markerColour(marker), size: 10, most: 160, note };
    beside(frame, room, marker.label, look, boxAt(camera.toScreen(marker), 11, 11), { pushy: true });
  }
  if (close) layStandNames(frame, room, seen);
  layUnitNames(frame, room, seen, close);
  for (const piece of terrainAndZones(scene)) {
    const name = terrainName(piece, Boolean(scene.setup?.table?.picture));
    if (!name || (frame.sparse && camera.scale < SPARSE_TERRAIN && piece.kind !== "goal")) continue;
    const box = boundsOf(terrainOutline(piece).map((point) => camera.toScreen(point)));
    if (piece.kind === "goal") {
      layZoneName(frame, room, piece, box);
      continue;
    }
    const [tag, { x, y }] = [
      tagOf(name, camera.ratio, { size: close ? 12 : 10, most: 180, bare: true, italic: true }),
      middleOf(box),
    ];
    const [over, outside] = [
      [y, box.bottom - 6, box.top + 6],
      [box.bottom + 10, box.top - 9],
    ];
    // A name would hide most of a small piece, or the best of a roof.
    const hides = ROOFED.has(piece.kind) || box.bottom - box.top < tag.height * 2;
    const rows = piece.kind === "zone" ? [box.top + 11, box.bottom - 11] : hides ? [...outside, y] : over;
    const spot = room.find(
      tag,
      rows.map((row) => ({ x: piece.kind === "zone" ? box.left + tag.width / 2 + 6 : x, y: row })),
    );
    if (spot) room.labels.push({ tag, at: spot });
  }
  return room;
}
