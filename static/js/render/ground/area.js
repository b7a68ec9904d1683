/** A piece of terrain as its painter sees it: an area to fill, with repeatable ways to strew things over it. */

import { aside, chance, pathOf, remembered, seedOf, stroke } from "../paint.js";
import {
  between,
  boundsOf,
  distance,
  edgesOf,
  inside,
  lineWidthOf,
  localTo,
  placed,
  terrainOutline,
  toEdge,
} from "../shapes.js";
import { matOf } from "./mat.js";

/** @import { Context2D, Point, Terrain } from "../types.js" */
/** @import { View } from "./mat.js" */
/** @typedef {(which: number) => number} Roll The same number from 0 to 1 for the same `which`. */

/** The most things strewn over one piece, so that a vast one cannot stall the page. */
const MOST = 2500;

/** @param {Point} a @param {Point} b */
export const headingOf = (a, b) => (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;

/** @param {readonly Point[]} outline @param {number} most How far from a corner its rounding may start. */
function rounded(outline, most) {
  const path = new Path2D();
  for (const [at, corner] of outline.entries()) {
    const towards = (/** @type {Point} */ other) =>
      between(corner, other, Math.min(0.5, most / distance(corner, other)));
    const [from, to] = [towards(outline[(at || outline.length) - 1]), towards(outline[(at + 1) % outline.length])];
    if (at) path.lineTo(from.x, from.y);
    else path.moveTo(from.x, from.y);
    path.quadraticCurveTo(corner.x, corner.y, to.x, to.y);
  }
  path.closePath();
  return path;
}

/** What is strewn is laid out from the first edge, so it moves and turns with the piece. */
export const formOf = remembered((/** @type {Terrain} */ piece) => {
  const given = terrainOutline(piece);
  const anchor = { ...given[0], facing: headingOf(given[0], given[1]) };
  const [length, half] = [distance(given[0], given[1]), lineWidthOf(piece.kind) / 2];
  const strip = [
    { x: 0, y: -half },
    { x: length, y: -half },
    { x: length, y: half },
    { x: 0, y: half },
  ];
  const corners = given.length === 2 ? strip.map((corner) => placed(anchor, corner)) : given;
  const area = edgesOf(corners).reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0);
  const outline = area < 0 ? corners.toReversed() : corners;
  const edges = edgesOf(outline);
  const perimeter = edges.reduce((sum, [a, b]) => sum + distance(a, b), 0);
  const box = boundsOf(outline.map((corner) => localTo(anchor, corner)));
  const probes = Array.from({ length: 225 }, (_, at) => {
    const [across, down] = [((at % 15) + 0.5) / 15, (Math.floor(at / 15) + 0.5) / 15];
    return placed(anchor, {
      x: box.left + (box.right - box.left) * across,
      y: box.top + (box.bottom - box.top) * down,
    });
  });
  const depths = probes.map((probe) => (inside(outline, probe) ? toEdge(outline, probe) : 0));
  const depth = Math.max(...depths, Math.abs(area) / perimeter, 0.01);
  return {
    /** Clockwise. A line is widened into a strip. */
    outline,
    edges,
    /** All but the ends of a long strip. */
    sides: edges.filter(([a, b]) => distance(a, b) > depth * 2.3 || perimeter < depth * 11),
    ends: given.length === 2 ? given : null,
    anchor,
    box,
    perimeter,
    /** The point furthest from the edge, and how far that is. */
    heart: probes[depths.indexOf(Math.max(...depths))],
    depth,
    sharp: pathOf(outline),
    smooth: rounded(outline, Math.min(1.3, depth)),
    seed: seedOf(piece.id ?? ""),
  };
});

export class TerrainArea {
  /** @param {Context2D} ctx @param {Terrain} piece @param {View} view */
  constructor(ctx, piece, view) {
    this.ctx = ctx;
    this.piece = piece;
    this.view = view;
    this.form = formOf(piece);
    this.mat = matOf(view.mat);
    this.pixel = 1 / view.scale;
    /** The way shadows fall: down and to the right on the screen, or hills would look like pits from the far side. */
    this.shade = placed({ x: 0, y: 0, facing: -view.rotation }, { x: 0.6, y: 0.8 });
  }

  /** @param {Point} point @param {number} reach */
  #shows({ x, y }, reach) {
    const { left, top, right, bottom } = this.view.bounds;
    return x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
  }

  /** Points about `step` apart and at least `margin` inside the edge. @param {number} step @param {number} margin */
  strew(step, margin, jitter = 0.8) {
    const { box, anchor, outline, seed } = this.form;
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const gap = Math.max(step, Math.sqrt((width * height) / MOST), Math.max(width, height) / MOST);
    const [columns, rows] = [width, height].map((extent) => Math.max(1, Math.round(extent / gap - 1e-6)));
    /** @type {{at: Point, roll: Roll, gap: number}[]} */
    const found = [];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const roll = (/** @type {number} */ which) => chance(seed + which * 7919 + Math.round(step * 100), column, row);
        const x = box.left + ((column + 0.5 + (roll(-1) - 0.5) * jitter) * width) / columns;
        const at = placed(anchor, { x, y: box.top + ((row + 0.5 + (roll(-2) - 0.5) * jitter) * height) / rows });
        if (this.#shows(at, gap * 1.6) && inside(outline, at) && toEdge(outline, at) >= margin)
          found.push({ at, roll, gap });
      }
    }
    return found;
  }

  /** Poses about `step` apart along edges, with x along the edge and y into the piece.
   * @param {readonly [Point, Point][]} edges @param {number} step */
  line(edges, step) {
    const gap = Math.max(step, this.form.perimeter / MOST);
    return edges.flatMap(([a, b], edge) => {
      const [count, facing] = [Math.max(1, Math.round(distance(a, b) / gap - 1e-6)), headingOf(a, b)];
      return Array.from({ length: count }, (_, index) => ({
        at: { ...between(a, b, (index + 0.5) / count), facing },
        gap: distance(a, b) / count,
        roll: (/** @type {number} */ which) => chance(this.form.seed + which * 7919, edge, index),
      })).filter(({ at }) => this.#shows(at, gap * 2 + 2));
    });
  }

  /** Paints with an offset in the direction of the shadows. @param {number} inches @param {() => void} paint */
  cast(inches, paint) {
    aside(this.ctx, () => {
      this.ctx.translate(this.shade.x * inches, this.shade.y * inches);
      paint();
    });
  }

  /** @param {Path2D} path @param {() => void} paint */
  within(path, paint) {
    aside(this.ctx, () => {
      this.ctx.clip(path);
      paint();
    });
  }

  /** A soft band along a path, from a few strokes of a faint colour: a true blur is far slower.
   * @param {Path2D} path @param {string} colour @param {number} width */
  feather(path, colour, width) {
    for (const share of [1, 0.66, 0.33]) stroke(this.ctx, path, colour, width * share);
  }
}

/** Adds an oblong about a pose to a path. @param {Path2D} path @param {Point & {facing?: number}} pose
 * @param {number} length @param {number} width @param {number} [inward] */
export function slab(path, pose, length, width, inward = 0) {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  pathOf(
    corners.map(([x, y]) => placed(pose, { x: (x * length) / 2, y: inward + (y * width) / 2 })),
    true,
    path,
  );
}
