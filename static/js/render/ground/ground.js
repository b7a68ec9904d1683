/** The mat and the terrain, kept as tiles so that panning only copies pixels. */

import { periodOf } from "../figures/catalogue.js";
import { aside, blank } from "../paint.js";
import { boundsMeet, boundsOf, placed, radians } from "../shapes.js";
import { craterReach, paintCraters } from "./craters.js";
import { terrainAndZones } from "./goal-zones.js";
import { edgeWidth, paintEdge, paintMat, ROOM_COLOUR } from "./mat.js";
import { isContainer } from "./prefabs.js";
import { inLayers, paintOverMap, paintTerrain, reachOf } from "./terrain.js";

/** @import { Bounds, Frame, Context2D, Crater, Terrain } from "../types.js" */
/** @typedef {{scale: number, ratio: number, rotation: number, tiles: Map<string, Tile>}} Sheet Tiles of one zoom. */
/** @typedef {{image: HTMLCanvasElement, column: number, row: number, bounds: Bounds, stale?: boolean}} Tile */

const TILE = 256;
const MOST_TILES = 400;
/** Milliseconds of a frame that may go on new tiles. The rest wait, with a coarser picture in their place. */
const BUDGET = 4;

/** Those that are in one list and not the other. @param {readonly Crater[]} a @param {readonly Crater[]} b */
function differing(a, b) {
  const [inA, inB] = [new Set(a), new Set(b)];
  return [...a.filter((it) => !inB.has(it)), ...b.filter((it) => !inA.has(it))];
}

export class Ground {
  /** @type {Sheet | null} */
  #sheet = null;
  /** The zoom before, which stands in for tiles not yet painted. @type {Sheet | null} */
  #former = null;
  /** The whole table in a few tiles, the stand-in of last resort. @type {Sheet | null} */
  #coarse = null;
  /** @type {Terrain[]} */
  #terrain = [];
  /** @type {ReadonlySet<string | undefined>} */
  #lifted = new Set();
  #look = "";
  /** @type {string | undefined} */
  #period;
  #deck = false;
  /** @type {readonly Crater[]} */
  #craters = [];

