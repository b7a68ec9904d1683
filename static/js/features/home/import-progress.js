/** Shows how far the server has got with a battle that is being imported. */

import { find } from "../../core/ui/dom.js";
import { request } from "../replay/requests.js";

const EVERY_MS = 300;

const host = find("#import-battle-progress");
const [words, bar] = [find("span", host), find("progress", host)];
/** An import cannot be stopped once the file is sent. */
const cancel = find("#import-battle-dialog form [data-closes]");

/** @param {number | null} share of its actions that has been checked; null while the file is sent and opened */
function draw(share) {
  words.textContent = share === null ? "Reading the file…" : `Checking the battle’s log: ${Math.floor(100 * share)}%`;
  if (share === null) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share));
}

/** @param {string} ticket @param {Promise<Response>} upload */
export async function withProgress(ticket, upload) {
  let over = false;
  async function follow() {
    const share = await request(`/import-progress/${ticket}`).then(
      (answer) => answer.json(),
      () => null,
    );
    if (over) return;
    if (share !== null) draw(share);
    timer = setTimeout(follow, EVERY_MS);
  }
  let timer = setTimeout(follow, EVERY_MS);
  draw(null);
  [host.hidden, cancel.hidden] = [false, true];
  try {
    return await upload;
  } finally {
    [over, host.hidden, cancel.hidden] = [true, true, false];
    clearTimeout(timer);
  }
}
