/** A battle against the computer that starts without armies. The player holds both seats until each side has one. */

import { battle } from "../../core/battle.js";
import { called } from "../../core/sides.js";
import { recall, remember } from "../../core/storage.js";
import { find, findAll, on } from "../../core/ui/dom.js";
import { request, showError } from "../replay/requests.js";

/** @import { Side } from "../../core/types.js" */

const KEY = `computer-to-come:${battle.id}`;
const [banner] = findAll("#computer-army");

/** @param {Side} side the computer's */
function draw(side) {
  const { phrase } = called(side);
  const button = find("button", banner);
  const ready = [...battle.stands.values()].some((stand) => stand.side === battle.side);
  const [text, next] =
    side === battle.side
      ? [`Bring the computer’s army here, as ${phrase}. Then hand it over.`, `Hand ${phrase} to the computer`]
      : ["The computer needs an army too. Bring your own first.", "Bring the computer’s army"];
  banner.hidden = !battle.plays || Boolean(battle.setup.computer?.[side]);
  find("p", banner).textContent = text;
  button.textContent = next;
  button.classList.toggle("primary", ready);
  button.toggleAttribute("disabled", !ready);
}

/** @param {Side} side @param {string} level */
async function goOn(side, level) {
  if (side === battle.side) {
    await request(`/battles/${battle.id}/${side}/seats/computer/${side}`, {
      method: "PUT",
      headers: { "Content-Type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({ level }),
    });
    remember(KEY, "");
  }
  location.replace(`/battles/${battle.id}/${battle.side === "red" ? "blue" : "red"}`);
}

const [waiting] = Object.entries(JSON.parse(recall(KEY) || "{}"));
if (banner && waiting) {
  const [side, level] = /** @type {[Side, string]} */ (waiting);
  on("click", "#computer-army button", () => goOn(side, level).catch(showError));
  battle.on("change", () => draw(side));
  draw(side);
}
