/** On the home page: importing a battle or a scenario, and this browser's saved scenarios. */

import { recall } from "../../core/storage.js";
import { confirmed } from "../../core/ui/dialogs.js";
import { find, on } from "../../core/ui/dom.js";
import { toast } from "../../core/ui/toast.js";
import { Failure, onSubmit, passphraseHeader, request, showError } from "../replay/requests.js";
import { withProgress } from "./import-progress.js";
import { passphrase } from "./index.js";
import { nameSides } from "./side-names.js";

const MAX_MEGABYTES = 64;
const saved = find("#saved-scenarios");
/** @type {HTMLFormElement} */
const form = find("#import-battle-dialog form");
/** @type {HTMLFormElement} */
const scenarioForm = find("#import-scenario-dialog form");

/**
 * Makes something, asking for the host's passphrase until it is right.
 * @param {(given: string | undefined) => Promise<Response>} create
 * @returns {Promise<Record<string, string> | null>} the server's answer; null if the player backs out
 */
export async function withPassphrase(create, refusal = "") {
  const given = await passphrase(refusal);
  if (given === null) return null;
  try {
    return await (await create(given)).json();
  } catch (error) {
    if (!(given && error instanceof Failure && error.code === "passphrase_needed")) throw error;
    return withPassphrase(create, error.message);
  }
}

/** Makes a battle and goes to it, with a link ready for each empty seat. @param {(given: string | undefined) => Promise<Response>} create */
async function arrive(create) {
  const made = await withPassphrase(create);
  if (made) location.assign(`${made.address}#invite`);
}

/** @param {string} address @param {File} body @param {string} noun @param {string | undefined} given */
export function upload(address, body, noun, given = "") {
  // A browser whose upload is refused half-way reports only a broken connection.
  if (body.size > MAX_MEGABYTES * 2 ** 20) throw new Failure(`${noun} may be at most ${MAX_MEGABYTES} MB.`);
  return request(address, { method: "POST", body, headers: passphraseHeader(given) });
}

/** @param {unknown} error @returns {never} */
export function notImported(error) {
  throw error instanceof Failure ? new Failure(`${error.message} Nothing was imported.`) : error;
}

/** The sides as a battle's export last names them. @param {File} file */
async function sidesIn(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) return;
  /** @type {{events: {setup?: {sides?: object}, changes?: {setup?: {sides?: object}}}[]}} */
  const { events } = JSON.parse(await file.text());
  return JSON.stringify(events.map((it) => (it.setup ?? it.changes?.setup)?.sides).findLast(Boolean));
}

form.file.addEventListener("change", async () => {
  const [file] = form.file.files;
  try {
    const sides = await sidesIn(file);
    if (file === form.file.files[0]) nameSides(form, sides);
  } catch {
    // The server says what is wrong with the file, when it is sent.
    nameSides(form);
  }
});

onSubmit(form, () => {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("");
  const query = new URLSearchParams({ seat: form.seat.value, player: recall("player") || "", ticket });
  /** @param {string | undefined} given */
  const send = (given) =>
    withProgress(ticket, upload(`/battles/import?${query}`, form.file.files[0], "An export", given));
  return arrive(send).catch(notImported);
});

onSubmit(scenarioForm, async () => {
  const send = (given = "") => upload("/saved-scenarios/import", scenarioForm.file.files[0], "A scenario file", given);
  const made = await withPassphrase(send).catch(notImported);
  if (!made) return;
  scenarioForm.closest("dialog")?.close();
  scenarioForm.reset();
  saved.addEventListener("listed", () => saved.scrollIntoView({ block: "nearest" }), { once: true });
  saved.dispatchEvent(new Event("saved-scenarios-changed"));
  toast(`“${made.name}” is in My scenarios.`);
});

/** @param {HTMLElement} button */
export const cardOf = (button) => /** @type {HTMLElement} */ (button.closest("[data-saved]"));

on("click", "[data-plays-saved]", async (/** @type {HTMLButtonElement} */ button) => {
  const card = cardOf(button);
  const json = {
    seat: /** @type {HTMLSelectElement} */ (find("select", card)).value,
    player: recall("player") || null,
  };
  button.disabled = true;
  await arrive((given) => request(card.dataset.saved ?? "", { json: { ...json, passphrase: given } })).catch(showError);
  button.disabled = false;
});

on("click", "[data-deletes-saved]", async (button) => {
  const { name, saved: address = "" } = cardOf(button).dataset;
  const text = `“${name}” will be gone for good. Battles that were started from it stay.`;
  if (!(await confirmed({ title: "Delete the scenario", text, yes: "Delete", danger: true }))) return;
  await request(address, { method: "DELETE" }).catch(showError);
  saved.dispatchEvent(new Event("saved-scenarios-changed"));
});

function showIfAny() {
  saved.hidden = !saved.childElementCount;
  saved.dispatchEvent(new Event("listed"));
}

new MutationObserver(showIfAny).observe(saved, { childList: true });
showIfAny();
// The list is fetched after the browser has looked for the address's fragment.
if (location.hash === `#${saved.id}`) {
  saved.addEventListener("listed", () => saved.scrollIntoView(), { once: true });
  saved.scrollIntoView();
}
