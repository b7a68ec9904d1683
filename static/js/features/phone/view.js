/** A phone cannot show the whole table at a size to play on, so its view goes to where the player is needed. */
import { battle } from "../../core/battle.js";
import { phone } from "../../core/phone.js";
import { fill, find, icon, make } from "../../core/ui/dom.js";
import { closeScale, groupNearest } from "../../render/close-up.js";
import { boundsOf, inPlay, middleOf, pointOf } from "../../render/shapes.js";
import { activeTool } from "../../table/active-tool.js";
import { ownSelection, standsInPlay, standsOf } from "../../table/selection.js";
import { stage } from "../../table/stage.js";
import { orderedSide } from "../orders/panel.js";
import { isRaised, sheet } from "./sheet.js";

/** @import { Stand } from "../../core/types.js" */

/** Pixels kept for the strip of hints and buttons. */
const STRIP = 50;
/** Inches round the nearest enemy that are shown with it, and twice as many if there is no firer to show. */
const TARGET_AREA = 5;
/** Below this share of the close scale, stands are too small to drag. */
const TOO_FAR = 0.6;

const { renderer, host } = stage;
const { camera } = renderer;
const toggle = find("#view-toggle");

const troops = () => standsInPlay().filter(({ side }) => !battle.side || side === battle.side);
/** @param {Stand} stand */
const isShown = (stand) => camera.shows(stand);

/** The camera's centre as `showTroops` left it. @type {object | null} */
let home = null;

/** The selection, or else as much of the army's middle as fits. */
function showTroops() {
  const stands = ownSelection().length ? ownSelection() : troops();
  if (!stands.length) return;
  const reach = Math.min(camera.width, camera.height) / closeScale(battle) / 2.5;
  renderer.closeIn(groupNearest(stands, middleOf(boundsOf(stands)), reach));
  home = camera.centre;
}

function showTargets() {
  const enemies = standsInPlay().filter(({ side }) => side !== orderedSide());
  if (!enemies.length || enemies.some(isShown)) return;
  const firers = ownSelection();
  const from = firers.length ? middleOf(boundsOf(firers)) : camera.centre;
  renderer.closeIn([...firers, ...groupNearest(enemies, from, (firers.length ? 1 : 2) * TARGET_AREA)]);
}

function showQuestion() {
  const prompt = [...battle.prompts.values()].find(({ seat }) => seat === battle.seat);
  if (!prompt) return;
  renderer.bringIntoView([...standsOf(prompt.stands).filter(inPlay), ...(prompt.at ? [pointOf(prompt.at)] : [])]);
}

/** The sheet lies over the table: across its foot, or down its side when the phone is turned. */
function measure() {
  const [over, table] = [sheet.getBoundingClientRect(), host.getBoundingClientRect()];
  const beside = over.left > table.left;
  document.body.style.setProperty("--sheet-height", `${over.height}px`);
  camera.foot = STRIP + (phone.matches && !beside && !isRaised() ? Math.max(0, table.bottom - over.top) : 0);
  camera.flank = phone.matches && beside ? over.width : 0;
  if (phone.matches) showQuestion();
}

function update() {
  renderer.follows = phone.matches && !activeTool.dragging && !activeTool.borrowed;
  const label = camera.fitted ? (battle.side ? "My troops" : "Zoom in") : "Whole table";
  if (toggle.textContent !== label) fill(toggle, icon(camera.fitted ? "zoom-in" : "fit"), make("span", {}, label));
}

const isMyGo = () => battle.toAct.some((side) => side === battle.side) && !battle.prompts.size;
let wasMyGo = isMyGo();

/** Once the opponent's last action has been told, the view comes home. */
function returnForMyGo() {
  if (renderer.telling || battle.prompts.size) return;
  if (renderer.follows && isMyGo() && !wasMyGo && !troops().some(isShown)) showTroops();
  wasMyGo = isMyGo();
}

toggle.addEventListener("click", () => (camera.fitted ? showTroops() : renderer.fit()));
activeTool.addEventListener("update", update);
battle.on("tool", (name) => phone.matches && name === "aim" && showTargets());
battle.on("selection", () => {
  const own = ownSelection();
  if (!renderer.follows || !own.length) return;
  if (camera.scale < TOO_FAR * closeScale(battle) || !own.some(isShown)) renderer.closeIn(own);
});
battle.on("change", () => setTimeout(returnForMyGo));
renderer.addEventListener("told", () =>
  setTimeout(() => {
    if (phone.matches) showQuestion();
    returnForMyGo();
  }),
);
new ResizeObserver(measure).observe(sheet);
// Until the player moves the view, it stays on the troops when the phone is turned. After that, on the selection.
new ResizeObserver(() => {
  measure();
  if (camera.centre !== home) return renderer.follows && renderer.bringIntoView(ownSelection());
  if (!phone.matches) return renderer.fit();
  showTroops();
  showQuestion();
}).observe(host);
measure();
if (phone.matches && !battle.ending.finished) showTroops();
update();
