/** The live score, what it is made of, and the result. */

import { battle } from "../../core/battle.js";
import { inUnits } from "../../core/convert-lengths.js";
import { called } from "../../core/sides.js";
import { fill, find, make } from "../../core/ui/dom.js";
import { showTab } from "../../core/ui/tabs.js";

const SIDES = /** @type {const} */ (["red", "blue"]);

/** @type {HTMLDialogElement} */
const dialog = find("#score-dialog");
/** A result that rests on this seat's secrets is put away in this tab alone, since playing on would tell of it. */
let putAway = false;

export function verdict() {
  const { red, blue, leader, decided } = battle.standing;
  const winner = battle.ending.finished ? battle.ending.winner : leader;
  const over = decided || battle.ending.finished;
  const points = winner === "blue" ? `${blue}–${red}` : `${red}–${blue}`;
  const partial = battle.setup.double_blind && battle.seat !== "referee" && !battle.ending.finished;
  const score = `${points}${partial ? ", as far as you can see" : ""}`;
  if (!winner) return `${over ? "A draw" : "Level"}, ${score}`;
  return `${over ? called(winner).does("wins", "win") : called(winner).does("leads", "lead")}, ${score}`;
}

/** @param {import("../../core/types.js").ScoreLine} line */
function row(line) {
  const words = make(
    "td",
    {},
    make("p", {}, line.secret && make("b", {}, "Secret: "), inUnits(line.condition, line)),
    make("p", { class: "help" }, line.progress),
  );
  return make("tr", {}, words, ...SIDES.map((side) => make("td", { "data-side": side }, String(line[side]))));
}

function explain() {
  const { lines = [], ended_by, by_hand } = battle.standing;
  const { turns } = battle.setup;
  find("#score-verdict").textContent = verdict();
  const limit = turns ? `The last turn is turn ${turns}.` : "There is no last turn.";
  const basis = lines.length ? "Ground is judged as each phase ends." : "Place objective markers, and each scores 1.";
  find("#score-basis").textContent = `${ended_by || limit} ${by_hand ? "The score was set by hand." : basis}`;
  find("#score-lines").hidden = !lines.length;
  fill(find("#score-lines tbody"), ...lines.map(row));
  find("#score-clear").hidden = !by_hand;
}

function draw() {
  const { standing } = battle;
  for (const side of SIDES) find(`#score-${side}`).textContent = String(standing[side]);
  find("#score").title = [`${verdict()}.`, ...standing.reasons].join("\n");
  if (dialog.open) explain();

  putAway &&= Boolean(standing.secret) && !battle.ending.offered_by.length;
  // The computer offers to finish as soon as the battle is decided, and this card is the answer to that.
  const offered = battle.ending.offered_by.some((side) => !battle.setup.computer?.[side]);
  const shown = battle.plays && standing.decided && !battle.ending.played_on && !putAway && !offered;
  if (shown && find("#time-up").hidden) showTab("orders");
  find("#time-up").hidden = !shown;
  if (!shown) return;
  find("#time-up h2").textContent = verdict();
  find("#time-up p").textContent = standing.reasons.join(" ");
}

dialog.addEventListener("opening", explain);
find("#score-clear").addEventListener("click", async () => {
  if (await battle.send({ type: "clear_score" })) dialog.close();
});
find("#play-on").addEventListener("click", ({ detail }) => {
  if (detail > 1) return;
  if (battle.standing.secret && !battle.ending.offered_by.length) putAway = true;
  else battle.send({ type: "finish", play_on: true });
  draw();
});

battle.on("change", draw);
draw();
