/** Corrections to the selected stands, reserves and transports. */

import { battle } from "../../core/battle.js";
import { inPlay } from "../../render/shapes.js";
import { addAction } from "../actions.js";
import { idsOf, ownSelection, selectedStands, standsInPlay } from "../selection.js";
import { deployStands, pick, placeStands } from "../tools.js";

/** @import { Stand } from "../../core/types.js" */

/** @param {(stand: Stand) => unknown} wanted */
export const own = (wanted) => () => selectedStands().filter((stand) => battle.commands(stand) && wanted(stand));
const passengers = () => {
  const carriers = idsOf(ownSelection().filter(({ kind }) => kind !== "blind"));
  return [...battle.stands.values()].filter(({ aboard, removed }) => aboard && !removed && carriers.includes(aboard));
};

/** An action that is offered whenever it has stands to act on.
 * @param {() => Stand[]} stands @param {(stands: Stand[]) => unknown} run */
export const withStands = (stands, run) =>
  /** @type {const} */ ({ on: "stands", when: () => stands().length > 0, run: () => run(stands()) });

/** @param {object} change @returns {(stands: Stand[]) => unknown} */
export const edit = (change) => (stands) => battle.send({ type: "edit_stands", stands: idsOf(stands), ...change });

/** Stands with the same wounds change in one command. @param {number} by @returns {(stands: Stand[]) => unknown} */
const wound = (by) => (stands) => {
  const woundsOf = (/** @type {Stand} */ stand) => stand.counters.wounds ?? 0;
  for (const wounds of new Set(stands.map(woundsOf))) {
    edit({ counters: { wounds: wounds + by || null } })(stands.filter((stand) => woundsOf(stand) === wounds));
  }
};

/** Copies make units of their own. @param {Stand[]} stands */
function duplicate(stands) {
  const taken = new Set([...battle.stands.values()].map(({ unit }) => unit));
  /** @param {string} unit */
  function fresh(unit) {
    const stem = unit.replace(/ \(\d+\)$/, "");
    let number = 2;
    while (taken.has(`${stem} (${number})`)) number++;
    return `${stem} (${number})`;
  }
  const [{ side, hidden }] = stands;
  const copies = stands
    .filter((stand) => stand.side === side)
    .map(({ name, base, unit, kind, look, profile, picture, datasheet, statline, wargear }) => ({
      name,
      base,
      kind,
      look,
      profile,
      picture,
      datasheet,
      statline,
      wargear,
      unit: unit && fresh(unit),
    }));
  return placeStands(copies, { side, hidden });
}

/** @param {Stand[]} stands */
async function embark(stands) {
  const carriers = standsInPlay().filter(
    (it) => it.side === stands[0].side && it.kind !== "blind" && !stands.includes(it),
  );
  const aboard = await pick("stand", { text: "What carries them?", stands: idsOf(carriers), whose: "own" });
  if (aboard && (await edit({ aboard })(stands))) battle.select([aboard]);
}

/** @param {Stand[]} stands */
const deploy = (stands) => deployStands(idsOf(stands));
/** @param {Stand[]} stands */
const erase = (stands) => battle.send({ type: "delete_stands", stands: idsOf(stands) });

addAction(
  { id: "wound", label: "Add a wound", short: "Add", group: "Wounds", key: "]", ...withStands(ownSelection, wound(1)) },
  {
    id: "heal",
    label: "Heal a wound",
    short: "Heal",
    group: "Wounds",
    key: "[",
    ...withStands(
      own(({ counters }) => counters.wounds > 0),
      wound(-1),
    ),
  },
  { id: "embark", label: "Embark", short: "Embark", group: "Send", ...withStands(ownSelection, embark) },
  {
    id: "reserve",
    label: "Send to reserve",
    short: "To reserve",
    group: "Send",
    ...withStands(ownSelection, edit({ reserve: true })),
  },
  { id: "disembark", label: "Disembark passengers", icon: "vehicle", ...withStands(passengers, deploy) },
  {
    id: "deploy",
    label: "Bring on",
    key: "D",
    icon: "reserve",
    ...withStands(
      // The referee may overrule a departure.
      own((it) => !(it.removed || inPlay(it) || (it.memory.left_battle && battle.side))),
      deploy,
    ),
  },
  {
    id: "redeploy",
    label: "Deploy elsewhere",
    key: "Shift+D",
    icon: "reserve",
    ...withStands(
      () => (battle.turn === 1 ? ownSelection() : []),
      (stands) => deployStands(idsOf(stands), { again: true }),
    ),
  },
  { id: "duplicate", label: "Duplicate", key: "Ctrl+D", icon: "copy", ...withStands(ownSelection, duplicate) },
  {
    id: "remove",
    label: "Remove as a casualty",
    key: "Delete",
    icon: "skull",
    ...withStands(ownSelection, edit({ removed: true })),
  },
  {
    id: "restore",
    label: "Restore",
    icon: "restore",
    ...withStands(
      own(({ removed }) => removed),
      edit({ removed: false }),
    ),
  },
  {
    id: "delete",
    label: "Delete from the battle",
    key: "Shift+Delete",
    icon: "trash",
    ...withStands(
      own(() => true),
      erase,
    ),
  },
);
