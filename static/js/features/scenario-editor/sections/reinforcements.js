/** Stands that come on later. */

import { battle } from "../../../core/battle.js";
import { standsOf } from "../../../table/selection.js";
import { send } from "../sending.js";
import { box } from "../zone-tool.js";
import { D6, existing, only, removeItem, scriptItems, sideOfStands, when } from "./shared.js";

/** @import { Option, Section, Value } from "../types.js" */

const LONGEST_NAME = 60;
/** @type {Option[]} */
const EDGES = [
  [null, "Nearest to them"],
  ["north", "North (top)"],
  ["east", "East (right)"],
  ["south", "South (bottom)"],
  ["west", "West (left)"],
];

/** The chosen edge, or else the one nearest to where the stands were put. @param {Value} value */
function edgeOf({ edge, stands }) {
  const { width, depth } = battle.setup.table;
  const away = { south: 0, north: 0, west: 0, east: 0 };
  for (const { x, y } of standsOf(stands)) {
    away.south += depth - y;
    away.north += y;
    away.west += x;
    away.east += width - x;
  }
  return edge ?? Object.entries(away).toSorted((a, b) => a[1] - b[1])[0][0];
}

/** @param {Value} value */
const runsAcross = (value) => ["north", "south"].includes(edgeOf(value));
/** @param {Value} value */
const edgeLength = (value) => battle.setup.table[runsAcross(value) ? "width" : "depth"];
/** @param {Value} value */
const stretch = (value) => [value.between[0] ?? 0, value.between[1] ?? edgeLength(value)];

/** @param {Value} value */
function entryArea(value) {
  const { width, depth } = battle.setup.table;
  const [[from, to], deep] = [stretch(value).map((it) => Number(it) || 0), Number(value.depth) || 0];
  const near = edgeOf(value) === "south" ? depth - deep : edgeOf(value) === "east" ? width - deep : 0;
  return runsAcross(value) ? box(from, near, to, near + deep) : box(near, from, near + deep, to);
}

/** @param {Value} value */
function nameOf({ name, stands }) {
  const units = [...new Set(standsOf(stands).map((it) => it.unit ?? it.name))].join(", ");
  return name.trim() || (units.length <= LONGEST_NAME && units) || "Reinforcements";
}

/** @type {Section} */
export const reinforcements = {
  id: "reinforcements",
  title: "Reinforcements",
  icon: "reserve",
  help: "Put the stands anywhere on the table first. Those chosen here wait in reserve until they are due.",
  saved: () => scriptItems("reinforcement").map(([id, it]) => [id, { ...it, between: it.between ?? [null, null] }]),
  additions: [
    {
      label: "Add reinforcements",
      make: () => ({
        name: "",
        side: "red",
        stands: [],
        turn: Math.min(2, battle.setup.turns ?? 2),
        phase: null,
        roll: null,
        edge: null,
        between: [null, null],
        depth: 6,
        secret: true,
      }),
    },
  ],
  name: nameOf,
  fields(value) {
    const [most, across] = [edgeLength(value), runsAcross(value)];
    const rolled = D6.map(([need, text]) => /** @type {Option} */ ([need, `On a roll of ${text}`]));
    return [
      { type: "text", key: "name", label: "Name", help: "Blank for their units’ names." },
      sideOfStands,
      { type: "stands", key: "stands", label: "Who comes", side: value.side, required: true },
      { type: "choice", key: "roll", label: "They arrive", options: [[null, "Without fail"], ...rolled] },
      ...when(value.roll ? "Roll each turn from" : "In turn"),
      { type: "choice", key: "edge", label: "Entry edge", options: EDGES },
      { type: "length", key: "between.0", label: "From", least: 0, most, blank: across ? "West end" : "North end" },
      { type: "length", key: "between.1", label: "To", least: 0, most, blank: across ? "East end" : "South end" },
      { type: "length", key: "depth", label: "In from the edge", least: 0.1, most: 1000 },
      { type: "flag", key: "secret", label: "Hidden from the enemy until they come on" },
    ];
  },
  highlight: (value) => ({ outline: entryArea(value), stands: value.stands }),
  write: (value, item) =>
    send({
      type: "set_reinforcement",
      item,
      ...only(value, ["side", "turn", "phase", "roll", "depth", "secret"]),
      name: nameOf(value),
      edge: edgeOf(value),
      stands: existing(value.stands),
      between: value.between.some((/** @type {unknown} */ it) => it != null) ? stretch(value) : null,
    }),
  remove: removeItem,
};
