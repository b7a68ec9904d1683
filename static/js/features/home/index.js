/** The home page: starting a ready scenario or a custom battle. */

import { rememberBothSides } from "../../core/both-sides.js";
import { remember } from "../../core/storage.js";
import { checkControls, readControls, writeControls } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialogs.js";
import { find, findAll, on } from "../../core/ui/dom.js";
import { readLength } from "../../core/ui/lengths.js";
import { toast } from "../../core/ui/toast.js";
import { readLimit } from "../clocks/fields.js";
import { askForSeat } from "../seats/take-seat.js";
import { chooseDoubleBlind, readDoubleBlind } from "./double-blind.js";
import { nameSides } from "./side-names.js";

/** @type {HTMLFormElement} */
const form = find("#custom");
let starting = false;

/**
 * The host's passphrase: undefined if the server wants none, null if the player backs out.
 * @param {string} [refusal] what the server said of the last one
 * @returns {Promise<string | null | undefined>}
 */
export async function passphrase(refusal = "") {
  /** @type {HTMLInputElement | null} */
  const field = document.querySelector("#passphrase");
  if (!field || (field.value && !refusal)) return field?.value;
  Object.assign(find("#passphrase-fault"), { hidden: !refusal, textContent: refusal });
  const dialog = openDialog("passphrase-dialog");
  dialog.returnValue = "";
  field.select();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue ? field.value : null;
}

/**
 * @param {Record<string, unknown>} battle
 * @param {string} seat
 * @param {string} opponent `friend`, `myself`, or the computer's level
 * @param {string} [game] the id of one of My games
 * @param {string} [refusal]
 */
async function start(battle, seat, opponent, game, refusal = "") {
  const given = await passphrase(refusal);
  if (given === null || starting) return;
  starting = true;
  const bothSides = opponent === "myself";
  const computer = bothSides || opponent === "friend" ? {} : { [seat === "blue" ? "red" : "blue"]: opponent };
  // The computer cannot bring an army, so its seat is the player's until they have brought one for it.
  const later = Object.keys(computer).length > 0 && seat !== "referee" && (!battle.scenario || battle.armies === false);
  const seats = { seat, both_sides: bothSides || later };
  const wanted = {
    battle: { ...battle, computer: later ? {} : computer },
    ...seats,
    saved_game: game,
    passphrase: given,
  };
  const { address, code, message } = await askForSeat("/battles", wanted);
  if (address && bothSides) rememberBothSides(address);
  if (address && later) remember(`computer-to-come:${address.split("/")[2]}`, JSON.stringify(computer));
  if (address) return location.assign(`${address}#invite`);
  starting = false;
  if (code === "passphrase_needed" && given) start(battle, seat, opponent, game, message);
  else toast(message, { tone: "error" });
}

function showSystem() {
  /** @type {HTMLTemplateElement} */
  const options = find(`#options-${form.rules.value}`);
  find("#system-options").replaceChildren(options.content.cloneNode(true));
}

function useScenarioSettings() {
  const { settings, turns, dice, spotting } = form.scenario.selectedOptions[0].dataset;
  writeControls(form, JSON.parse(settings ?? "{}"));
  form.turns.value = turns ?? "";
  if (dice) form.dice.value = dice;
  if (spotting !== undefined) chooseDoubleBlind(form, Number.parseFloat(spotting));
}

function keepConsistent() {
  const ready = Boolean(form.scenario.value);
  Object.assign(find("#table-size"), { hidden: ready, disabled: ready });
  const { options, value } = /** @type {HTMLSelectElement} */ (ready ? form.scenario : form.rules);
  form.battle.placeholder = [...options].find((option) => option.value === value)?.text;
  nameSides(form, form.scenario.selectedOptions[0].dataset.named);
  form.referee.disabled = form.seat.value === "referee";
  form.referee.checked ||= form.referee.disabled;
}

/** @param {string} rules @param {string} [scenario] with none, the first that they have */
export function customise(rules, scenario) {
  form.rules.value = rules;
  showSystem();
  form.scenario.value = scenario ?? form.scenario.options[1]?.value ?? "";
  useScenarioSettings();
  openDialog("custom-dialog");
}

on("click", "[data-scenario], [data-opponent]", (button) => {
  const { name, rules, scenario, settings } = find("[data-scenario]", button.parentElement ?? undefined).dataset;
  const battle = { name, rules, scenario, settings: JSON.parse(settings ?? "{}") };
  const { opponent = "friend" } = button.dataset;
  const side = button.closest(".scenario")?.querySelector(".versus :checked")?.getAttribute("value");
  if (opponent !== "computer") return start(battle, side ?? "red", opponent);
  /** @type {HTMLFormElement} */
  const chosen = find("#against-computer");
  return start(battle, side ?? chosen.side.value, chosen.level.value);
});
on("change", "#against-computer [name=side]", (chosen) => {
  for (const radio of findAll(`.versus [value=${chosen.getAttribute("value")}]`)) radio.click();
});
on("click", "[data-customises]", (button) => {
  const [rules, scenario] = (button.dataset.customises ?? "").split("/");
  customise(rules, scenario);
});
find("#custom-dialog").addEventListener("opening", keepConsistent);
form.rules.addEventListener("change", showSystem);
on("change", "[name=scenario]", useScenarioSettings);
form.addEventListener("change", keepConsistent);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!checkControls(form)) return;
  const scenario = form.scenario.value;
  const { rules = form.rules.value, game } = form.rules.selectedOptions[0].dataset;
  const armies = !("bare" in form.scenario.selectedOptions[0].dataset);
  const battle = {
    name: form.battle.value.trim() || form.battle.placeholder,
    rules,
    settings: readControls(form),
    turns: form.turns.valueAsNumber || null,
    dice: form.dice.value,
    referee: form.referee.checked,
    time_limit: readLimit(form),
    ...readDoubleBlind(form),
    ...(scenario ? { scenario, armies } : { table: { width: readLength(form.width), depth: readLength(form.depth) } }),
  };
  start(battle, form.seat.value, form.opponent.value, game);
});

// The Back button brings the page as it was left: in mid-start, and without the new battle.
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const time of /** @type {HTMLTimeElement[]} */ (findAll("time"))) {
  const played = new Date(time.dateTime);
  time.textContent =
    played.toDateString() === new Date().toDateString()
      ? `today, ${played.toLocaleString(undefined, { timeStyle: "short" })}`
      : played.toLocaleString(undefined, { dateStyle: "medium" });
}

showSystem();
