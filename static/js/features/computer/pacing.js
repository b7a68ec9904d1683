/** The server sends the computer's actions as fast as it makes them. This page shows them one at a time. */

import { pause } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { phone } from "../../core/phone.js";
import { called } from "../../core/sides.js";
import { recall, remember } from "../../core/storage.js";
import { fill, find, findAll, make, on } from "../../core/ui/dom.js";
import { toast } from "../../core/ui/toast.js";
import { stage } from "../../table/stage.js";
import { secondsLeft } from "../clocks/seconds-left.js";
import { panel } from "../orders/panel.js";

/** @import { BattleEvent, Side } from "../../core/types.js" */

/** How long an action stays before the next, at least. */
const READING_MS = 700;
const LOOK_MS = 50;
/** With less than this on the player's running clock, the rest is skipped for them. */
const SHORT_SECONDS = 60;
const FAST = "computer-fast";
const SIDES = /** @type {const} */ (["red", "blue"]);

const banner = find("#computer-go");
const reason = find("#computer-reason");

/** The side of each action that has arrived and is not yet shown. @type {Side[]} */
const held = [];
let skipping = false;
let readBy = 0;
/** Whether an action's animation is cut short once it has had its time. */
let fast = Boolean(recall(FAST));

const computerSides = () => SIDES.filter((side) => battle.setup.computer?.[side]);

/** A player who has handed it their own side can still act. Only its actions end with a reason. @param {BattleEvent[]} events */
function computerOf(events) {
  const side = computerSides().find((each) => each === events[0].by);
  return side !== battle.side || events.some(({ type }) => type === "reason_given") ? side : undefined;
}

/** This player's, if the server has started it. */
function runningClock() {
  const timer = battle.side && battle.liveTimers?.limit && battle.liveTimers[battle.side];
  return timer && timer.since !== null ? timer : null;
}

function isShortOfTime() {
  const timer = runningClock();
  return timer && battle.liveTimers?.limit?.result !== "nothing" && secondsLeft(timer) < SHORT_SECONDS;
}

/** @param {BattleEvent[]} events */
function pace(events) {
  const side = computerOf(events);
  if (!side) {
    // Neither the answer to this player's own command nor the referee's rewind must wait behind the animation.
    const own = events[0].by === battle.seat && events[0].type !== "nonce_added";
    if (held.length && (own || events.some(({ type }) => type === "battle_rewound"))) skip();
    return undefined;
  }
  held.push(side);
  battle.behind = true;
  draw();
  return async () => {
    while (!skipping && !document.hidden && ((stage.renderer.telling && !fast) || performance.now() < readBy)) {
      if (isShortOfTime()) skip();
      await pause(LOOK_MS);
    }
    if (fast) stage.renderer.skip();
    held.shift();
    battle.behind = held.length > 0;
  };
}

function skip() {
  skipping = true;
  stage.renderer.skip();
}

/**
 * Orders is not fetched while actions are held back, and a late answer is from after them. Either way it may say that
 * it is this player's go. On a phone the reason goes here, since the banner has no room for it.
 */
function drawWaiting() {
  const [instruction] = findAll("#next-thing", panel);
  const playing = held.length > 0 || (!banner.hidden && reason.textContent);
  if (!instruction || !playing || !battle.side) return;
  if (battle.toAct.includes(battle.side) || battle.setup.computer?.[battle.side]) return;
  const side = battle.side === "red" ? "blue" : "red";
  const { name, phrase } = called(side);
  const hurry = runningClock() && "Your clock is running. Press Skip to play now.";
  const words = hurry || (phone.matches && reason.textContent) || `Waiting for ${phrase}.`;
  instruction.dataset.side = side;
  fill(instruction, make("h2", { class: "heading" }, `${name} to play`), make("p", {}, words));
  for (const part of findAll("#go-buttons, #to-place", panel)) part.remove();
  panel.dispatchEvent(new Event("instruction-changed"));
}

function draw() {
  const stopped = battle.ending.offered_by.length > 0 || battle.atEnd;
  const acting = held[0] ?? computerSides().find((side) => !stopped && battle.toAct.includes(side));
  banner.hidden = !acting;
  find("#computer-fast").ariaPressed = String(fast);
  if (acting) {
    banner.dataset.side = acting;
    find("#computer-doing").textContent = `${called(acting).name} (computer)`;
  } else {
    skipping = false;
    reason.textContent = "";
  }
  drawWaiting();
}

battle.pace = pace;
battle.hurry = skip;
battle.on("events", ({ events }) => {
  const failure = events.findLast((it) => it.type === "reason_given" && it.failed);
  if (failure && "text" in failure) toast(failure.text);
  if (!computerOf(events)) return;
  if (skipping) stage.renderer.skip();
  const shown = events.some(
    ({ type }) => !["phase_began", "go_ended", "reason_given", "timers_switched"].includes(type),
  );
  readBy = performance.now() + (shown ? READING_MS : 0);
  const last = events.at(-1);
  reason.textContent = shown && last?.type === "reason_given" ? last.text : "";
});
battle.on("timers", drawWaiting);
battle.on("change", draw);
panel.addEventListener("htmx:after:swap", drawWaiting);
on("click", "#computer-skip", skip);
on("click", "#computer-fast", () => {
  fast = !fast;
  remember(FAST, fast ? "yes" : "");
  draw();
});
addEventListener("keydown", ({ key }) => key === "Escape" && !banner.hidden && skip());
draw();
