/** A picture of each sort of stand, and the pictures that players uploaded. */

import { aside, blank, kept, remembered } from "../paint.js";
import { baseReach, baseSize, radians } from "../shapes.js";
import { paintFallen, poseOf } from "./fallen.js";
import { isBlip, isHiding, paintCross, paintStand, postureOf } from "./stand.js";

/** @import { SymbolPainter } from "../figures/types.js" */
/** @import { Frame, Pose, Scene, Stand } from "../types.js" */

/** A base that would be wider than this many pixels is drawn directly. */
const LARGEST = 400;
const PAD = 7;

const keyOf = remembered((/** @type {Stand} */ stand) => {
  const { side, kind, look, base, picture, removed } = stand;
  return [
    side,
    kind,
    look,
    base.shape,
    base.width,
    base.depth,
    picture,
    isHiding(stand),
    removed && poseOf(stand),
    removed && stand.status,
    postureOf(stand),
  ].join();
});

export class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #stands = new Map();
  /** @type {Map<string, HTMLImageElement>} */
  #pictures = new Map();
  #density = 0;
  #ratio = 1;
  /** @type {SymbolPainter | null} */
  #symbols = null;
  #scars = true;

  /** @param {() => Scene} scene @param {() => void} onPicture Called when a picture has arrived. */
  constructor(scene, onPicture) {
    this.scene = scene;
    this.onPicture = onPicture;
  }

  /** While a zoom goes on, the old sprites serve until they are far out.
   * @param {Frame["camera"]} camera @param {boolean} zooming */
  suit({ scale, ratio }, zooming) {
    const stretch = (scale * ratio) / this.#density;
    if (stretch === 1 || (zooming && stretch > 0.55 && stretch < 1.5)) return;
    this.#density = scale * ratio;
    this.#ratio = ratio;
    this.#stands.clear();
  }

  /** @param {SymbolPainter | null} painter */
  drawSymbols(painter) {
    this.#symbols = painter;
    this.#stands.clear();
  }

  /** Whether the fallen and wrecks are drawn, or only crosses. */
  get scars() {
    return this.#scars;
  }

  set scars(shown) {
    this.#scars = shown;
    this.#stands.clear();
  }

  /** For when the sides' colours have changed. */
  forget() {
    this.#stands.clear();
  }

  get symbols() {
    return this.#symbols;
  }

  /** An uploaded picture, or null until it has loaded. @param {string | null | undefined} id */
  picture(id) {
    const { id: battle = "", seat = "" } = this.scene();
    if (!id) return null;
    const image = kept(this.#pictures, id, () => {
      const image = new Image();
      image.addEventListener("load", () => {
        this.#stands.clear();
        this.onPicture();
      });
      const [which, what, who] = [battle, id, seat].map(encodeURIComponent);
      image.src = this.scene().pictureAddress?.(id) ?? `/api/battles/${which}/pictures/${what}?seat=${who}`;
      return image;
    });
    return image.complete && image.naturalWidth ? image : null;
  }

  /** Leaves the context's transform changed. @param {Pick<Frame, "ctx" | "camera">} frame @param {Stand} stand
   * @param {Pose} [pose] @param {boolean} [bodiless] Whether it fell indoors or in water, and leaves only a cross. */
  draw({ ctx, camera }, stand, pose = stand, bodiless = false) {
    const { x, y } = camera.toScreen(pose);
    const [angle, density] = [
      isBlip(stand) ? 0 : radians((pose.facing ?? 0) + camera.rotation),
      camera.scale * camera.ratio,
    ];
    const direct = baseReach(stand.base) * 2 * this.#density > LARGEST;
    const stretch = direct ? density : density / this.#density;
    const [cos, sin] = [Math.cos(angle) * stretch, Math.sin(angle) * stretch];
    ctx.setTransform(cos, sin, -sin, cos, Math.round(x * camera.ratio), Math.round(y * camera.ratio));
    if (direct) return aside(ctx, () => this.#paint(ctx, stand, 1 / camera.scale, bodiless));
    const key = bodiless ? `${keyOf(stand)},bodiless` : keyOf(stand);
    const sprite = this.#stands.get(key) ?? this.#make(stand, key, bodiless);
    ctx.drawImage(sprite, -sprite.width / 2, -sprite.height / 2);
  }

  /** @param {Frame["ctx"]} ctx @param {Stand} stand @param {number} pixel Inches. @param {boolean} bodiless */
  #paint(ctx, stand, pixel, bodiless) {
    const fallen = stand.removed && stand.kind !== "blind" && postureOf(stand) !== "wreck";
    if (fallen && this.#scars && !this.#symbols) (bodiless ? paintCross : paintFallen)(ctx, stand, pixel);
    else paintStand(ctx, stand, pixel, this.picture(stand.picture), this.#symbols);
  }

  /** @param {Stand} stand @param {string} key @param {boolean} bodiless */
  #make(stand, key, bodiless) {
    const { width, depth } = baseSize(stand.base);
    const even = (/** @type {number} */ inches) => 2 * Math.ceil((inches * this.#density) / 2 + PAD * this.#ratio);
    const ctx = blank(even(width), even(depth));
    ctx.setTransform(this.#density, 0, 0, this.#density, ctx.canvas.width / 2, ctx.canvas.height / 2);
    this.#paint(ctx, stand, this.#ratio / this.#density, bodiless);
    this.#stands.set(key, ctx.canvas);
    return ctx.canvas;
  }
}
