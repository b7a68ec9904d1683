/** Rewinding, to an entry of the log or to a point in the list. */
import { insist } from "../core/api.js";
import { battle } from "../core/battle.js";
import { confirmed } from "../pages/dialogs.js";
import { find, findAll, icon, make, on } from "../pages/dom.js";
import { fetchForm } from "../panels/fetching.js";

/** @import { BattleEvent } from "../core/types.js" */

const log = find("#log");
const points = find("#rewind-points");
/** @type {HTMLDialogElement} */
const dialog = find("#rewind-dialog");

/** Another seat's log numbers its events differently, so only the referee's own has the buttons. */
function offerInLog() {
  const offered = battle.plays && !battle.looking;
  for (const entry of findAll(".entry", log)) {
    const button = entry.querySelector(".rewind-here");
    const wanted = offered && Number(entry.dataset.last) < battle.seq;
    if (!wanted) button?.remove();
    else if (!button) {
      const marks = { type: "button", class: "button small rewind-here", "data-rewinds": entry.dataset.last };
      entry.append(make("button", marks, icon("replay"), "Rewind to here"));
    }
  }
}

on("click", "[data-rewinds]", async (button) => {
  const what = button.closest("li")?.querySelector(".title, .divider")?.textContent?.trim().replace(/\s+/g, " ");
  const text = `The table goes back to just after “${what}”, and open questions are dropped. The log keeps everything, later rolls will be new ones, and players will remember what they saw.`;
  if (!(await confirmed({ title: "Rewind the battle?", text, yes: "Rewind", danger: true }))) return;
  /** @type {{events: BattleEvent[]}} */
  const { events } = await insist(`/events?after=${Number(button.dataset.rewinds) - 1}`);
  if (await battle.send({ type: "rewind", action: events[0].action })) dialog.close();
});
on("click", "[data-rewind-before]", ({ dataset }) => fetchForm(`rewind?before=${dataset.rewindBefore}`, points));
dialog.addEventListener("opening", () => fetchForm("rewind", points));
new MutationObserver(offerInLog).observe(log, { childList: true });
battle.on("events", offerInLog);
