/** What each unit has done this turn, and going to the next that is still to act. */
import { battle } from "../../core/battle.js";
import { on } from "../../core/ui/dom.js";
import { toast } from "../../core/ui/toast.js";
import { inPlay } from "../../render/shapes.js";
import { addAction } from "../../table/actions.js";
import { standsOf } from "../../table/selection.js";
import { stage } from "../../table/stage.js";
import { listed, onListed } from "./listed.js";

/** @import * as T from "../../core/types.js" */

/** Moving or firing says that it was activated. So does an order token, and then that alone is shown.
 * @param {T.UnitState} unit */
function noteOf({ stands, moved, fired, activated }) {
  const ordered = battle.stands.get(stands[0])?.status.some((it) => Object.hasOwn(battle.sheet.tokens, it));
  if (ordered) return fired && !activated ? "fired" : "";
  return [moved && "moved", fired && "fired"].filter(Boolean).join(", ") || (activated ? "activated" : "");
}

async function nextUnused() {
  const { units } = await listed();
  const here = units.findIndex(({ stands }) => stands.includes(battle.selection[0]));
  const next = [...units.slice(here + 1), ...units.slice(0, here + 1)].find(({ unused }) => unused);
  const [first, ...others] = standsOf(next?.stands ?? []);
  if (!next || !first) return void toast("No unit has anything left to do now.");
  battle.select(next.stands);
  stage.reveal(first, others.filter(inPlay));
}

onListed(({ units }) => {
  const notes = units.flatMap((unit) => unit.stands.map((id) => /** @type {const} */ ([id, noteOf(unit)])));
  stage.renderer.showUnitNotes(new Map(notes.filter(([, note]) => note)));
});

addAction({
  id: "next-unused",
  label: "Select the next unit that is still to act",
  key: "Z",
  when: () => battle.plays,
  run: nextUnused,
});
on("click", "#next-unused", nextUnused);
