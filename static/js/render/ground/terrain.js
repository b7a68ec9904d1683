/** Terrain of every kind, drawn from its outline alone. The context draws in inches. */

import { aside, pathOf, remembered, stroke } from "../paint.js";
import { boundsMeet, boundsOf, hitsTerrain, terrainOutline } from "../shapes.js";
import { TerrainArea } from "./area.js";
import { building, crater, door, road, ruin, trench, wall, zone } from "./built.js";
import { bridge, ford } from "./crossings.js";
import { bunker, wire } from "./defences.js";
import { goal } from "./goal-zones.js";
import { field, hedge, hill, marsh, smoke, water, wood } from "./natural.js";
import { gangway, prefab, wreckage } from "./prefabs.js";

/** @import { Context2D, Point, Terrain } from "../types.js" */

/** From the bottom up, so that a road crosses a river and a wood crowns a hill. @type {Record<string, (area: TerrainArea) => void>} */
const PAINTERS = {
  hill,
  field,
  marsh,
  water,
  road: (area) => (area.view.deck ? gangway : road)(area),
  ford,
  crater,
  trench,
  bridge,
  zone,
  wire,
  ruin: (area) => (area.view.deck ? wreckage : ruin)(area),
  wood,
  hedge,
  wall,
  door,
  bunker,
  building: (area) => (area.view.period === "scifi" ? prefab : building)(area),
  goal,
  smoke,
};
const LAYERS = Object.keys(PAINTERS);

/** All that a piece's picture may touch, with its shadow and overhang. */
export const reachOf = remembered((/** @type {Terrain} */ piece) =>
  boundsOf(terrainOutline(piece), piece.outline.length === 2 ? 2.5 : 1.6),
);

const NOT_GROUND = new Set(["water", "ford", "building", "bunker"]);
const OVER_WATER = new Set(["road", "bridge"]);

/** A test of whether a point is on a roof or on open water, where nothing digs in or lies. @param {Iterable<Terrain>} terrain */
export function offTheGround(terrain) {
  const pieces = [...terrain].filter(({ kind }) => NOT_GROUND.has(kind) || OVER_WATER.has(kind));
  return (/** @type {Point} */ point) => {
    const spot = boundsOf([point]);
    const under = pieces.filter((piece) => boundsMeet(reachOf(piece), spot) && hitsTerrain(piece, point));
    return NOT_GROUND.has(inLayers(under).at(-1)?.kind ?? "");
  };
}

/** @param {Iterable<Terrain>} pieces */
export const inLayers = (pieces) => [...pieces].sort((a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind));

/** @param {Context2D} ctx @param {Terrain} piece @param {import("./mat.js").View} view */
export function paintTerrain(ctx, piece, view) {
  if (piece.outline.length < 2) return;
  aside(ctx, () => (PAINTERS[piece.kind] ?? zone)(new TerrainArea(ctx, piece, view)), piece.hidden ? 0.55 : 1);
}

/** What is locked to a map is taken to be in its picture already, and is only traced.
 * @param {Context2D} ctx @param {Terrain} piece @param {import("./mat.js").View} view */
export function paintOverMap(ctx, piece, view) {
  if (!isTraced(piece)) return paintTerrain(ctx, piece, view);
  const closed = piece.outline.length > 2;
  const line = pathOf(terrainOutline(piece), closed);
  ctx.lineCap = "butt";
  stroke(ctx, line, "#000a", 4 / view.scale);
  stroke(ctx, line, "#f1ead2", 1.6 / view.scale, closed ? [7 / view.scale, 4 / view.scale] : undefined);
}

/** Doors, smoke and zones show a state of play, which no picture can. @param {Terrain} piece */
export const isTraced = ({ locked = false, kind }) => locked && !/^(door|smoke|zone)$/.test(kind);
