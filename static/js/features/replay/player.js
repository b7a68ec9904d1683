/** Plays the replay. Controls only say where they want to be; one loop gets there, so that no two answers can cross. */

import { find } from "../../core/ui/dom.js";
import { Renderer } from "../../render/renderer.js";
import { stepFrom } from "./marks.js";
import { ReplayScene } from "./moment.js";
import { showError } from "./requests.js";

/** @import { Outline, Unit } from "./types.js" */

/** At normal speed: the least time that an action is on show, and the pause after one that took longer. */
const [BEAT_MS, BREATH_MS] = [800, 250];

/** Dispatches `moved` when another moment is shown, `outline` when it has a new one, and `change` for all else. */
class Player extends EventTarget {
  scene = new ReplayScene();
  renderer = new Renderer(find("#stage"), this.scene);
  /** @type {Outline} */
  outline = { seq: 0, stops: [], phases: [], barrages: [], casualties: [], scores: [] };
  /** The moment and the view that are wanted. `scene` may not have got there yet. */
  at = 0;
  view = this.scene.view;
  playing = false;
  busy = false;
  #animated = false;
  #wake = () => {};

  /** @param {number} at */
  async start(at) {
    this.seek(at);
    await this.refresh();
  }

  /** A battle that is still running may have gone on. */
  async refresh() {
    const { view } = this.scene;
    const outline = await this.scene.outline();
    if (view !== this.scene.view || outline.seq <= this.outline.seq) return;
    this.outline = outline;
    this.#announce("outline");
  }

  /** @param {number} at */
  seek(at, animated = false) {
    [this.at, this.#animated] = [at, animated];
    this.renderer.skip();
    this.#run();
  }

  /** A step to the very next action is animated. @param {Unit} unit @param {number} by */
  step(unit, by) {
    this.playing = false;
    this.seek(stepFrom(this.outline, this.at, unit, by) ?? this.at, by > 0);
  }

  /** It may be pressed before the outline has come, which `#playOn` then waits for. */
  toggle() {
    this.playing = !this.playing;
    const [first] = this.outline.stops;
    if (this.playing && first && !this.#next(this.at)) this.seek(first);
    else this.#run();
  }

  /** The same moment, as another seat knew it. @param {string} view */
  look(view) {
    this.view = view;
    this.seek(this.at);
  }

  /** @param {number} seq */
  #next(seq) {
    return this.outline.stops.find((stop) => stop > seq);
  }

  async #run() {
    this.#wake();
    if (this.busy) return this.#announce("change");
    this.busy = true;
    const { scene } = this;
    try {
      while (this.playing || this.at !== scene.seq || this.view !== scene.view) {
        this.#announce("change");
        if (this.view !== scene.view) await this.#changeView();
        else if (this.at === scene.seq) await this.#playOn();
        else if (this.#animated && this.at === this.#next(scene.seq)) await this.#roll();
        else await this.#jump();
      }
    } catch (error) {
      Object.assign(this, { playing: false, at: scene.seq, view: scene.view });
      showError(error);
    } finally {
      this.busy = false;
      this.#announce("change");
    }
  }

  async #playOn() {
    if (!this.#next(this.at)) await this.refresh();
    if (!this.playing || this.at !== this.scene.seq) return;
    const next = this.#next(this.at);
    if (next) [this.at, this.#animated] = [next, true];
    else this.playing = false;
  }

  async #jump() {
    const { at } = this;
    await this.scene.jump(at);
    if (this.at === at) this.at = this.scene.seq;
    this.#showAfresh();
    await this.#rest(BEAT_MS);
  }

  async #changeView() {
    const { view } = this;
    const outline = await this.scene.outline(view);
    await this.scene.jump(this.at, view);
    [this.outline, this.at] = [outline, this.scene.seq];
    this.#announce("outline");
    this.#showAfresh();
  }

  async #roll() {
    const { at, scene } = this;
    const began = performance.now();
    while (scene.seq < at && this.at === at) {
      if (!(await scene.load())) this.at = scene.seq;
      if (this.at !== at) return;
      const { events, before } = scene.advance();
      this.#announce("moved");
      await this.renderer.tell(events, before);
    }
    await this.#rest(Math.max(BREATH_MS, BEAT_MS - (performance.now() - began) * this.renderer.speed));
  }

  /** Pauses between actions while it plays. Any control cuts that short. @param {number} ms */
  #rest(ms) {
    if (!this.playing || this.at !== this.scene.seq || this.view !== this.scene.view) return;
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, ms / this.renderer.speed);
    });
  }

  #showAfresh() {
    this.renderer.skip();
    this.renderer.invalidate();
    this.#announce("moved");
  }

  /** @param {"moved" | "outline" | "change"} name */
  #announce(name) {
    this.dispatchEvent(new Event(name));
    if (name !== "change") this.dispatchEvent(new Event("change"));
  }
}

export const player = new Player();
export const { scene, renderer } = player;
