/** Starting a finished battle's rematch, or joining it. */
import { battle } from "../../core/battle.js";
import { playsBothSides, rememberBothSides } from "../../core/both-sides.js";
import { recall } from "../../core/storage.js";
import { find } from "../../core/ui/dom.js";
import { onSubmit, request, showError } from "../replay/requests.js";

/** @param {string | null} passphrase */
async function goToRematch(passphrase = null) {
  const json = { player: recall("player") || null, passphrase, both_sides: playsBothSides() };
  const answer = await request(`/battles/${battle.id}/${battle.seat}/rematch`, { json });
  const { address } = await answer.json();
  if (json.both_sides) rememberBothSides(address);
  location.assign(address);
}

/** @type {HTMLFormElement} */
const form = find("#rematch-dialog form");
if (battle.side && playsBothSides()) find("#rematch-seats").textContent = "You play both sides again.";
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
