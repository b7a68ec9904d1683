/** Pointing at a line of the log shows its place on the table; a click or a tap brings the place into view. */
import { battle } from "../core/battle.js";
import { find } from "../pages/dom.js";
import { showPlace } from "../table/tools.js";

const PLACED = "[data-at]";

/** One stand is shown where it stood at the time; several, where they are now. @param {EventTarget | null} target */
function placeOf(target) {
  if (!(target instanceof Element)) return null;
  const line = target.closest(PLACED) ?? target.closest(".passage, .gist")?.querySelector(PLACED);
  if (!(line instanceof HTMLElement)) return null;
  /** @type {string[]} */
  const ids = JSON.parse(line.dataset.stands ?? "[]").filter((/** @type {string} */ id) => battle.stands.has(id));
  return ids.length > 1 ? ids : /** @type {[number, number]} */ (JSON.parse(line.dataset.at ?? ""));
}

for (const lines of [find("#log"), find("#feed")]) {
  lines.addEventListener("pointerover", ({ target }) => showPlace(placeOf(target)));
  lines.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || showPlace(null));
}
find("#log").addEventListener("click", ({ target }) => {
  const place = placeOf(target);
  const reading = !getSelection()?.isCollapsed || (target instanceof Element && target.closest("summary"));
  if (place && !reading) showPlace(place, { centre: true });
});
