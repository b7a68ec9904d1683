/** Turns one action's events into a story. */

import { diceRolled, resultsOf } from "./dice.js";
import { moveResumed, standsMoved, templateTriggered } from "./moves.js";
import { shotAimed, shotLanded, standAffected, templateLifted, templateScattered } from "./shots.js";
import { Timeline } from "./timeline.js";
import { trayOf } from "./tray.js";

/** @import { Before, Scene } from "../types.js" */
/** @import { Collection, Cue, Effect, Events, Told } from "./events.js" */
/** @typedef {{cues: Cue[], effects: Effect[], length: number, outcome: number, haste: number, landing?: {seq: number, at: number}}} Story
 * `length` is in the story's own time, which runs `haste` times as fast as the clock. So is `outcome`, by when its
 * dice have fallen and their results are shown; it is 0 with no dice. `landing` is its first shot's event, and when its
 * last has burst. */

/** @type {readonly Collection[]} */
export const COLLECTIONS = ["stands", "templates", "markers", "missions"];
/** Milliseconds: the longest that any action takes to tell, and how long its last picture stays to be read. */
export const LONGEST = 6000;
const LINGER = 1300;
const STILL = 2500;
const MOST_EVENTS = 1500;

/** @type {{[T in keyof Events]: (timeline: Timeline, event: Events[T]) => void}} */
const ANIMATORS = {
  stands_moved: standsMoved,
  template_triggered: templateTriggered,
  move_resumed: moveResumed,
  shot_aimed: shotAimed,
  shot_landed: shotLanded,
  dice_rolled: diceRolled,
  stand_affected: standAffected,
  template_scattered: templateScattered,
  template_lifted: templateLifted,
};

/** Null if there is nothing to tell. With `still`, results show at once and nothing moves.
 * @param {readonly Told[]} events @param {Before} before @param {Scene} scene @returns {Story | null} */
export function storyOf(events, before, scene, { dragged = false, still = false } = {}) {
  if (events.length > MOST_EVENTS) return null;
  const byHand = dragged && !events.some(({ type }) => type === "template_triggered");
  const timeline = new Timeline(events, before, scene);
  for (const event of events) {
    const animate = ANIMATORS[/** @type {keyof Events} */ (event.type)];
    if (animate && !(byHand && event.type === "stands_moved")) animate(timeline, /** @type {never} */ (event));
    for (const collection of COLLECTIONS) {
      for (const [id, thing] of Object.entries(event.changes?.[collection] ?? {})) {
        timeline.cue(collection, id, thing, timeline.readyAt(collection === "stands" ? id : ""));
      }
    }
  }
  const { tray, results } = timeline;
  if (tray.length) timeline.keep(tray[0].at, trayOf(timeline), 4);
  if (results.length) timeline.keep(Math.min(...results.map(({ at }) => at)), resultsOf(timeline), 3);
  const effects = timeline.effects
    .filter(({ lasting }) => lasting || !still)
    .sort((a, b) => (a.layer ?? 0) - (b.layer ?? 0));
  if (!effects.length) return null;
  if (still)
    return {
      cues: [],
      effects: effects.map((effect) => ({ ...effect, from: -1e6 })),
      length: STILL,
      outcome: 0,
      haste: 1,
    };
  const end = timeline.gather() + (effects.some(({ lasting }) => lasting) ? LINGER : 0);
  const length = effects.reduce((last, { to, lasting }) => (lasting ? last : Math.max(last, to)), end);
  const outcome = events.some(({ type }) => type === "dice_rolled") ? timeline.gather() : 0;
  const [shot, aimed] = ["shot_landed", "shot_aimed"].map((kind) => events.find(({ type }) => type === kind));
  const seq = (shot ?? aimed)?.seq;
  return {
    landing: seq ? { seq, at: shot ? timeline.readyAt("") : timeline.gather() } : undefined,
    cues: timeline.cues.sort((a, b) => a.at - b.at),
    effects,
    length,
    outcome,
    haste: Math.max(1, length / LONGEST),
  };
}
