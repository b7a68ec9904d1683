/** What the editors of house rules and of games share: a draft that is reviewed as it changes, and is not lost. */
import { namedIn } from "../../core/sides.js";
import { toast } from "../../core/ui/toast.js";
import { draft, given, same } from "./draft.js";
import { review, reviewSoon, showFailure } from "./review.js";
import { drawList, show } from "./topics.js";
import "./weapons.js";

/** The numbers as they were last saved, loaded or put into play. */
let safe = given.opened;
let sending = false;

export function keep(numbers = structuredClone(draft.numbers)) {
  safe = numbers;
}

export const isKept = () => same(safe, draft.numbers);

/** The review of a draft with no mistakes; otherwise the cursor goes to the first. */
export async function sound() {
  showFailure();
  const answer = await review();
  if (!answer?.faults.length) return answer;
  show(answer.faults[0].path);
  toast(`Mend this first. ${namedIn(answer.faults[0].message)}`, { tone: "error" });
  return undefined;
}

/** A second click does nothing while the first is on its way. @param {() => Promise<unknown>} send */
export async function once(send) {
  if (sending) return;
  sending = true;
  await send().finally(() => {
    sending = false;
  });
}

export function startEditing() {
  draft.addEventListener("edit", drawList);
  draft.addEventListener("edit", reviewSoon);
  draft.addEventListener("topic", reviewSoon);
  draft.addEventListener("reshape", (event) => show(/** @type {CustomEvent<string>} */ (event).detail));
  addEventListener("focus", reviewSoon);
  addEventListener("beforeunload", (event) => isKept() || event.preventDefault());
  show("");
}
