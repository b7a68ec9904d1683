/** Panning a crowded table: the picture is slid along, and only the strips that come into view are drawn. */

import { aside } from "./paint.js";
import { boundsMeet } from "./shapes.js";

/** @import { Frame, Pixel, Point } from "./types.js" */

/** @param {Frame} frame @param {Pixel} by Whole device pixels.
 * @param {(shows: (point: Point, reach: number) => boolean) => void} paint Clipped to each new strip in turn. */
export function scroll({ pen, camera }, by, paint) {
  const { width, height } = pen.canvas;
  const strips = [
    { left: by.x > 0 ? 0 : width + by.x, right: by.x > 0 ? by.x : width, top: 0, bottom: height },
    { top: by.y > 0 ? 0 : height + by.y, bottom: by.y > 0 ? by.y : height, left: 0, right: width },
  ];
  pen.resetTransform();
  pen.drawImage(pen.canvas, by.x, by.y);
  for (const strip of strips.filter(({ left, top, right, bottom }) => left < right && top < bottom)) {
    aside(pen, () => {
      pen.beginPath();
      pen.rect(strip.left, strip.top, strip.right - strip.left, strip.bottom - strip.top);
      pen.clip();
      paint((point, reach) => {
        const at = camera.toScreen(point);
        const [x, y, out] = [at.x * camera.ratio, at.y * camera.ratio, (reach * camera.scale + 5) * camera.ratio];
        return boundsMeet(strip, { left: x - out, top: y - out, right: x + out, bottom: y + out });
      });
    });
  }
}
