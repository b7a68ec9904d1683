/**
 * A battle against the computer that starts without armies. The player holds both seats until each side has one,
 * and then leaves the computer's, so as not to see its secrets.
 */

import { battle } from "../../core/battle.js";
import { called } from "../../core/sides.js";
import { recall, remember } from "../../core/storage.js";
import { find, findAll, on } from "../../core/ui/dom.js";
import { request, showError } from "../replay/requests.js";

/** @import { Side } from "../../core/types.js" */

const KEY = `computer-to-come:${battle.id}`;
const HAND_OVER = "#hand-over";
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

/** From the player's own page, since a page whose seat is left would say that it is shut out.
 * @param {Side} side @param {string} level */
async function handOver(side, level) {
  history.replaceState(null, "", location.pathname);
  await request(`/battles/${battle.id}/${side}/seats/computer/${side}`, {
    method: "PUT",
    headers: { "Content-Type": "application/x-www-form-urlencoded" },
    body: new URLSearchParams({ level, leave: "true" }),
  });
  remember(KEY, "");
}

const [waiting] = Object.entries(JSON.parse(recall(KEY) || "{}"));
if (banner && waiting) {
  const [side, level] = /** @type {[Side, string]} */ (waiting);
  const other = `/battles/${battle.id}/${battle.side === "red" ? "blue" : "red"}`;
  const show = () => {
    on("click", "#computer-army button", () => location.replace(side === battle.side ? other + HAND_OVER : other));
    battle.on("change", () => draw(side));
    draw(side);
  };
  if (location.hash !== HAND_OVER) show();
  else
    handOver(side, level).catch((error) => {
      showError(error);
      show();
    });
}
