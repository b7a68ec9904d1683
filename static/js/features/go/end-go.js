/** The gold button, and ending the rest of the turn. */

import { battle } from "../../core/battle.js";
import { called, phaseName } from "../../core/sides.js";
import { confirmed } from "../../core/ui/dialogs.js";
import { find, findAll, on } from "../../core/ui/dom.js";
import { listed, onListed } from "./listed.js";

/** @import * as T from "../../core/types.js" */

const MOST_NAMED = 8;
const USUAL = "End my go";

let label = USUAL;
let ending = false;

const ourGo = () => battle.toAct.some((side) => side === battle.side);
const handedOver = () => Boolean(battle.side && battle.setup.computer?.[battle.side]);
const mayEnd = () => battle.plays && !battle.atEnd && ourGo() && !handedOver() && !battle.prompts.size;

function waitingText() {
  if (battle.setup.paused) return "Paused";
  if (battle.atEnd && !battle.prompts.size) return "Battle decided";
  if (ourGo()) return handedOver() ? "Computer’s go" : "Your decision";
  return `Waiting for ${battle.toAct.length ? called(battle.toAct[0]).phrase : "the referee"}`;
}

function draw() {
  if (!battle.side) return;
  const button = find("#end-go");
  button.textContent = mayEnd() ? label : waitingText();
  button.classList.toggle("primary", mayEnd());
  button.ariaDisabled = String(!mayEnd());
}

/** @param {string[]} names */
function shortList(names) {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more;
}

/** @param {T.UnitState} unit */
const isIdle = ({ side, moved, fired, activated }) => side === battle.side && !(moved || fired || activated);

/** The side's own phases that follow this one without a break. */
function ownPhasesAhead() {
  const { phases } = battle.sheet;
  const later = phases.slice(phases.findIndex(({ id }) => id === battle.phase) + 1);
  const others = later.findIndex(({ side }) => side !== battle.side);
  return later.slice(0, others < 0 ? undefined : others).map(phaseName);
}

/** @param {boolean} restOfTurn */
async function end(restOfTurn) {
  if (ending || !mayEnd()) return;
  ending = true;
  try {
    // Naming the phase means that a slow answer cannot end the next one.
    const meant = { turn: battle.turn, phase: battle.phase };
    const { unused, units, actions } = await listed();
    const yes = restOfTurn ? "End my turn" : (actions.at(-1)?.label ?? USUAL);
    const skipped = restOfTurn ? ownPhasesAhead() : [];
    // The list covers only this phase, so a unit that has done nothing may be waiting for a later one.
    const idle = skipped.length ? units.filter(isIdle).map(({ name }) => name) : [];
    const undeployed = findAll("[data-deploys]").map((button) => button.textContent.trim());
    const names = undeployed.length ? undeployed : [...new Set([...unused, ...idle])];
    const heading = undeployed.length ? "Left in reserve" : "Not yet used";
    const also = skipped.length ? `\nThis also ends ${skipped.join(" and ")}.` : "";
    const text = `${heading}: ${shortList(names)}.${also}`;
    if (names.length && !(await confirmed({ title: `${yes}?`, text, yes, no: "Keep playing" }))) return;
    await battle.send({ type: "end_go", ending: meant, rest_of_turn: restOfTurn });
  } finally {
    ending = false;
  }
}

on("click", "#end-go", () => end(false));
on("click", "#end-turn", () => end(true));

onListed(({ actions }) => {
  const last = actions.at(-1);
  label = last?.command.type === "end_go" ? last.label : USUAL;
  draw();
});
// Still selected in the side's next go, the last unit would hide the other units' weapons.
battle.on("events", () => ending && !ourGo() && battle.select([]));
battle.on("change", draw);
draw();
