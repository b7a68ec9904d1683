/** The editor shows one topic at a time: a weapon, a table, the turn sequence and so on. */
import { namedIn } from "../../core/sides.js";
import { fill, find, findAll, icon, make } from "../../core/ui/dom.js";
import { draft, given, root, same } from "./draft.js";
import { button, contents, field, form, record } from "./forms.js";
import { inWords, isSmall } from "./inputs.js";

/** @import {Slot} from "./draft.js" */
/** @import {Part, Value} from "./types.js" */
/** @typedef {{id: string, name: string, slots: Slot[], weapon?: string}} Topic */

const COMMON = [
  "phases",
  "settings",
  "profile",
  "statuses",
  "mines",
  "ground",
  "unit_morale",
  "opportunity_fire",
  "stats",
  "attacks",
  "special_rules",
  "activation",
  "tokens",
  "counters",
  "decks",
  "rolls",
  "unit_orders",
  "reactions",
  "move_risks",
  "engagement",
  "fight",
  "tests",
  "token_limits",
  "objective_control",
  "deployment",
];
/** The game editor lists these first, with a word on each. @type {Record<string, string>} */
const GAME = {
  phases: "A turn is these phases in order. A weapon or an order can be kept to one kind of phase.",
  stats: "The numbers that models and weapons have. Stands that you add ask for them, and an imported list gives them.",
  attacks: "An attack is a series of rolls. The attacker’s failures and the defender’s successes go no further.",
  special_rules: "A rule that some models or weapons have. Put X in its name for a number, as in Blast(X).",
  tokens: "States that a unit can be in, such as shaken. Rules give them and ask for them, and so can players.",
  tests: "When a unit takes a test, what it must roll, and what follows.",
  unit_orders: "What a unit may do when it acts. With none, it moves and then attacks.",
  activation: "How the sides take turns within a phase: a unit at a time, from a bag, by cards or for points.",
};
const ABOUT = ["name", "summary", "credit", "reference"];
const ARMING =
  "Stands that list their weapons cannot fire this one until you arm them. " +
  "At the table, select them, choose Edit and tick it under Weapons.";
let chosen = "";

/** @returns {Topic[]} */
function topics() {
  const own = root.inside().filter((it) => ![...ABOUT, "weapons", ...COMMON].includes(String(it.key)));
  const loose = own.filter((it) => isSmall(it.part));
  const first = given.game ? Object.keys(GAME) : [];
  const common = COMMON.filter((key) => !first.includes(key))
    .map((key) => root.at(key))
    .filter((it) => it.key !== "profile" || it.value.length);
  /** @param {Slot} slot */
  const topic = (slot) => ({ id: slot.path, name: slot.name, slots: [slot] });
  const weapons = root.at("weapons").inside();
  return [
    ...(given.game ? [{ id: "about", name: "Name and notes", slots: ABOUT.map((key) => root.at(key)) }] : []),
    ...first.map((key) => topic(root.at(key))),
    ...weapons.map((slot) => ({ ...topic(slot), weapon: String(slot.key) })),
    ...(loose.length ? [{ id: "numbers", name: "General numbers", slots: loose }] : []),
    ...[...own.filter((it) => !loose.includes(it)), ...common].map(topic),
  ];
}

export const current = () => topics().find((topic) => topic.id === chosen) ?? topics()[0];

/** @param {string} path */
export const topicOf = (path) =>
  topics().find((topic) => topic.slots.some((it) => `${path}.`.startsWith(`${it.path}.`)));

/** The field for a path, or else the nearest thing round it. @param {string} path */
export function placeOf(path) {
  const around = findAll("#topic [data-path]").filter((it) => `${path}.`.startsWith(`${it.dataset.path}.`));
  return around.at(-1);
}

