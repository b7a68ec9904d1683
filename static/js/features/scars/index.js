/** Keeps the table's craters up to date. The page comes with those that there are so far. */
import { battle } from "../../core/battle.js";
import { find } from "../../core/ui/dom.js";
import { stage } from "../../table/stage.js";
import { offerScars } from "./choice.js";
import { latest } from "./latest.js";
import "./wounds.js";

/** @import { Crater } from "../../render/types.js" */

const CHANGES = new Set(["shot_landed", "action_undone", "action_redone", "battle_rewound"]);
const { renderer } = stage;
const { craters = "[]", shelling = "[]", seq } = find("#scars").dataset;
const shells = new Set(JSON.parse(shelling));
const firstSheet = battle.sheet;
const refresh = latest("craters", (/** @type {Crater[]} */ dug) => renderer.showCraters(dug));

offerScars((shown) => renderer.showScars(shown));
renderer.showCraters(JSON.parse(craters));
if (Number(seq) !== battle.seq) refresh();
/** The page's list is of the rules that it came with. Once they change, any weapon may. @param {unknown} weapon */
const mayShell = (weapon) => shells.has(weapon) || battle.sheet !== firstSheet;
/** @param {{type?: string, weapon?: unknown}} event */
const digs = ({ type = "", weapon }) => CHANGES.has(type) || (type === "shot_aimed" && mayShell(weapon));
battle.on("events", ({ events }) => events.some(digs) && refresh());
battle.on("viewAs", () => {
  renderer.showCraters([]);
  refresh();
});
