/** Drawing only a part of a crowded table. */

import { aside } from "./paint.js";
import { boundsMeet } from "./shapes.js";

/** @import { Bounds, Frame, Pixel, Point } from "./types.js" */
/** @typedef {(point: Point, reach: number) => boolean} Shows */
/** @typedef {(shows: Shows) => void} Paint */

/** A stand's shadow, nose and weapon lie within this many pixels of its base. */
export const FRINGE = 8;

/** @param {Frame} frame @param {Bounds} part Whole device pixels. @param {Paint} paint Clipped to it. */
export function repaint({ ctx, camera }, part, paint) {
  if (part.left >= part.right || part.top >= part.bottom) return;
  aside(ctx, () => {
    ctx.resetTransform();
    ctx.beginPath();
    ctx.rect(part.left, part.top, part.right - part.left, part.bottom - part.top);
    ctx.clip();
    paint((point, reach) => {
      const at = camera.toScreen(point);
      const [x, y, out] = [at.x * camera.ratio, at.y * camera.ratio, (reach * camera.scale + FRINGE) * camera.ratio];
      return boundsMeet(part, { left: x - out, top: y - out, right: x + out, bottom: y + out });
    });
  });
}

/** Slides the picture along, and draws the strips that come into view.
 * @param {Frame} frame @param {Pixel} by Whole device pixels. @param {Paint} paint */
export function scroll(frame, by, paint) {
  const { ctx } = frame;
  const { width, height } = ctx.canvas;
  const strips = [
    { left: by.x > 0 ? 0 : width + by.x, right: by.x > 0 ? by.x : width, top: 0, bottom: height },
    { top: by.y > 0 ? 0 : height + by.y, bottom: by.y > 0 ? by.y : height, left: 0, right: width },
  ];
  ctx.resetTransform();
  ctx.drawImage(ctx.canvas, by.x, by.y);
  for (const strip of strips) repaint(frame, strip, paint);
}
