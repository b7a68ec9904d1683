/** The scenario's name, length, ground scale and terms, and the briefing that both sides read. */

import { battle } from "../../../core/battle.js";
import { recall, remember } from "../../../core/storage.js";
import { find } from "../../../core/ui/dom.js";
import { send } from "../sending.js";
import { MOST_TURNS } from "./shared.js";
import { conditions } from "./victory.js";

const BRIEFING = `scenario-briefing:${battle.id}`;
const TERMS = `scenario-terms:${battle.id}`;
const USUAL_SPOTTING_RANGE = 12;

/** A battle's own briefing never changes, so a new one waits in this browser until the scenario is saved. */
export const openBriefing = () => recall(BRIEFING) ?? find("#writing-page").dataset.briefing ?? "";

/** Nor do its dice or its being double-blind. */
export function terms() {
  const { double_blind, spotting_range, dice } = battle.setup;
  const own = { double_blind, spotting_range: double_blind ? spotting_range : USUAL_SPOTTING_RANGE, dice };
  return { ...own, ...JSON.parse(recall(TERMS) ?? "{}") };
}

/** @type {import("../types.js").Section} */
export const overview = {
  id: "overview",
  title: "Overview",
  icon: "map",
  help: "The scenario is the table as you leave it, with its terrain, objectives and forces, and all that you write here.",
  saved() {
    const { name, turns, table } = battle.setup;
    const scale = { perInch: table.scale?.per_inch ?? null, unit: table.scale?.unit ?? "metres" };
    return [["overview", { name, turns, briefing: openBriefing(), ...scale, ...terms() }]];
  },
  name: () => "The battle",
  fields: ({ double_blind }) => [
    { type: "text", key: "name", label: "Name of the scenario", required: true, wide: true },
    { type: "prose", key: "briefing", label: "The situation, which both sides read", rows: 4 },
    { type: "number", key: "turns", label: "Length in turns", least: 1, most: MOST_TURNS, blank: "No limit" },
    {
      type: "decimal",
      key: "perInch",
      label: "Ground scale: one inch is",
      least: 0.01,
      most: 10_000,
      blank: "No scale",
    },
    {
      type: "choice",
      key: "unit",
      label: "Rulers then read in",
      options: [
        ["metres", "Metres"],
        ["yards", "Yards"],
      ],
    },
    {
      type: "flag",
      key: "double_blind",
      label: "Double-blind",
      help: "Each side sees only the enemies in sight. This and the dice apply to the saved scenario, not to this table.",
    },
    double_blind && {
      type: "length",
      key: "spotting_range",
      label: "Spotting range",
      least: 0.1,
      most: 1000,
      blank: "No limit",
    },
    {
      type: "choice",
      key: "dice",
      label: "Dice",
      options: [
        ["server", "The server rolls"],
        ["entered", "Real dice"],
      ],
    },
  ],
  async write({ name, briefing, turns, perInch, unit, double_blind, spotting_range, dice }) {
    const { setup } = battle;
    const scale = perInch ? { per_inch: perInch, unit } : null;
    remember(BRIEFING, briefing);
    remember(TERMS, JSON.stringify({ double_blind, dice, ...(double_blind && { spotting_range }) }));
    if (name.trim() !== setup.name) await send({ type: "rename_battle", name: name.trim() });
    if (turns !== setup.turns) await send({ type: "set_victory", conditions: conditions(), turns });
    if (scale?.per_inch !== setup.table.scale?.per_inch || scale?.unit !== setup.table.scale?.unit)
      await send({ type: "edit_table", scale });
  },
};
