/** What a player sees when the server says no: an offer to override, a call for real dice, or the reason. */
import { battle } from "../core/battle.js";
import { confirmed } from "../pages/dialogs.js";
import { capitalised, find, make } from "../pages/dom.js";
import { toast } from "../pages/toast.js";
import { facesForm } from "./faces.js";

/** @import { Command, Refusal } from "../core/wire.js" */
/** @typedef {{label: string, faces: number[]}} Entered */

/** The rolls that were entered for a command that is being sent again. @type {WeakMap<Command, Entered[]>} */
const rollsOf = new WeakMap();

/** @param {Command} command @param {Entered[]} rolls */
function withRolls(command, rolls) {
  const next = { ...command, dice: rolls.flatMap((roll) => roll.faces) };
  rollsOf.set(next, rolls);
  return next;
}

/** @param {Refusal} refusal @param {Command} command @returns {Promise<Command | null>} */
function askForDice(refusal, command) {
  const given = /** @type {number[] | undefined} */ (command.dice);
  const rolls = rollsOf.get(command) ?? (given?.length ? [{ label: "Entered", faces: given }] : []);
  const label = capitalised(String(refusal.label || "Real dice"));
  /** @type {Command | null} */
  let next = null;
  /** @param {Entered[] | null} entered */
  const close = (entered) => {
    next = entered && withRolls(command, entered);
    dialog.close();
  };
  /** @param {string} text @param {Entered[] | null} entered */
  const button = (text, entered) =>
    make("button", { type: "button", class: "button quiet", click: () => close(entered) }, text);

  const form = facesForm(Number(refusal.count), Number(refusal.sides), (faces) => close([...rolls, { label, faces }]));
  const earlier = rolls.slice(-4).map((roll) => make("li", {}, `${roll.label}: `, make("b", {}, roll.faces.join(" "))));
  const dialog = make(
    "dialog",
    { id: "real-dice", class: "dialog real-dice", "aria-label": "Enter real dice", "data-entered": rolls.length },
    make("h2", {}, label),
    make(
      "div",
      { class: "stack" },
      form,
      rolls.length > 0 && make("ol", { class: "plain help" }, ...earlier),
      make(
        "div",
        { class: "row end" },
        rolls.length > 0 && button("Back one roll", rolls.slice(0, -1)),
        button("Cancel", null),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  find("input", form).focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(next);
    });
  });
}

/** @param {Refusal} refusal @param {Command} command */
async function offerOverride({ message }, command) {
  const text = `${message} If you both agree, go ahead: the log will show it.`;
  const agreed = await confirmed({ title: "Against the rules", text, yes: "Do it anyway" });
  return agreed ? { ...command, override: true } : null;
}

battle.onRefusal((refusal, command) => {
  if (refusal.code === "dice_needed") return askForDice(refusal, command);
  if (refusal.code === "against_rules" && !command.override) return offerOverride(refusal, command);
  return undefined;
});

battle.on("refused", ({ message }) => toast(message, { tone: "error" }));
