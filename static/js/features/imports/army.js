/** The review of an army: what was read, the player's corrections, and where it goes. */

import { randomId } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { called } from "../../core/sides.js";
import { confirmed } from "../../core/ui/dialogs.js";
import { make } from "../../core/ui/dom.js";
import { toast } from "../../core/ui/toast.js";
import { guard, mayDiscard } from "../../core/ui/unsaved.js";
import { inPlay } from "../../render/shapes.js";
import { deployStands } from "../../table/tools.js";
import { borrowStats } from "./borrow.js";
import { unknownWeapons } from "./counts-as.js";
import { nextSize, notesOn, readAs, sizeRequest, sizesWillDo } from "./doubts.js";
import { ownWeapons } from "./own-weapons.js";
import { button, counted, dialog, field, foot, outcome, show } from "./steps.js";
import { call, downloadCsv } from "./transfer.js";
import { groupsOf, unitRows } from "./unit.js";

/** @import { BattleEvent, Stand } from "../../core/types.js" */
/** @import { Review, Roster, SavedArmy } from "./types.js" */

const UNITS_A_PAGE = 60;
const MOST_FIELDS = 40;
const GIVING_UP = {
  title: "Give up this army?",
  text: "Your corrections will be lost.",
  yes: "Give up",
  no: "Keep checking",
};
const HEADINGS = ["Unit", "Count", "Kind", "Base (mm)", "Points"];

/** Whether it was saved. @param {Roster} roster */
export async function saveArmy(roster) {
  /** @type {SavedArmy[]} */
  const saved = await (await call("GET", "/saved-armies")).json();
  const question = { title: "Replace it?", text: `You have already saved an army called “${roster.name}”.` };
  if (saved.some(({ name }) => name === roster.name) && !(await confirmed({ ...question, yes: "Replace" })))
    return false;
  await call("POST", "/saved-armies", roster);
  toast(`Saved “${roster.name}” for later battles in this browser.`);
  return true;
}

/** @param {Review} review @param {string | undefined} side @param {() => void} back */
export function reviewArmy(review, side, back) {
  const { roster } = review;
  fixKinds(review);
  let saved = JSON.stringify(roster);
  const totals = make("p", { class: "import-totals", role: "status" });
  const sizes = sizeRequest(roster);
  const count = () => {
    sizes.refresh();
    const stands = roster.units.reduce((sum, unit) => sum + (unit.models || 0), 0);
    const points = roster.points ? [counted(roster.points, "point")] : [];
    totals.textContent = [counted(roster.units.length, "unit"), counted(stands, "stand"), ...points].join(" · ");
  };
  const name = make("input", { value: roster.name, required: true, maxlength: 200, pattern: ".*\\S.*" });
  name.addEventListener("input", () => Object.assign(roster, { name: name.value.trim() }));

  const { line, attempt } = outcome();
  const [hidden, reserve] = ["hidden", "reserve"].map((id) => make("input", { type: "checkbox", name: id }));
  // In a mission that is yet to be set up, an army on the table would do away with the roll-off.
  const mission = review.deploys_in_turn && Boolean(battle.victory.size || battle.setup.turns);
  const rollsOff = mission && !battle.setup.double_blind && ![...battle.stands.values()].some(inPlay);
  reserve.checked = rollsOff;
  const verb = () => (reserve.checked ? "Add to the reserve" : "Deploy");
  const go = make("button", { class: "button primary", autofocus: true }, verb());
  reserve.addEventListener("change", () => go.replaceChildren(verb()));
  const id = randomId();
  const own = ownWeapons(review, hidden);
  const deploy = async (byHand = false) => {
    if (!(await sizesWillDo(roster))) return nextSize(form)?.focus();
    const chosen = battle.side ?? new FormData(form).get("side");
    const order = {
      id,
      roster,
      side: chosen,
      hidden: hidden.checked,
      reserve: byHand || reserve.checked,
      own_weapons: own.wanted(),
    };
    /** @type {{events: BattleEvent[]}} */
    const { events } = await (await call("POST", "/armies", order)).json();
    const stands = events.flatMap((event) => (event.type === "stands_added" ? event.stands : []));
    dialog.close();
    if (byHand) placeByHand(stands.map((stand) => stand.id));
    else if (rollsOff && reserve.checked && !hidden.checked)
      toast("Your army is ready. When both are, roll off to deploy.");
    else report(stands, reserve.checked);
  };
  const save = async () => {
    const sent = JSON.stringify(roster);
    if (await saveArmy(roster)) saved = sent;
  };
  /** @param {() => Promise<unknown>} work */
  const checked = (work) => () => form.reportValidity() && attempt(work);

  /** @type {HTMLFormElement} */
  const form = make(
    "form",
    { class: "stack", "data-review": "army" },
    make("div", { class: "import-head" }, field("Army", name), totals),
    ...readAs(roster),
    notesOn(review),
    borrowStats(roster, attempt, (borrowed) => reviewArmy(borrowed, side, back)),
    own.note,
    unknownWeapons(review),
    sizes.request,
    unitList(review, count),
    foot(
      line,
      button("Back", async () => (await mayDiscard(dialog)) && back()),
      button("Save for later", checked(save)),
      button(
        "Export CSV",
        checked(() => downloadCsv(roster)),
        "download",
      ),
      make("span", { class: "grow" }),
      !battle.side && sideChoice(side ?? emptierSide()),
      make("label", { class: "check" }, hidden, "Hidden"),
      make("label", { class: "check" }, reserve, "In reserve"),
      button(
        "Place by hand",
        checked(() => deploy(true)),
      ),
      go,
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(deploy);
  });
  // Enter ends a correction; it must not deploy an army that is half checked.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (event.target.matches(".import-count")) nextSize(form, event.target)?.focus();
  });
  form.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), { capture: true });
  count();
  show("Check your army", form);
  nextSize(form)?.focus({ preventScroll: true });
  guard(form, { ...GIVING_UP, unsaved: () => JSON.stringify(roster) !== saved });
}

