/** Starting a finished battle's rematch, or joining it. */
import { battle } from "../../core/battle.js";
import { playsBothSides, rememberBothSides } from "../../core/both-sides.js";
import { recall } from "../../core/storage.js";
import { find, findAll } from "../../core/ui/dom.js";
import { onSubmit, request, showError } from "../replay/requests.js";

/** @param {string | null} passphrase */
async function goToRematch(passphrase = null) {
  const json = { player: recall("player") || null, passphrase, both_sides: playsBothSides() };
  const answer = await request(`/battles/${battle.id}/${battle.seat}/rematch`, { json });
  const { address } = await answer.json();
  if (json.both_sides) rememberBothSides(address);
  location.assign(address);
}

/** Seats may have changed hands since the page was drawn. */
function rematchWith() {
  const byComputer = Object.keys(battle.setup.computer ?? {}).some((side) => side !== battle.seat);
  if (byComputer) return "computer";
  return battle.side && playsBothSides() ? "myself" : "players";
}

/** @type {HTMLFormElement} */
const form = find("#rematch-dialog form");
find("#rematch-dialog").addEventListener("opening", () => {
  const wanted = rematchWith();
  for (const line of findAll("[data-with]", form)) line.hidden = line.dataset.with !== wanted;
});
onSubmit(form, () =>
  goToRematch(form.passphrase.value || null).catch((error) => {
    if (error.code === "passphrase_needed") find(".field", form).hidden = false;
    throw error;
  }),
);

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || target.id !== "join-rematch") return;
  target.disabled = true;
  await goToRematch().catch(showError);
  target.disabled = false;
});

battle.on("presence", () => document.body.dispatchEvent(new Event("presence-changed")));
