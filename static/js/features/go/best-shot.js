/** Pointing at an enemy with a unit selected puts a button by it, which fires the unit's best shot. */
import { ask } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { fill, icon, make } from "../../core/ui/dom.js";
import { baseReach } from "../../render/shapes.js";
import { activeTool } from "../../table/active-tool.js";
import { standUnder } from "../../table/hit-test.js";
import { idsOf, ownSelection } from "../../table/selection.js";
import { stage } from "../../table/stage.js";

/** @import * as T from "../../core/types.js" */

/** The pointer must rest this long, so that crossing an army weighs no shots. */
const REST_MS = 150;
/** The button stays while the pointer is this near its target, on the way to it. */
const NEAR_PIXELS = 70;
/** No more stands than this fit in an address. */
const MOST_FIRERS = 100;

const button = make("button", { type: "button", id: "best-shot", class: "button primary best-shot" });
button.hidden = true;
stage.host.after(button);

/** @type {T.Stand[]} A finger cannot point without selecting, so for touch these outlast a tap on an enemy. */
let firers = [];
/** @type {T.Stand | null} */
let target = null;
/** @type {T.BestShot | null} */
let shot = null;
let timer = 0;

/** @param {T.Stand} stand */
const isEnemy = (stand) => firers.length > 0 && stand.side !== firers[0].side;

/** @param {T.Stand | null} stand */
function aimAt(stand) {
  if (stand === target) return;
  [target, shot, button.hidden] = [stand, null, true];
  clearTimeout(timer);
  if (stand && battle.toAct.includes(firers[0].side)) timer = setTimeout(() => offer(stand), REST_MS);
}

/** @param {T.Stand} stand */
async function offer(stand) {
  const [asked, query] = [timer, new URLSearchParams(idsOf(firers).map((id) => ["firer", id]))];
  /** @type {T.BestShot | null} The weapons' cards still work, so a failure needs no message. */
  const best = await ask(`/best-shot?target=${encodeURIComponent(stand.id)}&${query}`).catch(() => null);
  if (!best || stand !== target || asked !== timer) return;
  shot = best;
  const harm = [
    !best.has_odds && "no exact odds",
    best.removed >= 0.005 && `${best.removed.toFixed(2)} destroyed`,
    best.hurt >= 0.005 && `${best.hurt.toFixed(2)} hurt`,
  ];
  const odds = [...harm, best.danger_close && "danger close"].filter(Boolean).join(", ");
  fill(button, icon("target"), best.weapon, odds && make("small", {}, odds));
  button.title = `Attack ${stand.name} now. The figures are the stands expected.`;
  button.hidden = false;
  place(stand);
}

/** Just above the stand, or below it at the top of the window. @param {T.Stand} stand */
function place(stand) {
  const [{ x, y }, board] = [stage.toScreen(stand), stage.host.getBoundingClientRect()];
  const [reach, half] = [baseReach(stand.base) * stage.renderer.scale + 2, button.offsetWidth / 2];
  const above = y - reach - button.offsetHeight;
  button.style.left = `${Math.min(Math.max(x, board.left + half), board.right - half) - half}px`;
  button.style.top = `${above < board.top ? y + reach : above}px`;
}

activeTool.addEventListener("update", () => {
  const { pointer, tool, dragging } = activeTool;
  if (tool.name !== "select" || dragging) return aimAt(null);
  if (target && shot) place(target);
  if (!pointer || pointer.touch) return;
  const stand = standUnder(pointer);
  if (stand) return aimAt(isEnemy(stand) ? stand : null);
  const away = target && Math.hypot(target.x - pointer.at.x, target.y - pointer.at.y) - baseReach(target.base);
  if (away && away > stage.inches(NEAR_PIXELS)) aimAt(null);
});

battle.on("selection", ([first]) => {
  const tapped = activeTool.touch && battle.stands.get(first);
  if (tapped && isEnemy(tapped) && !battle.commands(tapped)) return aimAt(tapped);
  firers = ownSelection().slice(0, MOST_FIRERS);
  aimAt(null);
});
battle.on("change", () => {
  firers = ownSelection().slice(0, MOST_FIRERS);
  aimAt(null);
});

button.addEventListener("click", () => {
  const command = shot?.command;
  aimAt(null);
  if (command) battle.send({ ...command, id: undefined });
});
