/** Every figure by its look, such as `ancient/pike`. app/battle/model/pieces/look.py lists the same ones. */

import { single } from "./bodies.js";
import { etch, flat, oval } from "./parts.js";
import { ANCIENT } from "./periods/ancient.js";
import { FANTASY } from "./periods/fantasy.js";
import { MODERN } from "./periods/modern.js";
import { MUSKETS } from "./periods/musket.js";
import { SCIFI } from "./periods/scifi.js";

/** @import { Figure } from "./types.js" */

/** `like` is the period that supplies the kinds that this one lacks.
 * @type {Record<string, {title: string, figures: Record<string, Figure>, like: string}>} */
export const PERIODS = {
  ancient: { title: "Ancient and medieval", figures: ANCIENT, like: "fantasy" },
  musket: { title: "Horse and musket", figures: MUSKETS, like: "ancient" },
  modern: { title: "World wars", figures: MODERN, like: "scifi" },
  fantasy: { title: "Fantasy", figures: FANTASY, like: "ancient" },
  scifi: { title: "Science fiction", figures: SCIFI, like: "modern" },
};

export const NEUTRAL = "token";

export const FIGURES = new Map([
  [
    NEUTRAL,
    single(
      "",
      18,
      18,
      ["coat", oval(0, 0, 8)],
      etch(oval(0, 0, 6.4), "pale", 0.6),
      flat("white", "M0-4.400L4 3 0 1-4 3z"),
    ),
  ],
  ...Object.entries(PERIODS).flatMap(([period, { figures }]) =>
    Object.entries(figures).map(([name, figure]) => /** @type {const} */ ([`${period}/${name}`, figure])),
  ),
]);

const BLIND = single("blind", 16, 22, [
  "coat",
  `M-6-4a6 6 0 1 1 9.5 4.9Q1.7 2 1.7 4.5h-3.4Q-1.7.3 1.4-1.8A2.6 2.6 0 1 0-2.6-4z${oval(0, 8, 2)}`,
]);

/** @type {Record<string, string>} */
const USUAL = {
  infantry: "modern/rifle",
  "machine-gun": "modern/machine gun",
  mortar: "modern/mortar",
  gun: "modern/howitzer",
  command: "modern/command",
  observer: "modern/observer",
  cavalry: "musket/dragoon",
  vehicle: "modern/truck",
  tank: "modern/tank",
  walker: "scifi/walker",
  hero: "fantasy/hero",
  wizard: "fantasy/wizard",
  monster: "fantasy/dragon",
  engine: "ancient/catapult",
};

/** A blind shows nothing of its look. @param {{kind?: string, look?: string | null}} stand */
export const figureOf = ({ kind = "infantry", look }) =>
  kind === "blind" ? BLIND : (FIGURES.get(look ?? USUAL[kind]) ?? BLIND);

/** The period that most of these stands are from, if any has one. @param {Iterable<{look?: string | null}>} stands */
export function periodOf(stands) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { look } of stands) if (look) counts.set(look, (counts.get(look) ?? 0) + 1);
  const count = (/** @type {string} */ period) =>
    [...counts].reduce((sum, [look, many]) => (look.startsWith(`${period}/`) ? sum + many : sum), 0);
  return Object.keys(PERIODS)
    .filter(count)
    .sort((a, b) => count(b) - count(a))
    .at(0);
}

/** A look for a new stand that suits the company it joins.
 * @param {string} kind @param {Iterable<{look?: string | null}>} stands */
export function lookAmong(kind, stands) {
  const period = periodOf(stands);
  const within = (/** @type {string} */ of) =>
    [...FIGURES].find(([look, it]) => look.startsWith(of) && it.kind === kind)?.[0];
  return period && (within(period) ?? within(PERIODS[period].like));
}
