/** What the page's two sides are called, and their colours. The wording follows app/battle/model/scenario/sides.py. */

import PALETTE from "../../side-colours.json" with { type: "json" };

/** @import { NamedSide, Side, Sides } from "./types.js" */

/** @type {Sides} */
export const RED_AND_BLUE = {
  red: { name: "Red", article: false, plural: false, colour: "red" },
  blue: { name: "Blue", article: false, plural: false, colour: "blue" },
};
const SIDES = /** @type {const} */ (["red", "blue"]);

/** @type {Sides} */
export let sides = JSON.parse(globalThis.document?.body.dataset.sides ?? "null") ?? RED_AND_BLUE;

/** Dispatches `change` when the sides have new names or colours. */
export const naming = new EventTarget();

/** @param {Sides} [named] */
export function useSides(named = RED_AND_BLUE) {
  if (JSON.stringify(named) === JSON.stringify(sides)) return;
  sides = named;
  colourIn(document.body, sides);
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-names]"))) {
    const who = called(label.dataset.names ?? "");
    label.textContent = "inSentence" in label.dataset ? who.phrase : who.name;
  }
  naming.dispatchEvent(new Event("change"));
}

/** @param {Side} side */
export const coloursOf = (side) => PALETTE[sides[side].colour];

/** Gives its side's colours to everything inside that has a `data-side`. @param {HTMLElement} root @param {Sides} named */
export function colourIn(root, named = sides) {
  for (const side of SIDES) {
    const { page, paper } = PALETTE[named[side].colour];
    for (const [use, colour] of Object.entries({ ...page, ink: paper.text })) {
      root.style.setProperty(`--${side}-side-${use}`, colour);
    }
  }
}

/** @param {Omit<NamedSide, "colour">} side */
export function wording({ name, article, plural }) {
  const subject = article ? `The ${name}` : name;
  return {
    /** As a label: "French". */
    name,
    plural,
    /** In mid-sentence: "the French". */
    phrase: article ? `the ${name}` : name,
    subject,
    /** Before a noun, as a label: "Red’s", "Romans’", "French". */
    possessive: name + (plural ? (name.endsWith("s") ? "’" : "") : "’s"),
    /** The start of a sentence: "The French win". @param {string} one the verb in the singular @param {string} many */
    does: (one, many) => `${subject} ${plural ? many : one}`,
  };
}

/** @param {string} seat */
export function called(seat) {
  if (seat === "red" || seat === "blue") return wording(sides[seat]);
  return wording({ name: seat.charAt(0).toUpperCase() + seat.slice(1), article: false, plural: false });
}

/** A phase's own name speaks of Red or Blue. @param {{name: string, side?: Side | null, activity?: string | null}} phase */
export const phaseName = ({ name, side, activity }) =>
  side && activity && sides[side].name !== RED_AND_BLUE[side].name ? `${called(side).possessive} ${activity}` : name;

/** Rules are written for any battle, so their labels and messages speak of Red and Blue.
 * @param {string} text @param {Sides} named */
export const namedIn = (text, named = sides) =>
  text.replace(/\b(Red|Blue)\b('s)?/g, (whole, word, owns, at) => {
    const side = wording(named[word === "Red" ? "red" : "blue"]);
    return side.name === word ? whole : owns ? side.possessive : at ? side.phrase : side.name;
  });

/** For a choice of side. The labels follow the names. */
export const SIDE_CHOICES = SIDES.map((value) => ({
  value,
  get label() {
    return sides[value].name;
  },
}));
