/** Whose go it is in a round of activations, and what is left in the bag. */

import { battle } from "../../core/battle.js";
import { called } from "../../core/sides.js";
import { make, seatName } from "../../core/ui/dom.js";
import { inPlay } from "../../render/shapes.js";
import { group } from "./buttons.js";

/** @import * as T from "../../core/types.js" */

const SIDES = /** @type {const} */ (["red", "blue"]);
/** @type {Record<string, string>} */
const STOCK = { bag: "In the bag", cards: "Cards left" };

/** @param {T.RoundState} round @param {boolean} drawn */
function whoseGo({ side, held, left, active, ready, setting_up }, drawn) {
  if (setting_up) return "Setting up";
  if (!side && left.red + left.blue) return `Waiting for the ${drawn ? "draw" : "roll-off"}`;
  const hiding = [...battle.stands.values()].some((stand) => stand.hidden && inPlay(stand));
  if (!side) return hiding ? "No unit in view is left to act" : "The round is over";
  const named = battle.stands.get(active[0] ?? (ready.length === 1 ? ready[0][0] : ""));
  const name = named && named.side === side && (named.unit ?? named.name);
  const more = active.length ? held : held - 1;
  const doing = active.length && name ? `${name} is active` : name ? `${name} to act` : "choose a unit";
  return seatName(side, `${called(side).name}: ${doing}${more > 0 ? ` (${more} more)` : ""}`);
}

/** @param {T.Furniture} furniture */
export function roundGroup({ round, activation: { method } }) {
  if (!round) return null;
  return group(
    "Activation",
    make("b", { id: "whose-go", role: "status" }, whoseGo(round, method in STOCK)),
    make("span", { class: "muted" }, STOCK[method] ?? "Still to act"),
    ...SIDES.map((side) => {
      // A die that has been drawn is out of the bag, but a unit that is yet to be chosen is still to act.
      const left = round.left[side] + (side === round.side && !(method in STOCK) ? round.held : 0);
      return make("b", { class: "order-die", "data-side": side, title: `${side}: ${left}` }, `${left}`);
    }),
  );
}

let offered = "";

/** Once this side's die or card is drawn, a unit that can use it is selected, so its order is one more click.
 * @param {T.Furniture} furniture */
export function selectReady({ round, activation }) {
  const ready = round?.side === battle.side && activation.method in STOCK ? round.ready : [];
  const [before, units] = [offered, ready.filter(([id]) => battle.commands({ side: battle.side, id }))];
  offered = JSON.stringify(units);
  if (units.length && offered !== before && !units.flat().includes(battle.selection[0])) battle.select(units[0]);
}
