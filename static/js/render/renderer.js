/** Draws a scene on three canvases: the table, which is redrawn only when it or the camera changes, the smoke of
 * barrages, and the overlay. */

import { phone } from "../core/phone.js";
import { naming } from "../core/sides.js";
import { Camera } from "./camera.js";
import { closeScale, placesOf } from "./close-up.js";
import { FireLayer } from "./fire/layer.js";
import { cratersAt, reusing } from "./ground/craters.js";
import { Ground } from "./ground/ground.js";
import { stamp } from "./labels/tags.js";
import { difference, layOut } from "./layout.js";
import { paintOverlays } from "./overlays/index.js";
import { blank } from "./paint.js";
import { paintPieces } from "./pieces/index.js";
import { Sprites } from "./pieces/sprites.js";
import { repaint, scroll } from "./repaint.js";
import { boundsOf } from "./shapes.js";
import { StoryPlayer } from "./story/player.js";

/** @import { Before, Bounds, Crater, Frame, Item, Context2D, Pixel, Point, Scene } from "./types.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Shows } from "./repaint.js" */
/** @import { Label } from "./labels/tags.js" */

/** A zoom is over when the scale has not changed for this many milliseconds. */
const ZOOM_REST = 120;
/** With more stands than this, only what has changed is redrawn. A pan then slides the picture along, and it is drawn
 * afresh after PAN_REST milliseconds. */
const CROWD = 250;
const PAN_REST = 400;

