/** One browser playing both sides. The page moves to the other seat when the go does, so each keeps its secrets. */
import { pause } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { playsBothSides } from "../../core/both-sides.js";
import { stage } from "../../table/stage.js";
import { request } from "../replay/requests.js";

const LOOK_MS = 100;
const other = battle.side === "red" ? "blue" : "red";

function isOthersGo() {
  if (!battle.side || battle.setup.computer?.[other]) return false;
  const { offered_by: offers, finished } = battle.ending;
  if (finished || offers.includes(other)) return false;
  return offers.includes(battle.side) || (battle.toAct.length === 1 && battle.toAct[0] === other);
}

async function follow() {
  while (isOthersGo() && stage.renderer.telling) await pause(LOOK_MS);
  if (isOthersGo()) location.replace(`/battles/${battle.id}/${other}`);
}

/**
 * When the go has just changed hands, the last action is the other seat's. If that seat cannot undo either, this
 * seat's refusal is shown.
 * @type {import("../../core/wire.js").RefusalHandler}
 */
async function undoForOther(_, command) {
  if (command.type !== "undo" || battle.prompts.size) return undefined;
  return request(`/api/battles/${battle.id}/commands?seat=${other}`, { json: { type: "undo" } }).then(
    () => null,
    () => undefined,
  );
}

if (battle.side && playsBothSides()) {
  battle.onRefusal(undoForOther);
  battle.on("change", follow);
  follow();
}