/** A guessed kind that the player has seen stands, whatever the unit is then renamed. @param {Review} review */
function fixKinds({ roster, readings }) {
  for (const [index, unit] of roster.units.entries()) {
    for (const [place, { profile }] of groupsOf(unit).entries()) {
      if (Object.keys(profile).length < MOST_FIELDS) profile.kind = readings[index][place].kind;
    }
  }
}

/** @param {Element} input */
const unfold = (input) => input.closest("details")?.setAttribute("open", "");

/** @param {Review} review @param {() => void} changed */
function unitList(review, changed) {
  const unshown = review.roster.units.map((unit, index) => ({ unit, readings: review.readings[index] }));
  const list = make("ul", { class: "plain import-units", "aria-label": "Units" });
  const page = () => {
    list.append(...unshown.splice(0, UNITS_A_PAGE).map((it) => unitRows(review, it.unit, it.readings, changed)));
    more.textContent = `Show more (${counted(unshown.length, "unit")} left)`;
    more.hidden = !unshown.length;
  };
  const more = button("", page);
  page();
  const headings = HEADINGS.map((heading) => make("span", {}, heading));
  return make("div", {}, make("div", { class: "import-row help", "aria-hidden": "true" }, ...headings), list, more);
}

function emptierSide() {
  const sides = new Set([...battle.stands.values()].map((stand) => stand.side));
  return sides.has("red") && !sides.has("blue") ? "blue" : "red";
}

/** @param {string} chosen */
function sideChoice(chosen) {
  const choices = ["red", "blue"].map((value) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: "side", value, checked: value === chosen }),
      called(value).name,
    ),
  );
  return make("fieldset", { class: "segments", "aria-label": "Side" }, ...choices);
}

/** The page may hear of the stands only after the route has answered. @param {string[]} ids */
function placeByHand(ids) {
  if (ids.some((id) => battle.stands.has(id))) deployStands(ids);
  else battle.addEventListener("change", () => placeByHand(ids), { once: true });
}

/** @param {Stand[]} stands @param {boolean} reserve */
function report(stands, reserve) {
  const kept = [...new Set(stands.filter((stand) => stand.reserve).map((stand) => stand.unit ?? stand.name))];
  if (reserve) toast(`${counted(stands.length, "stand")} in reserve. Bring them on from the Forces panel.`);
  else if (!kept.length) toast(`${counted(stands.length, "stand")} deployed.`);
  else {
    const names = `${kept.slice(0, 3).join(", ")}${kept.length > 3 ? ` and ${kept.length - 3} more` : ""}`;
    toast(`There was no room for ${names}. Bring them on from the reserve, in the Forces panel.`, { tone: "warning" });
  }
}
