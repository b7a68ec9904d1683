/** What the shot under the pointer, or the open order, would do. */

import { battle } from "../../core/battle.js";
import { inUnits } from "../../core/convert-lengths.js";
import { called } from "../../core/sides.js";
import { capitalised, fill, icon, make, seatName } from "../../core/ui/dom.js";

/** @import * as T from "../../core/types.js" */

const MOST_ROWS = 40;
const MOST_LABELS = 8;
const LEAST_SHOWN = 0.005;
/** In pixels. */
const SPREAD_HEIGHT = 32;
const SIDES = /** @type {const} */ (["red", "blue"]);

/** Rounding never turns a chance into a certainty, or a risk into none. @param {number} chance */
export function percent(chance) {
  if (chance > 1e-9 && chance < 0.01) return "<1%";
  if (chance > 0.99 && chance < 1 - 1e-9) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** @param {string} outcome */
const toneOf = (outcome) => (outcome === "removed" || outcome === "unhurt" ? outcome : "harmed");

/** Worst first. @param {Record<string, number>} odds */
function outcomesOf(odds) {
  const rank = (/** @type {string} */ outcome) => ["removed", "harmed", "unhurt"].indexOf(toneOf(outcome));
  return Object.entries(odds)
    .filter(([, chance]) => chance > 1e-9)
    .sort(([a], [b]) => rank(a) - rank(b));
}

/** @param {string} id @param {Record<string, number>} odds @param {string} [coverage] */
function standRow(id, odds, coverage) {
  const stand = battle.stands.get(id);
  if (!stand) return null;
  const bar = make("div", { class: "odds-bar" });
  // A stand can suffer several lesser results at once, so their chances do not add up.
  const { removed = 0, unhurt = 0 } = odds;
  const shares = Object.keys(odds).length ? { removed, harmed: 1 - removed - unhurt, unhurt } : {};
  for (const [tone, share] of Object.entries(shares)) {
    bar.appendChild(make("i", { "data-tone": tone })).style.width = `${share * 100}%`;
  }
  const words = make("p", { class: "odds-words" });
  for (const [outcome, chance] of outcomesOf(odds)) {
    const tone = { "data-tone": toneOf(outcome) };

    words.append(
      make(
        "span",
        tone,
        `${percent(chance)} ${outcome === "removed" ? "destroyed" : outcome.replaceAll(/[-_]/g, " ")}`,
      ),
      " ",
    );
  }
  const under = coverage && make("span", { class: "badge" }, coverage === "whole" ? "wholly under" : "partly under");
  return make("li", { "data-stand": id }, make("p", {}, seatName(stand.side, stand.name), under), bar, words);
}

/** @param {T.FirePreview} preview */
function standRows({ odds, covered }) {
  const coverage = new Map(covered.map((each) => [each.stand, each.coverage]));
  const risk = (/** @type {string} */ id) => (odds[id] ? 1 - (odds[id].unhurt ?? 0) + (odds[id].removed ?? 0) : 0);
  const ids = [...new Set([...coverage.keys(), ...Object.keys(odds)])].sort(
    (a, b) => Number(coverage.has(b)) - Number(coverage.has(a)) || risk(b) - risk(a),
  );
  if (!ids.length) return make("p", { class: "help" }, "No stand that you know of is at risk.");
  const rows = ids.slice(0, MOST_ROWS).map((id) => standRow(id, odds[id] ?? {}, coverage.get(id)));
  const more = ids.length > MOST_ROWS && make("li", { class: "help" }, `${ids.length - MOST_ROWS} more at less risk`);
  return make("ul", { class: "odds-stands plain", "aria-label": "Each stand's chances" }, ...rows, more);
}

/** @param {T.RollOdds} roll @param {T.FirePreview} preview */
function rollRow({ label, results }, preview) {
  const words = Object.entries(results).map(([result, chance]) =>
    make("span", {}, make("b", {}, percent(chance)), ` ${inUnits(result, preview)}`),
  );
  return make("li", {}, make("p", {}, label), make("p", { class: "odds-words" }, ...words));
}

/** @param {T.FirePreview} preview */
const rollRows = (preview) =>
  make(
    "ul",
    { class: "odds-stands plain", "aria-label": "Its rolls" },
    ...preview.rolls.map((it) => rollRow(it, preview)),
  );

/** The card itself shows some warnings, and asks about them. @param {HTMLElement} host @param {T.FirePreview} preview */
function warningNotes(host, preview) {
  const shown = [...(host.closest(".order")?.querySelectorAll("[data-warning]") ?? [])].map((it) => it.textContent);
  const others = preview.warnings.filter((text) => !shown.includes(text));
  return others.map((text) => make("p", { class: "note danger" }, inUnits(text, preview)));
}

/** @param {T.FirePreview["expected"]} expected */
function losses(expected) {
  const figures = SIDES.map((side) => {
    const loss = expected[side] ?? 0;
    const figure = loss > 0 && loss < 0.01 ? "<0.01" : loss.toFixed(2);
    return make("div", { "data-side": side }, make("dt", {}, called(side).name), make("dd", {}, figure));
  });
  return make("dl", { class: "readouts losses", title: "The stands that each side can expect to lose" }, ...figures);
}

/** A column for each number of losses that is at all likely. @param {T.UnitOdds} unit */
function unitSpread({ name, side, losses: chances, wiped_out: wipedOut, breaks, wounds }) {
  const likely = [...chances.keys()].filter((lost) => chances[lost] >= LEAST_SHOWN);
  const shown = [...chances.entries()].slice(likely[0], (likely.at(-1) ?? 0) + 1);
  const tallest = Math.max(...chances);
  const step = Math.ceil(shown.length / MOST_LABELS);
  const columns = shown.map(([lost, chance], place) => {
    const bar = make("i", { "data-tone": lost ? "removed" : "unhurt" });
    bar.style.height = `${(chance / tallest) * SPREAD_HEIGHT}px`;
    const [title, labelled] = [`Loses ${lost}: ${percent(chance)}`, place % step === 0];
    const figure = make("span", {}, step === 1 && percent(chance));
    return make("li", { title, "aria-label": title }, figure, bar, make("b", {}, labelled && String(lost)));
  });
  const ends = [
    wounds !== null && `${wounds.toFixed(1)} wounds`,
    `${percent(wipedOut)} wiped out`,
    breaks !== null && `${percent(breaks)} breaks`,
  ].filter(Boolean);
  return make(
    "div",
    { class: "odds-unit" },
    make("p", {}, seatName(side, name), make("span", {}, ends.join(" · "))),
    chances.length > 2 && make("ol", { class: "odds-spread plain", "aria-label": "Models lost" }, ...columns),
  );
}

const NO_ODDS = " It can go too many ways to weigh in time. You can still go ahead, and the dice decide as usual.";

/** Draws the odds that are showing again. @type {(() => void) | null} */
let redraw = null;
document.body.addEventListener("units-changed", () => redraw?.());

/** @param {HTMLElement} host @param {T.FirePreview | null} preview @param {boolean} [pointed] whether it has a target */
export function showOdds(host, preview, pointed = true) {
  // It never shrinks during one aim, or the panel would scroll to and fro as the template moves.
  host.style.minHeight = preview ? `${host.offsetHeight}px` : "";
  if (!preview) return fill(host);
  redraw = () => host.firstChild && showOdds(host, preview, pointed);
  const weighed = (pointed && preview.has_odds) || Object.keys(preview.odds).length > 0;
  const costly = preview.has_odds && (pointed || SIDES.some((side) => preview.expected[side]));
  const assumes = preview.has_odds ? preview.assumes : [];
  const first = !host.firstChild;
  fill(
    host,
    preview.danger_close && make("p", { class: "danger-close" }, icon("warning"), "Danger close"),
    ...preview.objections.map((why) => make("p", { class: "note danger objection" }, inUnits(why, preview))),
    ...warningNotes(host, preview),
    !preview.has_odds && make("p", { class: "note no-odds" }, make("b", {}, "No exact odds."), NO_ODDS),
    preview.rolls.length > 0 && rollRows(preview),
    costly && make("h3", { class: "heading" }, "Expected losses"),
    costly && losses(preview.expected),
    ...preview.units.map(unitSpread),
    ...preview.notes.pools.map((words) => make("p", { class: "help odds-pool" }, words)),
    preview.notes.by_hand.length > 0 &&
      make("p", { class: "note odds-by-hand" }, make("b", {}, "By hand"), ` ${preview.notes.by_hand.join(". ")}.`),
    ...assumes.map((what) => make("p", { class: "help assumes" }, icon("info"), capitalised(what))),
    (preview.rolls.length && !pointed ? costly : weighed) && standRows(preview),
  );
  if (first || !host.closest(".panel:hover")) host.closest(".order")?.scrollIntoView({ block: "nearest" });
}
