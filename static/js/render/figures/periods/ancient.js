/** Ancient and medieval figures. */

import {
  BOW,
  cannon,
  cloak,
  crew,
  FLAG,
  foot,
  horse,
  LANCE,
  longGun,
  man,
  mounted,
  QUIVER,
  REINS,
  roundShield,
  SWORD,
  SWORD_ARM,
  single,
  spear,
  torso,
  WORKING,
  wheels,
} from "../bodies.js";
import { both, box, etch, flat, oval, put, rod, rungs } from "../parts.js";

/** @import { Arms, Figure, Part } from "../types.js" */

/** @type {Part[]} */
const HELM = [["steel", oval(0, 0, 3, 3.2)], etch("M0-3v6", "iron", 0.5)];
/** @type {Part[]} */
const KETTLE = [
  ["grey", oval(0, 0, 3.8)],
  ["steel", oval(0, 0, 2.3)],
];
/** @type {Part[]} */
const CRESTED = [
  ["gold", oval(0, 0, 3, 3.2)],
  ["dark", oval(0, 0.8, 0.9, 4.4)],
];
/** @type {Part[]} */
const CAP = [
  ["skin", oval(0, -1, 2.3)],
  ["canvas", oval(0, 0.3, 2.9)],
];
/** @type {Part[]} */
const HAIR = [
  ["skin", oval(0, -1, 2.3)],
  ["wood", "M-2.8 0a2.8 2.4 0 0 1 5.6 0L2.4 4 0 3.2-2.4 4z"],
];
/** @type {Part[]} */
const PLATE = [both(["steel", oval(5, 3.2, 2.1, 2.7)], etch("M4.6.8v4.8M5.8 1v4.4"))];
/** @type {Part} */
const HEATER = put(
  [["pale", "M-3.8-2h7.6Q3.6 2 0 3-3.6 2-3.8-2z"], etch("M0-1.8v4.4M-3.3-.3h6.6", "dark", 1)],
  -3.2,
  -3.2,
  1,
  -22,
);

const SPEARMAN = man("coat", CRESTED, { hands: [-3, -2, 5, -1], low: [roundShield("coat")], high: spear(5, -10.8, 9) });
const SWORDSMAN = man("coat", HELM, { ...SWORD_ARM, high: [HEATER] });
const MAN_AT_ARMS = man("coat", HELM, { hands: [2, -2.6, 3.6, -1], low: [put(SWORD, 2.4, -2.4, 1, -32)] }, PLATE);
/** @param {Arms} arms */
const engineer = (arms) => man("coat", CAP, arms);

