import { fill, pathOf, remembered } from "../paint.js";
import { boundsOf, terrainOutline } from "../shapes.js";
/** @import { Pen, Terrain } from "../types.js" */
export const reachOf = remembered((/** @type {Terrain} */ piece) => boundsOf(terrainOutline(piece), 2.5));
/** @param {Iterable<Terrain>} pieces */
export const inLayers = (pieces) => [...pieces];
/** @param {Pen} pen @param {Terrain} piece @param {object} _view */
export const paintTerrain = (pen, piece, _view) => fill(pen, pathOf(terrainOutline(piece)), "#0004");
