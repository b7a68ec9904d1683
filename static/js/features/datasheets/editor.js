/** The dialog in which a datasheet is typed or edited. */
import { randomId } from "../../core/api.js";
import { openDialog } from "../../core/ui/dialogs.js";
import { fill, find, make } from "../../core/ui/dom.js";
import { guard } from "../../core/ui/unsaved.js";
import { field, foot, outcome } from "../imports/steps.js";
import { call } from "../imports/transfer.js";
import { addButton, grid, MOST_ROWS, removeButton, textInput } from "./grid.js";

/** @import { Entry } from "./grid.js" */
/** @typedef {Entry & {rules: string[], wargear?: string | null}} Weapon */
/** @typedef {Weapon & {was?: string, carriers: number}} TypedWeapon */
/** @typedef {{name: string, text: string}} Ability */
/** @typedef {{stats: Entry[], weapons: Weapon[], keywords: string[], abilities: Ability[]}} Datasheet */
/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {string[]} stands
 * @property {Datasheet | null} datasheet
 * @property {Record<string, number>} carriers by weapon or other wargear
 * @property {{model: string[], weapon: string[]}} headings those that the rules read, if they read any
 */

const USUAL_STATS = ["M", "T", "Sv", "W", "Ld"];
const USUAL_WEAPON = ["Range", "A", "Hit", "S", "AP", "D"];

/** @param {string[]} headings */
const emptyValues = (headings) => Object.fromEntries(headings.map((heading) => [heading, ""]));
/** @param {string} text */
const wordsIn = (text) => text.split(/,(?![^(]*\))/).flatMap((word) => word.trim() || []);

/** Entries with the same headings share a grid. @template {Entry} Row @param {Row[]} entries */
function byHeadings(entries) {
  /** @param {Row} entry */
  const key = (entry) => JSON.stringify(Object.keys(entry.values));
  return [...new Set(entries.map(key))].map((headings) => entries.filter((entry) => key(entry) === headings));
}

/** @param {Unit} unit */
function statGrids({ name, datasheet, headings }) {
  const stats = datasheet?.stats.length
    ? datasheet.stats
    : [{ name: name.slice(0, 80), values: emptyValues(headings.model.length ? headings.model : USUAL_STATS) }];
  return byHeadings(stats).map((entries) => grid("Model", entries, () => ({ name: "", values: {} })));
}

/** @param {Unit} unit */
function weaponGrids({ stands, datasheet, carriers, headings }) {
  const usual = headings.weapon.length ? [...new Set(["Range", ...headings.weapon])] : USUAL_WEAPON;
  /** @returns {TypedWeapon} */
  const blank = () => ({ name: "", values: emptyValues(usual), rules: [], carriers: stands.length });
  const wargear = Object.keys(carriers).slice(0, MOST_ROWS);
  const listed = datasheet?.weapons.length ? datasheet.weapons : wargear.map((name) => ({ ...blank(), name }));
  /** @type {TypedWeapon[]} */
  const weapons = listed.map((it) => ({ ...it, was: it.name, carriers: carriers[it.name] }));
  /** @param {TypedWeapon} weapon */
  const rules = (weapon) => textInput("Rules", weapon.rules.join(", "), 2000, (text) => (weapon.rules = wordsIn(text)));
  /** @param {TypedWeapon} weapon */
  const count = (weapon) => {
    const limits = { type: "number", min: 0, max: stands.length, required: true };
    const input = make("input", { ...limits, value: weapon.carriers, "aria-label": "Models that carry it" });
    input.addEventListener("input", () => (weapon.carriers = input.valueAsNumber));
    return input;
  };
  const extras = [
    { heading: "Rules", input: rules },
    { heading: "Models", input: count },
  ];
  return byHeadings(weapons.length ? weapons : [blank()]).map((entries) => grid("Weapon", entries, blank, extras));
}

/** @param {Ability[]} abilities changed in place */
function abilityList(abilities) {
  const list = make("div", { class: "stack" });
  /** @param {Ability} ability */
  const add = (ability) => {
    const name = textInput("Ability name", ability.name, 80, (text) => (ability.name = text));
    const text = make("textarea", { "aria-label": "Ability text", maxlength: 4000, rows: 2 }, ability.text);
    text.addEventListener("input", () => {
      ability.text = text.value.trim();
      name.required = Boolean(ability.text);
    });
    name.required = Boolean(ability.text);
    const remove = removeButton("Remove this ability", () => {
      abilities.splice(abilities.indexOf(ability), 1);
      row.remove();
    });
    const row = make("div", { class: "datasheet-ability-row" }, name, text, remove);
    list.append(row);
    return name;
  };
  for (const ability of abilities) add(ability);
  const more = addButton("Add an ability", () => {
    if (abilities.length < MOST_ROWS) add(abilities[abilities.push({ name: "", text: "" }) - 1]).focus();
  });
  return make("div", { class: "datasheet-grid" }, list, make("div", { class: "row" }, more));
}

/** A renamed weapon stays with the models that carried it. @param {TypedWeapon} typed @returns {Weapon} */
function weaponOf({ name, values, rules, wargear, was }) {
  return { name, values, rules, wargear: wargear ?? (was && was !== name ? was : null) };
}

/** A row that was offered for an item of wargear, and given no stats. @param {TypedWeapon} row @param {Unit} unit */
const isStillWargear = ({ was, values, rules }, { datasheet }) =>
  was && !datasheet?.weapons.length && !rules.length && !Object.values(values).some(Boolean);

/** @param {Unit} unit */
export function edit(unit) {
  const [stats, weapons, abilities] = [statGrids(unit), weaponGrids(unit), unit.datasheet?.abilities ?? []];
  let keywords = unit.datasheet?.keywords ?? [];
  const read = () => {
    const typed = weapons.flatMap((it) => it.read()).filter((it) => !isStillWargear(it, unit));
    const recounted = typed.filter(({ was, carriers }) => !was || carriers !== unit.carriers[was]);
    const datasheet = {
      stats: stats.flatMap((it) => it.read()).filter(({ values }) => Object.keys(values).length),
      weapons: typed.map(weaponOf),
      keywords,
      abilities: abilities.filter(({ name }) => name),
    };
    return { datasheet, carriers: Object.fromEntries(recounted.map(({ name, carriers }) => [name, carriers])) };
  };
  const [{ line, attempt }, id, before] = [outcome(), randomId(), JSON.stringify(read())];
  const form = make(
    "form",
    { class: "stack" },
    ...[...stats, ...weapons].map(({ element }) => element),
    abilityList(abilities),
    field(
      "Keywords",
      textInput("Keywords", keywords.join(", "), 4000, (text) => (keywords = wordsIn(text))),
    ),
    make(
      "p",
      { class: "help" },
      "A stat or weapon that you change here also changes for the rules, where they use it. A weapon with no range is for close combat.",
    ),
    foot(
      line,
      make("span", { class: "grow" }),
      make("button", { type: "button", class: "button", "data-closes": true }, "Cancel"),
      make("button", { class: "button primary" }, "Save"),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => {
      const typed = read();
      if (JSON.stringify(typed) !== before) await call("POST", "/datasheets", { id, stands: unit.stands, ...typed });
      form.closest("dialog")?.close();
    });
  });
  fill(find("#datasheet-editor-body"), form);
  find("#datasheet-editor-title").textContent = unit.name;
  guard(form);
  openDialog("datasheet-editor").scrollTop = 0;
  find("tbody td input", form).focus({ preventScroll: true });
}