/** @type {Record<string, Figure>} */
export const ANCIENT = {
  spear: foot(SPEARMAN),
  // He stands side-on, with the pike levelled across his chest.
  pike: foot([
    put(man("coat", KETTLE, { hands: [-6.4, -3, 4.6, -1.6] }), 1.4, 0.4, 0.95, 42),
    put([["pale", "M0-12.4l-4 1.6 4 1.8z"], ...spear(0, -16.2, 7.4)], 2.2, 3.6, 1, -14),
    ["skin", oval(-0.2, -5.8, 1.3)],
  ]),
  sword: foot(SWORDSMAN),
  legionary: foot(
    man(
      "coat",
      [["gold", oval(0, 2.2, 3.2, 1.7)], ...HELM],
      {
        hands: [-3, -2, 5.4, -1.6],
        low: [
          ["coat", "M-6.6-1.6L-6-5.6Q-1.5-7.8 3.4-6L3.6-2Q-1.5-3.6-6.6-1.6z"],
          etch("M-5.4-3.6Q-1.5-5.6 2.8-4.1", "gold", 0.8),
          ["steel", oval(-1.4, -4.8, 1.1)],
          ...spear(5.4, -10.4, 4),
        ],
      },
      PLATE,
    ),
  ),
  warrior: foot(
    man("coat", HAIR, {
      hands: [1.4, -3, 3.6, -1.2],
      low: [rod("wood", "M4.6 0L0-4.6", 1.1), ["steel", "M.6-5Q-2-11.5-6-8.5-2.6-8.8-.6-4z"]],
    }),
    "loose",
  ),
  bill: foot(
    man("coat", KETTLE, {
      hands: [-0.4, -5.4, 2.6, -0.8],
      high: [
        put(
          [rod("wood", "M3.4-6V7", 0.9), ["steel", "M3.2-11.5l.7 3 1.6.4-1.5.7v2H2Q2-8 0-8.2L1.4-9.6 2.7-9z"]],
          -1,
          0,
          1,
          -30,
        ),
      ],
    }),
  ),
  "man-at-arms": foot(MAN_AT_ARMS),
  bow: foot(man("coat", CAP, BOW, QUIVER), "loose"),
  crossbow: foot(
    man("coat", KETTLE, {
      hands: [1, -4, 3.4, -1.4],
      low: [etch("M-3-6L2-3 7-6", "white"), rod("wood", "M2-9.5V1", 1.3), rod("iron", "M-3-6Q2-10.5 7-6", 0.9)],
    }),
  ),
  sling: foot(
    man("coat", HAIR, {
      hands: [-2.6, -4.6, 6, 0],
      high: [etch("M6 0L3-8", "white", 0.5), ["grey", oval(2.8, -8.4, 1.3)]],
    }),
    "loose",
  ),
  handgun: foot(man("coat", HELM, longGun("wood", -9.4, rod("gold", "M3.3-6v-3.6", 1.5)))),
  officer: foot(
    man("coat", [...HELM, ["white", oval(0, 0, 4.6, 1)]], SWORD_ARM, cloak("dark")),
    "close",
    "hero",
    SWORDSMAN,
  ),
  standard: foot(man("coat", HELM, FLAG, PLATE), "close", "command", MAN_AT_ARMS),
  horse: mounted(
    torso("coat", HELM, { ...REINS, high: [put([roundShield("pale")], -2.4, 2.4, 0.9, -40)] }),
    horse(),
    ...spear(4.5, -13, 7),
  ),
  "horse archer": mounted(torso("coat", CAP, BOW, QUIVER)),
  knight: mounted(
    torso(
      "coat",
      [...HELM, ["white", oval(0, 2, 0.9, 2.6)]],
      { ...REINS, high: [put([HEATER], -1.6, 2, 1, -25)] },
      PLATE,
    ),
    horse([
      ["coat", "M-2.2-7.5h4.4Q5-5 4.8 0L5.2 8Q4.6 11.6 0 11.6T-5.2 8L-4.8 0Q-5-5-2.2-7.5z"],
      flat("white", "M0 6h4.7q.4 5-4.7 5.2zM0-7.2h-2.1Q-4.6-5-4.5-1H0z"),
      ["steel", "M-.9-13.6h1.8l.7 4h-3.2z"],
    ]),
    ...LANCE,
  ),
  chariot: single(
    "vehicle",
    17,
    29,
    rod("wood", "M0-6V7M-5-6H5", 0.9),
    both(put(horse([rod("coat", "M-3.6-2h7.2", 2.4)]), 3.3, -5.4, 0.64)),
    wheels(6.8, 9.5, 9),
    ["coat", "M-5.4 14V8Q-5.4 4 0 4T5.4 8v6z"],
    ["wood", "M-4.2 14V8.4Q-4.2 5.4 0 5.4T4.2 8.4V14z"],
    put(engineer(WORKING), -1.8, 7, 0.42),
    put(SPEARMAN, 1.6, 10, 0.48),
  ),
  elephant: single(
    "monster",
    18,
    29,
    both(["grey", oval(5, -1, 2.2) + oval(5, 9, 2.2)], rod("white", "M1.8-9Q3.6-11 2.8-13.6", 0.9)),
    rod("grey", "M0 12l.6 2.4", 0.6),
    ["grey", oval(0, 4, 6.4, 9)],
    both(["grey", "M2-8Q8-9.5 8.4-4.5 6-2 2.4-4z"]),
    rod("grey", "M0-9Q-.8-12 .6-14", 1.9),
    ["grey", oval(0, -6.6, 3.3, 3.6)],
    ["coat", box(0, -1, 13.4, 10.6, 1)],
    etch(box(0, -0.2, 11.8, 9, 0.8), "gold", 0.6),
    ["wood", box(0, 0.4, 8, 8)],
    put(SPEARMAN, 0, 3.4, 0.48),
  ),
  "bolt thrower": single(
    "engine",
    22,
    24,
    rod("leather", "M0 0L-4 7M0 0l4 7", 1.2),
    etch("M-8.6-2.6L0 4l8.6-6.6", "white", 0.45),
    both(rod("wood", "M3-6.4Q7-6 8.6-2.6", 1.2)),
    ["wood", box(0, -8.6, 2.6, 17)],
    ["drab", box(0, -8, 9, 3, 0.4)],
    both(["gold", oval(3, -6.5, 1.2)]),
    rod("iron", "M-3 7.4h6", 0.9),
    ...spear(0, -12, 4),
    ...crew(engineer, WORKING).slice(1),
  ),
  catapult: single(
    "engine",
    22,
    24,
    wheels(5.6, -7, 4.4),
    wheels(5.6, 2.6, 4.4),
    both(["wood", box(3.4, -10.6, 1.9, 17)]),
    rod("bone", "M-2.2-3h4.4", 2.4),
    ["coat", box(0, -8.4, 9.6, 2.8, 0.8)],
    rod("wood", "M0-3V8", 1.5),
    ["leather", oval(0, 8.6, 2.6)],
    ["grey", oval(0, 8.6, 1.7) + oval(8.4, -9, 1.4) + oval(9, -6.4, 1.3)],
    ...crew(engineer, WORKING).slice(1),
  ),
  trebuchet: single(
    "engine",
    22,
    28,
    rod("leather", "M-7.6-9H7.6M-8.6-3H8.6M-4 4h8", 1.4),
    both(["wood", box(4, -12, 1.8, 18)]),
    ["coat", box(0, -12.6, 6, 6.4)],
    flat("grey", oval(-1.3, -11, 1.2) + oval(1.3, -10.4, 1.2) + oval(-1, -8.2, 1.3) + oval(1.4, -7.8, 1)),
    rod("iron", "M-5-3H5", 1),
    ["wood", "M-1.1-9h2.2L.5 11h-1z"],
    ["grey", oval(0, 12, 1.7)],
    ...crew(engineer, WORKING).slice(1),
  ),
  cannon: single("gun", 22, 27, ...cannon("iron", 15, 1.4), ...crew(engineer)),
  bombard: single(
    "gun",
    22,
    27,
    ["wood", box(0, -10, 8, 20)],
    ["drab", box(0, 9, 9.6, 3)],
    ["iron", box(0, 0, 4, 8.4, 0.8)],
    ["iron", box(0, -12.6, 6, 14, 0.7)],
    etch(rungs(0, -11.4, 5.6, 5, 2.9), "steel", 0.7),
    ["grey", oval(7.6, -9, 1.9) + oval(8, -5, 1.9)],
    ...crew(engineer),
  ),
};