/** @param {string} path */
export function show(path) {
  chosen = topicOf(path)?.id ?? current().id;
  drawList();
  drawTopic(current());
  const place = placeOf(path) ?? find("#topic");
  for (let fold = place.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const first = /** @type {HTMLElement | null} */ (place.querySelector("input, select, button"));
  if (path) (first ?? place).focus();
  draft.dispatchEvent(new Event("topic"));
}

export function drawList() {
  const now = current().id;
  /** @param {Topic} topic */
  const entry = ({ id, name, slots }) => {
    // A battle's settings were chosen at its start, and are no house rule.
    const chosenAtStart = id === "settings" && document.body.dataset.battle;
    const changed = chosenAtStart
      ? !same(draft.numbers.settings, given.opened.settings)
      : slots.some((it) => it.changed || it.standard === undefined);
    const mark =
      changed && make("span", { class: "dot", role: "img", "aria-label": given.game ? "not saved" : "not standard" });
    const click = () => show(slots[0].path);
    return make("button", { type: "button", "aria-current": id === now && "true", click }, name, mark);
  };
  const weapons = topics().filter((topic) => topic.weapon);
  const main = topics().filter((topic) => given.game && (topic.id === "about" || topic.id in GAME));
  const others = topics().filter((topic) => !topic.weapon && !main.some((it) => it.id === topic.id));
  const removed = Object.keys(root.at("weapons").standard).filter((key) => !Object.hasOwn(draft.numbers.weapons, key));
  fill(
    find("#topics"),
    main.length > 0 && make("h2", { class: "heading" }, "The game"),
    ...main.map(entry),
    make("h2", { class: "heading" }, "Weapons"),
    make("button", { type: "button", class: "new", "data-opens": "weapon-dialog" }, icon("plus"), "New weapon…"),
    ...weapons.map(entry),
    ...removed.map(restorer),
    make("h2", { class: "heading" }, main.length ? "More rules" : "The game"),
    ...others.map(entry),
  );
}

/** Puts back a standard weapon that was removed. @param {string} key */
function restorer(key) {
  const slot = root.at("weapons").at(key);
  const click = () => slot.reshape(slot.standard);
  return make("button", { type: "button", class: "new", click }, icon("restore"), `Restore ${slot.standard.name}`);
}

/** @param {Topic} topic */
function drawTopic({ id, name, slots, weapon }) {
  const reset = () => {
    if (id === "settings") draft.stated.clear();
    for (const slot of slots) slot.reshape(slot.standard);
  };
  const standard = slots[0].standard !== undefined;
  const head = make(
    "header",
    { class: "row" },
    make("h2", { class: "grow" }, name),
    standard && button(given.game ? "Back to what is saved" : "Reset to standard", "restore", reset),
    weapon && button("Remove this weapon", "trash", () => slots[0].remove()),
  );
  const carried = !given.game && weapon && !standard && slots[0].value.firer !== "none";
  const topic = find("#topic");
  const about = id in GAME && make("p", { class: "muted" }, GAME[id]);
  fill(topic, head, about, carried && make("p", { class: "note" }, ARMING), ...body(id, slots));
  const whole = id !== "numbers" && slots[0].house;
  if (!whole && !topic.querySelector(".house")) return;
  const key = `${whole ? "These are all house values" : "marks a house value"}: our own choice, where the source is silent.`;
  head.after(make("p", { class: "help" }, make("span", { class: "house" }, "H"), ` ${key}`));
}

/** @param {string} id @param {Slot[]} slots */
function body(id, slots) {
  const [slot] = slots;
  if (id === "numbers" || id === "about") return form(slots);
  if (slot.parent?.key === "weapons") return record(slot);
  if (id !== "settings" && id !== "profile") return contents(slot);
  const note =
    id === "profile" && make("p", { class: "muted" }, "What a stand has unless its own profile says otherwise.");
  return [note, make("div", { class: "values" }, ...slot.inside().map(setting))];
}

/** A setting or a profile's field describes its own value. @param {Slot} slot */
function setting(slot) {
  const { kind, label, help, least, most, whole, options } = slot.value;
  /** @type {[Value, string][]} */
  const choices = options.map((/** @type {Value} */ it) => [it.value, it.label]);
  /** @type {Part} */
  const item = choices.length ? { kind: "choice", choices } : { kind: "text" };
  const optional = slot.standard?.default === null;
  const part = kind === "list" ? { kind, item } : { kind, least, most, whole, choices, optional };
  const element = field(slot.at("default", part), namedIn(label), help);
  if (slot.parent?.key === "settings") offerToOverrule(element, slot.at("default", part), slot.value.id);
  return element;
}

/** Where a scenario has its own value, the player says which is to win.
 * @param {HTMLElement} element @param {Slot} slot @param {string} id */
function offerToOverrule(element, slot, id) {
  const others = given.scenarios.filter(({ settings }) => id in settings && !same(settings[id], slot.standard));
  if (!others.length) return;
  const box = make("input", { type: "checkbox", checked: draft.stated.has(id) });
  element.addEventListener("input", ({ target }) => {
    box.checked ||= target !== box;
    draft.stated[box.checked ? "add" : "delete"](id);
    if (!box.checked) slot.reshape(slot.standard);
  });
  const own = others.map(({ name, settings }) => `${name} uses: ${inWords(slot.part, settings[id])}.`);
  const notes = [
    ...[...element.children].slice(1),
    make("label", { class: "check" }, box, "In every scenario"),
    make("p", { class: "help" }, `Unless this is ticked, ${own.join(" ")}`),
  ];
  element.append(make("div", { class: "value-notes" }, ...notes));
}
