/** The canvas: keeps the renderer showing the battle, and turns screen points into table points. */

import { battle } from "../core/battle.js";
import { phone } from "../core/phone.js";
import { find } from "../core/ui/dom.js";
import { lengthUnit } from "../core/units.js";
import { Renderer } from "../render/renderer.js";

/** @import { Item, Point } from "../render/types.js" */
/** @import { Command } from "../core/wire.js" */
/** @import { Pixel } from "./tool.js" */

const host = find("#stage");
const renderer = new Renderer(host, battle);
// With the usual margin, this keeps the near edge above the strip at the foot, even when that has three lines.
renderer.camera.foot = 50;
renderer.fit();
let drops = 0;
let unanswered = 0;

export const stage = {
  host,
  renderer,

  /** @param {string} key @param {Item[]} items */
  show: (key, items) => renderer.setOverlay(key, items),

  /** @param {Pixel} pixel @returns {Point} */
  pointAt: ({ left, top }) => renderer.toTable({ x: left, y: top }),

  /** @param {Point} point @returns {Pixel} */
  pixelOf(point) {
    const { x, y } = renderer.toScreen(point);
    return { left: x, top: y };
  },

  /** Where a table point is in the window. @param {Point} point */
  toScreen(point) {
    const [pixel, box] = [stage.pixelOf(point), host.getBoundingClientRect()];
    return { x: box.left + pixel.left, y: box.top + pixel.top };
  },

  /** @returns {Pixel} */
  middle: () => ({ left: host.clientWidth / 2, top: host.clientHeight / 2 }),

  /** How many inches so many pixels cover at this zoom. @param {number} pixels */
  inches: (pixels) => pixels / renderer.scale,

  /** @param {Pixel} pixel @param {number} factor */
  zoom: ({ left, top }, factor) => renderer.zoomAt({ x: left, y: top }, factor),

  /** Pans to a point unless it is well in view. A phone shows so little that it must also fit the others in.
   * @param {Point} point @param {Point[]} others */
  reveal(point, others = []) {
    if (phone.matches) return renderer.bringIntoView([point, ...others]);
    const [{ left, top }, middle] = [stage.pixelOf(point), stage.middle()];
    if (Math.max(Math.abs(left / middle.left - 1), Math.abs(top / middle.top - 1)) > 0.95) renderer.centreOn(point);
  },

  /** The bearing that points up the screen. */
  get up() {
    return (360 - renderer.rotation) % 360;
  },

  /** Whether something that this player let go of still waits for the server. */
  get settling() {
    return unanswered > 0;
  },

  /**
   * Sends a command, and until it is answered shows the things where they were let go, so that they never jump back.
   * @param {Command} command
   * @param {Item[]} items
   */
  async settle(command, items) {
    const key = `drop-${drops++}`;
    stage.show(
      key,
      items.filter(({ type }) => type === "ghosts" || type === "lifted"),
    );
    unanswered++;
    try {
      return await battle.send(command);
    } finally {
      unanswered--;
      stage.show(key, []);
    }
  },
};

function useUnits() {
  renderer.units = lengthUnit();
  renderer.invalidate();
}

useUnits();
document.body.addEventListener("units-changed", useUnits);
battle.on("change", () => renderer.invalidate());
battle.on("events", ({ events, before, live }) => {
  if (live && !document.hidden)
    renderer.tell(events, before, { dragged: stage.settling && events[0].by === battle.seat });
});