  /** Marks the tiles that a change of terrain, craters or mat has spoilt, and says whether there are any.
   * @param {Frame} frame @param {ReadonlySet<string | undefined>} lifted @param {readonly Crater[]} craters */
  review({ scene, camera, sprites, units }, lifted, craters) {
    const { mat, picture } = scene.setup?.table ?? {};
    this.#period = periodOf(scene.stands.values());
    this.#deck = mat === "urban" && this.#period === "scifi" && [...scene.terrain.values()].some(isContainer);
    const look = [
      camera.table.width,
      camera.table.depth,
      mat,
      this.#period,
      this.#deck,
      sprites.picture(picture) && picture,
      units,
      camera.rotation,
    ].join();
    const relaid = look !== this.#look;
    if (relaid) this.#sheet = this.#former = this.#coarse = null;
    const [was, now] = [new Set(this.#terrain), new Set(terrainAndZones(scene))];
    const changed = [...new Set([...was, ...now])].filter(
      (piece) => was.has(piece) !== now.has(piece) || lifted.has(piece.id) !== this.#lifted.has(piece.id),
    );
    this.#look = look;
    this.#lifted = lifted;
    const spoilt = [...changed.map(reachOf), ...differing(this.#craters, craters).map(craterReach)];
    this.#craters = craters;
    if (!spoilt.length) return relaid;
    this.#terrain = inLayers(now);
    for (const tile of [this.#sheet, this.#coarse].flatMap((sheet) => [...(sheet?.tiles.values() ?? [])])) {
      tile.stale ||= spoilt.some((bounds) => boundsMeet(bounds, tile.bounds));
    }
    return true;
  }

  /** Whether it is all sharp and up to date. @param {Frame} frame @param {boolean} zooming */
  draw(frame, zooming) {
    const { ctx, camera } = frame;
    const { scale, ratio, rotation, origin } = camera;
    const first = !this.#sheet;
    if (!this.#sheet || (!zooming && (this.#sheet.scale !== scale || this.#sheet.ratio !== ratio))) {
      this.#former = this.#sheet;
      this.#sheet = { scale, ratio, rotation, tiles: new Map() };
    }
    const sheet = this.#sheet;
    if (sheet.scale !== scale || sheet.ratio !== ratio) {
      this.#standIn(frame, sheet);
      return false;
    }
    const deadline = first ? Infinity : performance.now() + BUDGET;
    const window = {
      left: -origin.x,
      top: -origin.y,
      right: ctx.canvas.width - origin.x,
      bottom: ctx.canvas.height - origin.y,
    };
    const { tiles, missing, stale } = this.#gather(frame, sheet, window, deadline);
    if (missing) this.#standIn(frame, this.#former);
    ctx.resetTransform();
    for (const { image, column, row } of tiles) ctx.drawImage(image, origin.x + column * TILE, origin.y + row * TILE);
    if (first) this.#coarseSheet(frame);
    if (sheet.tiles.size > Math.max(MOST_TILES, tiles.length * 2)) {
      sheet.tiles = new Map(tiles.map((tile) => [`${tile.column} ${tile.row}`, tile]));
    }
    return !missing && !stale;
  }

  /** The tiles that cover a box of a sheet's pixels, painting what time allows.
   * @param {Frame} frame @param {Sheet} sheet @param {Bounds} box @param {number} deadline */
  #gather(frame, sheet, box, deadline) {
    const found = { tiles: /** @type {Tile[]} */ ([]), missing: false, stale: false };
    for (let row = Math.floor(box.top / TILE); row * TILE < box.bottom; row++) {
      for (let column = Math.floor(box.left / TILE); column * TILE < box.right; column++) {
        let tile = sheet.tiles.get(`${column} ${row}`);
        if ((!tile || tile.stale) && performance.now() < deadline) {
          tile = this.#paint(frame, sheet, column, row);
          sheet.tiles.set(`${column} ${row}`, tile);
        }
        if (tile) found.tiles.push(tile);
        found.missing ||= !tile;
        found.stale ||= Boolean(tile?.stale);
      }
    }
    return found;
  }

  /** @param {Frame} frame */
  #coarseSheet(frame) {
    const { table, rotation } = frame.camera;
    this.#coarse ??= { scale: 700 / Math.max(table.width, table.depth), ratio: 1, rotation, tiles: new Map() };
    const { scale } = this.#coarse;
    const corners = [0, table.width].flatMap((x) => [0, table.depth].map((y) => ({ x: x * scale, y: y * scale })));
    const box = boundsOf(
      corners.map((corner) => placed({ x: 0, y: 0, facing: rotation }, corner)),
      24,
    );
    this.#gather(frame, this.#coarse, box, Infinity);
    return this.#coarse;
  }

  /** @param {Frame} frame @param {Sheet | null} finer */
  #standIn(frame, finer) {
    const { ctx, camera } = frame;
    const visible = camera.visible();
    ctx.resetTransform();
    ctx.fillStyle = ROOM_COLOUR;
    ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    ctx.imageSmoothingEnabled = false;
    for (const sheet of finer ? [this.#coarseSheet(frame), finer] : [this.#coarseSheet(frame)]) {
      const size = (TILE * camera.scale * camera.ratio) / (sheet.scale * sheet.ratio);
      for (const { image, column, row, bounds } of sheet.tiles.values()) {
        if (!boundsMeet(bounds, visible)) continue;
        const [left, top] = [Math.round(column * size), Math.round(row * size)];
        const [width, height] = [Math.round((column + 1) * size) - left, Math.round((row + 1) * size) - top];
        ctx.drawImage(image, camera.origin.x + left, camera.origin.y + top, width, height);
      }
    }
    ctx.imageSmoothingEnabled = true;
  }

  /** @param {Frame} frame @param {Sheet} sheet @param {number} column @param {number} row @returns {Tile} */
  #paint({ scene, camera: { table }, sprites, units }, { scale, ratio, rotation }, column, row) {
    const [ctx, density] = [blank(TILE, TILE, true), scale * ratio];
    const corners = [column, column + 1].flatMap((x) =>
      [row, row + 1].map((y) =>
        placed({ x: 0, y: 0, facing: -rotation }, { x: (x * TILE) / density, y: (y * TILE) / density }),
      ),
    );
    const view = {
      bounds: boundsOf(corners),
      scale,
      rotation,
      mat: scene.setup?.table?.mat,
      period: this.#period,
      deck: this.#deck,
    };
    ctx.fillStyle = ROOM_COLOUR;
    ctx.fillRect(0, 0, TILE, TILE);
    ctx.setTransform(density, 0, 0, density, -column * TILE, -row * TILE);
    ctx.rotate(radians(rotation));
    if (
      boundsMeet(
        view.bounds,
        boundsOf(
          [
            { x: 0, y: 0 },
            { x: table.width, y: table.depth },
          ],
          edgeWidth(scale) * 2,
        ),
      )
    ) {
      const picture = sprites.picture(scene.setup?.table?.picture);
      const paint = picture ? paintOverMap : paintTerrain;
      paintMat(ctx, view, table, picture);
      aside(ctx, () => {
        ctx.beginPath();
        ctx.rect(-0.1, -0.1, table.width + 0.2, table.depth + 0.2);
        ctx.clip();
        for (const piece of this.#terrain) {
          if (!boundsMeet(reachOf(piece), view.bounds)) continue;
          aside(ctx, () => paint(ctx, piece, view), this.#lifted.has(piece.id) ? 0.25 : 1);
        }
        paintCraters(ctx, this.#craters, this.#terrain, view, density);
      });
      paintEdge(ctx, view, table, units);
    }
    rasterise(ctx);
    return { image: ctx.canvas, column, row, bounds: view.bounds };
  }
}

const sink = blank(1, 1);

/** A canvas only records strokes until it is used. Using it now makes the time spent count against the budget.
 * @param {Context2D} ctx */
function rasterise(ctx) {
  sink.drawImage(ctx.canvas, 0, 0);
  sink.clearRect(0, 0, 1, 1);
}
