/** Rewinding, to an entry of the log or to a point in the list. */
import { askWithRetry } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { confirmed } from "../../core/ui/dialogs.js";
import { find, on } from "../../core/ui/dom.js";
import { fetchForm } from "../panels/fetching.js";

/** @import { BattleEvent } from "../../core/types.js" */

const points = find("#rewind-points");
/** @type {HTMLDialogElement} */
const dialog = find("#rewind-dialog");

on("click", "[data-rewinds]", async (button) => {
  const entry = button.closest("li");
  // One command can step through several phases, and the table goes back to the last.
  const title = [...(entry?.querySelectorAll(".divider") ?? [])].at(-1) ?? entry?.querySelector(".title");
  const what = title?.textContent?.trim().replace(/\s+/g, " ");
  const point = button.dataset.to ?? `just after “${what}”`;
  const text = `The table goes back to ${point}, and open questions are dropped. The log keeps everything, later rolls will be new ones, and players will remember what they saw.`;
  if (!(await confirmed({ title: "Rewind the battle?", text, yes: "Rewind", danger: true }))) return;
  /** @type {{events: BattleEvent[]}} */
  const { events } = await askWithRetry(`/events?after=${Number(button.dataset.rewinds) - 1}`);
  if (await battle.send({ type: "rewind", action: events[0].action })) button.closest("dialog")?.close();
});
on("click", "[data-rewind-before]", ({ dataset }) => fetchForm(`rewind?before=${dataset.rewindBefore}`, points));
dialog.addEventListener("opening", () => fetchForm("rewind", points));
