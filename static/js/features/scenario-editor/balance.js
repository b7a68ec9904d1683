/** Testing the balance. The server plays for as long as this page reads its answer. */

import { battle } from "../../core/battle.js";
import { openDialog } from "../../core/ui/dialogs.js";
import { find, on } from "../../core/ui/dom.js";
import { toast } from "../../core/ui/toast.js";
import { Failure, onSubmit, passphraseHeader, request } from "../replay/requests.js";
import { terms } from "./sections/overview.js";

/**
 * @typedef {{played: number, turn: number, waiting: boolean, problem: string, findings: ?string, sample: ?string}} Update
 */

/** Each update is one line of an event stream. `EventSource` cannot POST, and would start again by itself. */
const DATA = "data:";

/** @type {AbortController | null} */
let running = null;
/** The first game: its export, and its replay's address once it has been opened. */
let sample = { file: "", address: "" };

/** @param {string} selector @param {string} text */
const say = (selector, text) => Object.assign(find(selector), { textContent: text, hidden: !text });

/** @param {AbortController | null} test */
function setRunning(test) {
  running = test;
  find("#balance-run").toggleAttribute("disabled", Boolean(test));
  for (const id of ["#balance-cancel", "#balance-progress"]) find(id).hidden = !test;
  say("#balance-count", "");
}

/** @param {Update} update @param {number} games */
function draw({ played, turn, waiting, problem, findings, sample: file }, games) {
  const doing = waiting ? "waiting while the computer plays a live battle" : `turn ${turn}`;
  say("#balance-status", `Game ${Math.min(played + 1, games)} of ${games}: ${doing}`);
  say("#balance-count", `${played} of ${games}`);
  say("#balance-problem", problem);
  Object.assign(find("#balance-progress"), { max: games, value: played });
  if (findings) find("#balance-findings").innerHTML = findings;
  if (file) sample = { file, address: "" };
  find("#balance-sample").hidden = !sample.file;
}

/** @param {{games: number, level: string}} json @param {AbortSignal} signal @returns {AsyncGenerator<Update>} */
async function* updates(json, signal) {
  const { body } = await request(`/battles/${battle.id}/referee/balance`, {
    json: { ...json, terms: terms() },
    signal,
  });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    const lines = (unfinished + next.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith(DATA)) yield JSON.parse(line.slice(DATA.length));
  }
}

/** @param {number} games @param {string} level */
async function run(games, level) {
  const test = new AbortController();
  /** @type {Update} */
  let last = { played: 0, turn: 1, waiting: false, problem: "", findings: null, sample: null };
  setRunning(test);
  sample = { file: "", address: "" };
  find("#balance-findings").replaceChildren();
  draw(last, games);
  let problem = "The connection to the server was lost, so the test stopped.";
  try {
    for await (last of updates({ games, level }, test.signal)) draw(last, games);
  } catch (error) {
    if (error instanceof Failure) problem = error.message;
  }
  setRunning(null);
  const [whole, cancelled] = [last.played === games, test.signal.aborted];
  const count = `${last.played} of ${games} games`;
  say("#balance-problem", whole || cancelled ? "" : last.problem || problem);
  say("#balance-status", cancelled ? `Cancelled after ${count}.` : last.played ? `Played ${count}.` : "");
  if (find("#balance-dialog").hasAttribute("open")) return;
  toast("The balance test has ended.", { action: { label: "Show me", run: () => openDialog("balance-dialog") } });
}

/** It is imported as a finished battle. Its tab is opened first, since a browser allows that only at a click. */
async function watchSample() {
  /** @type {HTMLFormElement} */
  const form = find("#balance-sample");
  const [tab, game] = [open(), sample];
  try {
    const options = { method: "POST", body: game.file, headers: passphraseHeader(form.passphrase.value) };
    game.address ||= (await (await request("/battles/import?seat=red", options)).json()).address;
    (tab ?? window).location.assign(new URL(game.address, location.href));
  } catch (error) {
    tab?.close();
    if (error instanceof Failure && error.code === "passphrase_needed") find(".field", form).hidden = false;
    throw error;
  }
}

/** @param {import("./editor.js").Editor} editor */
export function offerBalanceTest(editor) {
  on("click", "#balance-open", async () => {
    const faulty = await editor.write();
    if (faulty) editor.showMistake(faulty);
    else openDialog("balance-dialog");
  });
  on("submit", "#balance-start", (/** @type {HTMLFormElement} */ form, event) => {
    event.preventDefault();
    if (!running) run(Number(form.games.value), form.level.value);
  });
  on("click", "#balance-cancel", () => running?.abort());
  onSubmit(find("#balance-sample"), watchSample);
}
