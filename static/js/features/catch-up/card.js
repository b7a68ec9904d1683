/** "While you were away": the offer to play it, the trails of the units that moved, and the unread chat. */
import { askWithRetry } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { fill, find, make, on, seatName } from "../../core/ui/dom.js";
import { stage } from "../../table/stage.js";
import { showError } from "../replay/requests.js";
import { play, skip } from "./playback.js";
import { trails, trailsOf } from "./trails.js";

/** @import { BattleEvent } from "../../core/types.js" */

/** Events that show nothing on the table. */
const ASIDES = new Set([
  "advice_allowed",
  "battle_finished",
  "battle_imported",
  "battle_renamed",
  "computer_seated",
  "finish_offered",
  "go_ended",
  "message_sent",
  "nonce_added",
  "note_written",
  "phase_began",
  "reason_given",
  "referee_ruled",
  "seat_changed",
  "sides_named",
  "standing_orders_given",
  "time_limit_offered",
  "time_limit_set",
  "timers_switched",
]);

const card = find("#missed");
const chat = find("#missed-chat");
const watch = find("#missed-play");

/** What was missed since event `after`, and how to say that it has been seen. */
let missed = { after: 0, events: /** @type {BattleEvent[]} */ ([]), seen: () => {} };
/** The events whose moves are drawn. They outlast the card, until the player's go ends. @type {BattleEvent[]} */
let trailed = [];
let asked = 0;

/** @param {number} after */
async function eventsAfter(after) {
  /** @type {BattleEvent[]} */
  const events = [];
  for (let seq = after; seq < battle.seq; seq = events.at(-1)?.seq ?? Infinity) {
    /** @type {{events: BattleEvent[]}} */
    const page = await askWithRetry(`/events?after=${seq}`);
    if (!page.events.length) break;
    events.push(...page.events);
  }
  return events;
}

/** @param {BattleEvent[]} events */
function summaryOf(events) {
  const fallen = new Set(events.flatMap((it) => (it.type === "stand_affected" && it.removed ? [it.stand] : [])));
  /** @type {[number, string, string][]} */
  const counts = [
    [trailsOf(events, battle.stands).length, "unit moved", "units moved"],
    [[...fallen].filter((id) => battle.stands.get(id)?.removed).length, "stand fell", "stands fell"],
    [
      events.filter((it) => it.type === "prompt_answered" && it.by_standing_order && it.by === battle.seat).length,
      "answer by standing order",
      "answers by standing order",
    ],
  ];
  const late = events.some((it) => it.type === "time_called" && it.sides.some((side) => side === battle.seat));
  const parts = counts.filter(([count]) => count).map(([count, one, many]) => `${count} ${count === 1 ? one : many}`);
  return [...(late ? ["Your time ran out"] : []), ...parts].join(" · ");
}

function drawTrails() {
  stage.show("trails", battle.looking ? [] : trails(trailed, battle.stands));
}

function close() {
  card.hidden = true;
  missed.seen();
}

/** @param {number} after the last event that was seen @param {() => void} seen called once the rest has been */
export async function show(after, seen) {
  const turn = ++asked;
  const events = await eventsAfter(after);
  if (turn !== asked) return;
  const talk = events.flatMap((it) => (it.type === "message_sent" && it.by !== battle.seat ? [it] : []));
  const lines = talk.map(({ by, player, text, to }) =>
    make("li", {}, seatName(by ?? "referee", player ?? undefined), to && " (whisper)", " ", text),
  );
  const shows = events.some(({ type }) => !ASIDES.has(type));
  if (!shows && !talk.length) return seen();
  fill(chat, ...lines);
  missed = { after, events, seen };
  fill(find("#missed-news"), make("b", {}, "While you were away"), summaryOf(events));
  [card.hidden, watch.hidden] = [false, !shows];
  chat.scrollTop = chat.scrollHeight;
  if (shows) trailed = events;
  drawTrails();
}

on("click", "#missed-play", async () => {
  if (watch.matches(":disabled")) return;
  watch.toggleAttribute("disabled", true);
  try {
    await play(missed.after);
    if (!chat.children.length) close();
  } catch (error) {
    showError(error);
  } finally {
    watch.toggleAttribute("disabled", false);
  }
});
on("click", "#missed-close", close);
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (watch.matches(":disabled")) return skip();
  trailed = [];
  drawTrails();
});
battle.on("events", ({ events, live }) => {
  const own = live && !document.hidden && events[0].by === battle.seat ? events.map(({ type }) => type) : [];
  if (own.includes("message_sent")) chat.replaceChildren();
  const acted = own.some((type) => !ASIDES.has(type) || type === "phase_began" || type === "go_ended");
  const handedOver = own.includes("go_ended") || (own.includes("phase_began") && battle.toAct.join() !== battle.seat);
  if (acted) skip();
  // The chat may stay on show, but the next visit must not offer this go again, with the player's own moves in it.
  if (acted && !card.hidden) missed.seen();
  watch.hidden ||= acted;
  if (!card.hidden && (handedOver || (watch.hidden && !chat.children.length))) close();
  if (handedOver) trailed = [];
  if (live && !battle.side && events.some(({ type }) => type === "phase_began")) trailed = [];
});
battle.on("change", drawTrails);
