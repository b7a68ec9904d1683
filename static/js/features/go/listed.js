/** The actions that the server lists for this seat, kept in step with the battle. */
import { askWithRetry } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { orderedSide, panel } from "../orders/panel.js";

/** @import * as T from "../../core/types.js" */

/** @type {((listed: T.Actions) => void)[]} */
const listeners = [];
/** @type {{key: string, answer: Promise<T.Actions>} | null} */
let latest = null;

const keyNow = () => `${battle.seq} ${orderedSide()}`;

/** The list for the battle as it now is. It is fetched once for each change. @returns {Promise<T.Actions>} */
export async function listed() {
  const key = keyNow();
  if (latest?.key !== key) latest = { key, answer: askWithRetry(`/actions?side=${orderedSide()}`) };
  const answer = await latest.answer;
  return key === keyNow() ? answer : listed();
}

/** Called each time that the Orders panel has been drawn. @param {(listed: T.Actions) => void} listener */
export function onListed(listener) {
  listeners.push(listener);
}

panel.addEventListener("drawn", async () => {
  // A seat that has been lost has no list, and the connection's notice says so.
  const answer = await listed().catch(() => null);
  // It may be from after actions that the table has yet to show. The panel is drawn again when they have been.
  if (battle.behind) return;
  for (const listener of answer ? listeners : []) listener(/** @type {T.Actions} */ (answer));
});