/** Dispatches `camera` when the view moves, and `told` when a story ends. */
export class Renderer extends EventTarget {
  camera = new Camera();
  /** How fast stories are told: 2 is twice as fast. */
  speed = 1;
  /** Whether the view goes to each action that is told. */
  follows = false;
  #table = blank(1, 1, true);
  #overlay = blank(1, 1);
  #fire = new FireLayer();
  #ground = new Ground();
  /** @type {readonly Crater[]} */
  #craters = [];
  #storyPlayer = new StoryPlayer(() => this.dispatchEvent(new Event("told")));
  #sprites = new Sprites(
    () => this.scene,
    () => this.#drawAfresh(),
  );
  /** @type {{matches: boolean}} */
  #still = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {number | undefined} */
  #ratio;
  /** @type {Map<string, readonly Item[]>} */
  #items = new Map();
  /** @type {Set<string | undefined>} */
  #lifted = new Set();
  /** @type {readonly Point[]} */
  #grips = [];
  #units = "in";
  /** @type {ReadonlyMap<string, string>} */
  #unitNotes = new Map();
  /** @type {Readonly<Record<string, number>>} */
  #fullWounds = {};
  #due = { scene: true, table: true, frame: false };
  #zoomedAt = -Infinity;
  #overlaid = false;
  /** The camera as the table was last drawn, or null if that picture will not do for sliding. A picture that is
   * rough has no layout.
   * @type {{origin: Pixel, scale: number, layout: Layout | null} | null} */
  #drawn = null;
  #rest = 0;

  /** @param {HTMLElement} host @param {Scene} scene
   * @param {number} [ratio] For drawing into a file, which takes neither its sharpness nor its motion from this screen. */
  constructor(host, scene, ratio) {
    super();
    this.#ratio = ratio;
    if (ratio) this.#still = { matches: false };
    this.host = host;
    this.scene = scene;
    if (getComputedStyle(host).position === "static") host.style.position = "relative";
    for (const { canvas } of this.#layers) {
      Object.assign(canvas.style, { position: "absolute", left: "0", top: "0", pointerEvents: "none" });
    }
    host.prepend(...this.#layers.map(({ canvas }) => canvas));
    new ResizeObserver(() => this.#measure() && this.#draw(performance.now())).observe(host);
    naming.addEventListener("change", () => {
      this.#ground = new Ground();
      this.#sprites.forget();
      this.#drawAfresh();
    });
    window.addEventListener("resize", () => this.#measure());
    document.addEventListener("visibilitychange", () => this.skip());
    this.#measure();
  }

  get #layers() {
    return [this.#table, this.#fire.ctx, this.#overlay];
  }

  /** CSS pixels an inch. */
  get scale() {
    return this.camera.scale;
  }

  get rotation() {
    return this.camera.rotation;
  }

  set rotation(degrees) {
    this.camera.rotation = ((degrees % 360) + 360) % 360;
    this.#reframe();
    this.#drawAfresh();
  }

  /** `in` or `cm`. */
  get units() {
    return this.#units;
  }

  set units(units) {
    this.#units = units;
    this.#drawAfresh();
  }

  get telling() {
    return this.#storyPlayer.telling;
  }

  /** The table as it is shown, which lags the scene while a story is told. */
  get shown() {
    return this.#storyPlayer.shown(this.scene);
  }

  /** Whether the canvas is sharp, up to date and at rest. */
  get settled() {
    return !this.#due.frame && !this.#rest;
  }

  /** @param {Point} point */
  toScreen(point) {
    return this.camera.toScreen(point);
  }

  /** @param {Pixel} pixel */
  toTable(pixel) {
    return this.camera.toTable(pixel);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.camera.pan(dx, dy);
    this.#moved();
  }

  /** @param {Pixel} pixel @param {number} factor */
  zoomAt(pixel, factor) {
    this.camera.zoomAt(pixel, factor);
    this.#zoomedAt = performance.now();
    this.#moved();
  }

  /** @param {Bounds} [bounds] The whole table, unless given. */
  fit(bounds) {
    this.#measure();
    this.camera.fit(bounds);
    this.#moved();
  }

  /** @param {Point} point */
  centreOn(point) {
    this.camera.centreOn(point);
    this.#moved();
  }

  /** Shows these points, as nearly as it can at a size for fingers. @param {readonly Point[]} points */
  closeIn(points) {
    this.camera.closeIn(boundsOf(points, 1), closeScale(this.scene));
    this.#moved();
  }

  /** Closes in on these points unless all are in view. @param {readonly Point[]} points */
  bringIntoView(points) {
    if (!points.every((point) => this.camera.shows(point))) this.closeIn(points);
  }

  /** @param {ReadonlyMap<string, string>} notes Words to follow a unit's name, by the id of any of its stands. */
  showUnitNotes(notes) {
    if (JSON.stringify([...notes]) === JSON.stringify([...this.#unitNotes])) return;
    this.#unitNotes = notes;
    this.#drawAfresh();
  }

  /** @param {import("./figures/types.js").SymbolPainter | null} painter Null brings the figures back. */
  drawSymbols(painter) {
    this.#sprites.drawSymbols(painter);
    this.#drawAfresh();
  }

  /** @param {readonly Crater[]} craters Of the whole battle. Those of the scene's moment are drawn. */
  showCraters(craters) {
    this.#craters = reusing(this.#craters, craters);
    this.invalidate();
  }

  /** @param {Readonly<Record<string, number>>} wounds By a hurt stand's id, those that it began with. */
  showFullWounds(wounds) {
    this.#fullWounds = wounds;
    this.#drawAfresh();
  }

  /** @param {boolean} shown Whether to draw craters, wrecks and the fallen. */
  showScars(shown) {
    this.#sprites.scars = shown;
    this.#drawAfresh();
  }

  /** Takes on another's craters and wounds, and all that its player has chosen. @param {Renderer} other */
  drawLike(other) {
    this.showCraters(other.#craters);
    this.showFullWounds(other.#fullWounds);
    this.showScars(other.#sprites.scars);
    this.drawSymbols(other.#sprites.symbols);
    Object.assign(this, { units: other.units, rotation: other.rotation });
  }

  /** Call after the scene has changed. */
  invalidate() {
    const [{ width = 72, depth = 48 } = {}, { table }] = [this.scene.setup?.table, this.camera];
    if (width !== table.width || depth !== table.depth) this.fit();
    this.#due.scene = true;
    this.#storyPlayer.forget();
    this.#request(true);
  }

  /** Replaces the items under a key. @param {string} key @param {readonly Item[] | null} [items] */
  setOverlay(key, items) {
    if (items?.length) this.#items.set(key, items);
    else if (!this.#items.delete(key)) return;
    const all = [...this.#items.values()].flat();
    const lifted = new Set(all.flatMap((item) => (item.type === "lifted" ? [...item.ids] : [])));
    const grips = all.flatMap((item) => (item.type === "handle" ? [item.at] : []));
    // Words stay where they are during a drag.
    if (!lifted.size && JSON.stringify(grips) !== JSON.stringify(this.#grips)) {
      this.#grips = grips;
      this.#request(true);
    }
    if (lifted.size !== this.#lifted.size || [...lifted].some((id) => !this.#lifted.has(id))) {
      this.#lifted = lifted;
      if (lifted.size) this.skip();
      this.invalidate();
    }
    this.#request(false);
  }

  /** Tells an action whose changes the scene already holds. Resolves when it has been told or skipped.
   * @param {readonly {type?: string}[]} events @param {Before} [before]
   * @param {{dragged?: boolean}} [how] `dragged`: this player has just made the move by hand. */
  tell(events, before = {}, { dragged = false } = {}) {
    if (this.follows && !dragged) this.bringIntoView(placesOf(events, this.scene));
    const told = this.#storyPlayer.add(events, before, this.scene, { dragged, still: this.#still.matches });
    // A tab that is not shown gets no frames, so its stories would pile up.
    if (document.hidden) this.#storyPlayer.skip();
    this.invalidate();
    return told;
  }

  /** Resolves when the dice now rolling have fallen. Whatever would tell their result waits for this. */
  outcomeShown() {
    return this.#storyPlayer.outcomeShown();
  }

  skip() {
    if (!this.telling) return;
    this.#storyPlayer.skip();
    this.invalidate();
  }

  /** Follows the size of the host and of the table. Whether either has changed. */
  #measure() {
    const { camera, host } = this;
    const { width = 72, depth = 48 } = this.scene.setup?.table ?? {};
    const size = {
      width: host.clientWidth || 1,
      height: host.clientHeight || 1,
      ratio: this.#ratio ?? devicePixelRatio,
      table: { width, depth },
    };
    const sizeOf = (/** @type {typeof size} */ of) => JSON.stringify([of.width, of.height, of.ratio, of.table]);
    if (sizeOf(size) === sizeOf(camera)) return false;
    Object.assign(camera, size);
    for (const ctx of this.#layers) {
      const [across, down] = [Math.round(size.width * size.ratio), Math.round(size.height * size.ratio)];
      Object.assign(ctx.canvas, { width: across, height: down });
      Object.assign(ctx.canvas.style, { width: `${across / size.ratio}px`, height: `${down / size.ratio}px` });
      ctx.lineJoin = "round";
    }
    this.#due.scene = true;
    this.#drawn = null;
    this.#reframe();
    return true;
  }

  #reframe() {
    if (this.camera.fitted) this.camera.fit();
    else this.camera.settle();
    this.#moved();
  }

  #moved() {
    this.#request(true);
    this.dispatchEvent(new Event("camera"));
  }

  /** @param {boolean} table Whether the table needs redrawing, and not only the overlay. */
  #request(table) {
    this.#due.table ||= table;
    if (this.#due.frame) return;
    this.#due.frame = true;
    requestAnimationFrame(() => {
      this.#due.frame = false;
      this.#draw(performance.now());
    });
  }

  /** @param {Frame} frame @param {boolean} zooming */
  #drawTable(frame, zooming) {
    const [{ origin, scale }, drawn, changed] = [this.camera, this.#drawn, this.#due.scene];
    const seq = Math.min(this.scene.shownSeq ?? this.scene.seq ?? 0, this.#storyPlayer.inFlight - 1);
    const relaid =
      changed && this.#ground.review(frame, this.#lifted, this.#sprites.scars ? cratersAt(this.#craters, seq) : []);
    const kept = drawn?.scale === scale && !relaid && frame.scene.stands.size > CROWD ? drawn : null;
    const by = kept && { x: origin.x - kept.origin.x, y: origin.y - kept.origin.y };
    const panned = Boolean(by?.x || by?.y);
    this.#due.scene = this.#due.table = false;
    clearTimeout(this.#rest);
    this.#rest = 0;
    let sharp = true;
    /** @param {readonly Label[]} labels @returns {(only?: Shows) => void} */
    const painter = (labels) => (only) => {
      sharp = this.#ground.draw(frame, zooming) && sharp;
      paintPieces(frame, this.#lifted, only);
      for (const { tag, at } of labels) stamp(frame, tag, at);
    };
    if (by && panned && !changed) {
      scroll(frame, by, painter([]));
      this.#fire.slide(by);
      this.#drawn = { origin, scale, layout: null };
      this.#rest = setTimeout(() => this.invalidate(), PAN_REST);
      return;
    }
    const was = (!panned && kept?.layout) || null;
    const layout = layOut(frame, this.#lifted, this.#grips, was);
    if (was) repaint(frame, difference(frame, was, layout), painter(layout.labels));
    else painter(layout.labels)();
    this.#fire.follow(frame, layout.labels, this.#lifted, this.#lifted.size > 0 && frame.scene.stands.size > CROWD);
    this.#drawn = zooming ? null : { origin, scale, layout: sharp ? layout : null };
    if (!sharp) this.#request(true);
  }

  /** For a change that the scene does not show. */
  #drawAfresh() {
    this.#drawn = null;
    this.invalidate();
  }

  /** @param {number} now */
  #draw(now) {
    const [due, zooming] = [this.#due, now - this.#zoomedAt < ZOOM_REST];
    if (this.#storyPlayer.advance(now, this.speed)) due.scene = due.table = true;
    const [{ camera, units }, scene, sprites, still] = [this, this.shown, this.#sprites, this.#still.matches];
    /** @type {(ctx: Context2D) => Frame} */
    const frameOn = (ctx) => ({
      ctx,
      camera,
      scene,
      sprites,
      units,
      now,
      still,
      sparse: phone.matches,
      written: [],
      unitNotes: this.#unitNotes,
      fullWounds: this.#fullWounds,
    });
    sprites.suit(camera, zooming);
    if (due.table) this.#drawTable(frameOn(this.#table), zooming);
    const [frame, items] = [frameOn(this.#overlay), [...this.#items.values()].flat()];
    frame.taken = this.#drawn?.layout?.taken;
    frame.ctx.resetTransform();
    if (this.#overlaid) frame.ctx.clearRect(0, 0, frame.ctx.canvas.width, frame.ctx.canvas.height);
    this.#overlaid = items.length > 0 || this.telling;
    const moving = paintOverlays(frame, items);
    this.#storyPlayer.paint(frame);
    if (moving || this.telling) this.#request(false);
  }
}
