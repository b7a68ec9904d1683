/** Tells actions one after another. */

/** @import { Before, Frame, Scene } from "../types.js" */

export class Teller {
  telling = false;
  /** @param {() => void} onTold */
  constructor(onTold) {
    this.onTold = onTold;
  }
  /** @param {readonly {type?: string}[]} _events @param {Before} _before @param {Scene} _scene @param {object} _how */
  async add(_events, _before, _scene, _how) {}
  skip() {}
  /** @param {Scene} scene */
  shown(scene) {
    return scene;
  }
  /** @param {number} _now @param {number} _speed */
  advance(_now, _speed) {
    return false;
  }
  /** @param {Frame} _frame */
  paint(_frame) {}
}
