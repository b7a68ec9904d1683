/** What the server makes of the draft: its mistakes, its changes in words, what each part does, and some odds. */
import { namedIn } from "../../core/sides.js";
import { fill, find, findAll, make } from "../../core/ui/dom.js";
import { draft, given } from "./draft.js";
import { placeOf, show, topicOf } from "./topics.js";

/** @import {Fault, Review} from "./types.js" */

const TYPING_MS = 200;

/** Each editor has its own, which says what odds it wants and draws them. */
export const oddsPanel = {
  question: () => ({}),
  draw: (/** @type {Review} */ _answer) => {},
};
let asked = 0;
let timer = 0;

/** @param {string} [text] with none, the last message is cleared */
export function showFailure(text = "") {
  Object.assign(find("#trouble"), { textContent: text, hidden: !text });
}

/**
 * The answer, or null once the player has been told why there is none.
 * @param {string} address @param {Blob | object} body
 */
export async function post(address, body) {
  const request =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(address, { method: "POST", ...request });
    if (response.ok) return response;
    showFailure((await response.json()).message);
  } catch {
    showFailure("The server does not answer. Your changes are still here.");
  }
  return null;
}

export const drafted = () => ({
  opened: given.opened,
  draft: draft.numbers,
  ...(!given.game && { stated: [...draft.stated] }),
});

/** @returns {Promise<Review | undefined>} */
export async function review() {
  clearTimeout(timer);
  const turn = ++asked;
  const response = await post(`${given.address}/review`, { ...drafted(), ...oddsPanel.question() });
  const answer = await response?.json();
  if (answer && turn === asked) draw(answer);
  return answer;
}

export function reviewSoon() {
  asked++;
  find("#rules-editor").setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(review, TYPING_MS);
}

/** @param {Review} answer */
function draw(answer) {
  const { faults, amendments, sentences, outdated } = answer;
  find("#rules-editor").removeAttribute("aria-busy");
  find("#outdated").hidden = !outdated;
  for (const marked of findAll("#topic [data-fault]")) marked.removeAttribute("data-fault");
  fill(find("#faults"), ...faults.map(fault));
  const lines = amendments.length ? amendments : [faults.length ? "Mend the mistake first." : "None yet."];
  fill(find("#amendments"), ...lines.map((line) => make("li", {}, line)));
  for (const it of findAll("[data-sentence]"))
    it.textContent = sentences[it.dataset.sentence ?? ""] ?? it.dataset.meanwhile;
  oddsPanel.draw(answer);
}

/** @param {Fault} fault */
function fault({ path, message }) {
  const place = placeOf(path);
  place?.setAttribute("data-fault", "");
  const label = place?.getAttribute("aria-label") ?? place?.querySelector("summary b, legend")?.textContent;
  const where = [topicOf(path)?.name, label].filter(Boolean).join(" › ") || path;
  const link = make("button", { type: "button", class: "back", title: path, click: () => show(path) }, where);
  return make("div", { class: "note danger" }, where && link, make("p", {}, namedIn(message)));
}
