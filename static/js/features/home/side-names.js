/** A form that starts a battle calls the sides what its scenario does. */

import { colourIn, namedIn, RED_AND_BLUE } from "../../core/sides.js";
import { findAll } from "../../core/ui/dom.js";

/** Each label's words as they were served. @type {WeakMap<Node, string>} */
const served = new WeakMap();

/** @param {HTMLFormElement} form @param {string} [json] The scenario's sides, if there is one. */
export function nameSides(form, json) {
  const named = json ? JSON.parse(json) : RED_AND_BLUE;
  colourIn(form, named);
  for (const { lastChild } of findAll(".seat, [data-control] :is(label, option)", form)) {
    if (!(lastChild instanceof Text)) continue;
    const words = served.get(lastChild) ?? lastChild.data.trimStart();
    served.set(lastChild, words);
    lastChild.data = namedIn(words, named);
  }
}
