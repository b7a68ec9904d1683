/** Things to do with the selected stands that need no pointing. They join the table's menu and the editor. */
import { battle } from "../core/battle.js";
import { confirmed } from "../pages/dialogs.js";
import { addAction, deployStands } from "../table/tools.js";
import { inPlay, selected, titleOf } from "./chosen.js";

/** @import * as T from "../core/types.js" */

/**
 * @param {string} id
 * @param {string} label
 * @param {string} icon
 * @param {(stand: T.Stand) => boolean} suits
 * @param {(ids: string[], stands: T.Stand[]) => unknown} deed
 */
function offer(id, label, icon, suits, deed) {
  const whom = () => selected().filter((stand) => battle.commands(stand) && suits(stand));
  const ids = () => whom().map((stand) => stand.id);
  addAction({ id, label, icon, on: "stands", when: () => whom().length > 0, run: () => deed(ids(), whom()) });
}

/** @param {object} fields @returns {(stands: string[]) => unknown} */
const edit = (fields) => (stands) => battle.send({ type: "edit_stands", stands, ...fields });

/** @param {string[]} ids @param {T.Stand[]} stands */
async function erase(ids, stands) {
  const text = "Deleting is for mistakes: it leaves the forces list and counts as no loss. Remove a casualty instead.";
  if (await confirmed({ title: `Delete ${titleOf(stands)}?`, text, yes: "Delete", danger: true })) {
    await battle.send({ type: "delete_stands", stands: ids });
  }
}

/** @param {string[]} ids */
const deploy = (ids) => deployStands(ids);

offer("hide", "Hide", "hidden", (stand) => !stand.hidden && !stand.removed, edit({ hidden: true }));
offer("reveal", "Reveal", "eye", (stand) => stand.hidden, edit({ hidden: false }));
offer("reserve", "Send to reserve", "reserve", inPlay, edit({ reserve: true }));
offer("deploy", "Deploy", "flag", (stand) => stand.reserve && !stand.removed, deploy);
offer("delete", "Delete…", "trash", () => true, erase);
