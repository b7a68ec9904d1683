/** The selected unit's card, and its editor. */
import { findAll, on } from "../../core/ui/dom.js";
import { onDemand } from "../../core/ui/on-demand.js";
import "./card.js";

on("click", "#type-stats", () => findAll("#datasheet-edit")[0]?.click());
on("click", "#datasheet-edit", async ({ dataset }) =>
  (await onDemand(import("./editor.js")))?.edit(JSON.parse(dataset.unit ?? "")),
);
