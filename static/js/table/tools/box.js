/** Selecting the stands inside a box. */

import { battle } from "../../core/battle.js";
import { idsOf, standsInPlay } from "../selection.js";
import { stage } from "../stage.js";

/** @import { Stand } from "../../core/types.js" */
/** @import { Pointer, Tool } from "../tool.js" */

/** @param {number} value @param {number} a @param {number} b */
const within = (value, a, b) => Math.min(a, b) <= value && value <= Math.max(a, b);

/** The stands whose centres are in the box that is square to the screen.
 * @param {readonly Stand[]} stands @param {Pointer} from @param {Pointer} to */
export function boxed(stands, from, to) {
  const [a, b] = [stage.pixelOf(from.at), stage.pixelOf(to.at)];
  return stands.filter((stand) => {
    const { left, top } = stage.pixelOf(stand);
    return within(left, a.left, b.left) && within(top, a.top, b.top);
  });
}

/** @param {Pointer} from @param {boolean} adding @returns {Tool} */
export function boxTool(from, adding) {
  let to = from;

  /** One's own, if the box holds any: a box round a melee should pick up no enemies. */
  function caught() {
    const all = boxed(standsInPlay(), from, to);
    const own = all.filter((stand) => battle.commands(stand));
    return [...(adding ? battle.selection : []), ...idsOf(own.length ? own : all)];
  }

  return {
    name: "box",
    hint: () => "",
    items: () => [
      { type: "box", from: from.at, to: to.at },
      { type: "selection", ids: caught() },
    ],
    follow(pointer) {
      to = pointer;
    },
    confirm: () => battle.select(caught()),
  };
}
