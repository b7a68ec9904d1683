/** The players' clocks in the top bar, and an offer to change them. The server alone decides when time is up. */

import { battle } from "../../core/battle.js";
import { called } from "../../core/sides.js";
import { find, on } from "../../core/ui/dom.js";
import { onDemand } from "../../core/ui/on-demand.js";
import { toast } from "../../core/ui/toast.js";
import { secondsLeft } from "./seconds-left.js";
import { termsOf, timeText } from "./words.js";

const TICK_MS = 250;
/** The share of the limit below which a clock is marked. */
const LOW = 0.1;

const button = find("#timers");
const card = find("#limit-offer");
let ticking = 0;

function tick() {
  clearTimeout(ticking);
  const timers = battle.liveTimers;
  if (!timers?.limit) return;
  for (const side of /** @type {const} */ (["red", "blue"])) {
    const now = secondsLeft(timers[side]);
    const row = find(`[data-side=${side}]`, button);
    const [face, text] = [
      find("[role=timer]", row),
      timeText(timers.limit.result === "nothing" ? now : Math.max(0, now)),
    ];
    if (face.textContent !== text) face.textContent = text;
    row.classList.toggle("running", timers[side].since !== null);
    row.classList.toggle("low", now < LOW * timers.limit.seconds);
  }
  if (timers.red.since !== null || timers.blue.since !== null) ticking = setTimeout(tick, TICK_MS);
}

function draw() {
  const { limit, offer, started } = battle.timers ?? {};
  button.hidden = !limit;
  button.toggleAttribute("disabled", !battle.plays);
  if (limit) button.title = `${termsOf(limit)}${started ? "" : " The clocks start with the first move."}`;
  tick();
  card.hidden = !(offer && battle.plays);
  if (!offer) return;
  const mine = offer.side === battle.seat;
  const terms = offer.limit ? `with clocks: ${termsOf(offer.limit)}` : "without clocks.";
  find("p", card).textContent = `${mine ? "You offer" : called(offer.side).does("offers", "offer")} to play ${terms}`;
  find("#limit-decline").textContent = mine ? "Withdraw the offer" : "Decline";
  find("#limit-agree").hidden = mine;
}

on("click", "[data-opens-clocks]", async () => (await onDemand(import("./dialog.js")))?.open());
on("click", "#limit-agree", () => battle.send({ type: "set_time_limit", limit: battle.timers?.offer?.limit }));
on("click", "#limit-decline", () => battle.send({ type: "set_time_limit", decline: true }));
battle.on("events", ({ events, live }) => {
  for (const event of live ? events : []) {
    if (event.type === "time_called")
      toast(`Time is up for ${event.sides.map((side) => called(side).phrase).join(" and ")}.`);
  }
});
battle.on("timers", tick);
battle.on("change", draw);
draw();
