/** On a phone the side panel is a sheet. Lowered, it shows the instruction, any question and the gold button. */
import { battle } from "../../core/battle.js";
import { phone } from "../../core/phone.js";
import { fill, find, findAll, icon, on } from "../../core/ui/dom.js";
import { showTab } from "../../core/ui/tabs.js";
import { clamp } from "../../render/shapes.js";
import { activeTool } from "../../table/active-tool.js";
import { stage } from "../../table/stage.js";
import { panel as orders } from "../orders/panel.js";

/** A shorter pull is a tap. */
const PULL_PIXELS = 16;

export const sheet = find(".panel");
const [head, toggle, instruction] = [find(".sheet-head"), find("#sheet-toggle"), find("#instruction")];

export const isRaised = () => sheet.hasAttribute("data-raised");

/** @param {boolean} raised */
function raise(raised) {
  if (raised === isRaised() || (raised && !phone.matches)) return;
  // A lowered log would count its news as read. Showing a tab raises the sheet, so this comes first.
  if (!raised) showTab("orders");
  sheet.toggleAttribute("data-raised", raised);
  toggle.ariaExpanded = String(raised);
  fill(toggle, icon(raised ? "down" : "up"), raised ? "Table" : "Orders");
}

function showInstruction() {
  const next = find("#next-thing", orders);
  instruction.dataset.side = next.dataset.side;
  const parts = findAll(":scope > :is(h2, p:first-of-type)", next);
  fill(instruction, ...parts.map((part) => part.cloneNode(true)));
}

/** The latest press on the sheet's head: where it began, and how far up it has pulled since. */
let pull = { y: 0, height: 0, by: 0 };

head.addEventListener("pointerdown", ({ pointerId, clientY }) => {
  head.setPointerCapture(pointerId);
  pull = { y: clientY, height: sheet.offsetHeight, by: 0 };
});
head.addEventListener("pointermove", ({ pointerId, clientY }) => {
  if (!head.hasPointerCapture(pointerId) || (!pull.by && Math.abs(clientY - pull.y) < PULL_PIXELS)) return;
  pull.by = pull.y - clientY;
  sheet.style.height = `${clamp(pull.height + pull.by, 0, innerHeight)}px`;
  raise(true);
});
head.addEventListener("lostpointercapture", () => {
  if (pull.by) raise(pull.by > 0);
  sheet.style.height = "";
});
// Chrome would take a quick pull for a fling, and spend the next tap on stopping it.
head.addEventListener("touchmove", (event) => pull.by && event.preventDefault());
// A tap waits for its click, which would otherwise land on whatever the sheet had put under the finger.
head.addEventListener("click", () => pull.by || raise(!isRaised()));
toggle.addEventListener("click", () => raise(!isRaised()));

/** A weapon that has choices to make keeps its card in view until Aim is pressed. */
function hasChoices() {
  return activeTool.tool.name === "aim" && orders.querySelector(".order[open] > form > [data-control]");
}

battle.on("tool", () => activeTool.borrowed && !hasChoices() && raise(false));
// The computer plays at once, and its go is there to be watched.
battle.on("events", ({ events }) => {
  const handedOver =
    events[0].by === battle.seat && events.some(({ type }) => type === "go_ended" || type === "phase_began");
  if (handedOver && battle.toAct.some((side) => battle.setup.computer?.[side])) raise(false);
});
stage.host.addEventListener("pointerdown", () => raise(false));
on("click", "#next-unused, #suggest, #missed-play, #chosen-show, #panel-orders button[data-spot]", () => raise(false));
on("submit", ".order form", (form) => form.querySelector(":invalid") || raise(false));
on("picked", ".order", () => setTimeout(() => (!activeTool.borrowed || hasChoices()) && raise(true)));
on("click", "#sheet-next", () => find("#next-unused").click());
on("tab-shown", ".panel", () => raise(true));
// Whoever has just started a battle must first send the link.
find("#open-seats").addEventListener("htmx:after:request", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.hasAttribute("hx-post")) raise(true);
});
// Offers that want an answer lie in the Orders tab, and not among the questions.
const offers = new MutationObserver((changes) => {
  if (changes.some(({ target, oldValue }) => oldValue !== null && !(/** @type {HTMLElement} */ (target).hidden)))
    raise(true);
});
for (const offer of findAll("#panel-orders > .prompt")) {
  offers.observe(offer, { attributeFilter: ["hidden"], attributeOldValue: true });
}
for (const type of ["drawn", "instruction-changed"]) orders.addEventListener(type, showInstruction);
phone.addEventListener("change", () => raise(false));
raise(battle.ending.finished);
