/** The options of the tool in hand. Their card is in the side panel, where it covers none of the table. */

import { fromInches, lengthText, lengthUnit, toInches } from "../core/units.js";
import { fill, find, icon, make } from "../pages/dom.js";
import { hand } from "./hand.js";
import { stage } from "./stage.js";

/** @import { Field } from "./tool.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Input */

const LONGEST = 500;
const card = find("#tool-options");
/** @type {Field[]} */
let fields = [];
let layout = "";
/** @type {Set<Input>} Changed by the player, and not yet answered by the server. */
const waiting = new Set();

/** @param {Input} input */
const fieldOf = (input) => fields[Number(input.name.split("-")[1])];

/** @param {Field} field @param {number} place */
function drawn(field, place) {
  const name = `option-${place}`;
  /** @param {string} text @param {HTMLElement} input @param {string} [span] */
  const labelled = (text, input, span = "") => make("label", { class: `field ${span}` }, make("span", {}, text), input);
  switch (field.kind) {
    case "palette": {
      const choices = field.choices.map(({ value, label, icon: picture }) =>
        make("label", {}, make("input", { type: "radio", name, value }), icon(picture ?? value), label),
      );
      return make("div", { class: "palette wide", role: "radiogroup", "aria-label": field.label }, ...choices);
    }
    case "choice": {
      const choices = field.choices.map(({ value, label }) => make("option", { value }, label));
      return labelled(
        field.label,
        make("select", { name }, ...choices),
        field.choices.some(({ label }) => label.length > 12) ? "wide" : "",
      );
    }
    case "length":
      return labelled(
        `${field.label} (${lengthUnit()})`,
        make("input", {
          type: "number",
          name,
          step: "any",
          required: true,
          min: fromInches(field.least),
          max: fromInches(LONGEST),
        }),
      );
    case "flag":
      return make("label", { class: "check" }, make("input", { type: "checkbox", name }), field.label);
    case "text":
      return labelled(field.label, make("input", { type: "text", name, maxlength: 60, autocomplete: "off" }), "wide");
  }
}

/** Shows a field's value, unless the player is typing in it. @param {Input} input */
function refresh(input) {
  if (waiting.has(input)) return;
  const field = fieldOf(input);
  if (input instanceof HTMLInputElement && field.kind === "flag") input.checked = field.value;
  else if (input instanceof HTMLInputElement && field.kind === "palette") input.checked = input.value === field.value;
  else if (input !== document.activeElement) {
    input.value = field.kind === "length" ? lengthText(field.value) : String(field.value);
  }
}

function show() {
  const options = hand.borrowed?.options?.() ?? (hand.borrowed && !hand.dragging ? null : hand.held.options?.());
  fields = options?.fields ?? [];
  card.hidden = !options;
  const now = JSON.stringify([options?.title, lengthUnit(), fields.map(({ kind, label }) => [kind, label])]);
  if (now !== layout) {
    layout = now;
    const focused = card.querySelector(":focus");
    fill(card, make("h2", {}, options?.title), make("div", { class: "option-fields" }, ...fields.map(drawn)));
    const selector = `[name="${focused?.getAttribute("name")}"][value="${focused?.getAttribute("value")}"]`;
    if (focused) /** @type {HTMLElement} */ (card.querySelector(selector) ?? stage.host).focus();
  }
  for (const input of card.querySelectorAll("input, select")) refresh(/** @type {Input} */ (input));
}

card.addEventListener("change", async (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const field = fieldOf(input);
  if (!field || !input.reportValidity()) return;
  waiting.add(input);
  if (field.kind === "flag") await field.set(input.checked);
  else if (field.kind === "length") await field.set(toInches(Number(input.value)));
  else await field.set(input.value);
  waiting.delete(input);
  hand.update();
});
card.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  stage.host.focus();
});
hand.addEventListener("update", show);
