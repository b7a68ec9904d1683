/** The ways to change what stands look like. The picker and the map symbols are fetched when first wanted. */
import { battle } from "../../core/battle.js";
import { onDemand } from "../../core/ui/on-demand.js";
import { selectedStands } from "../../table/selection.js";
import { stage } from "../../table/stage.js";
import { addAction } from "../../table/tools.js";
import { offerSymbols } from "./style.js";

offerSymbols(stage.renderer);

const ownStands = () => selectedStands().filter((stand) => battle.commands(stand) && stand.kind !== "blind");

addAction({
  id: "figure",
  label: "Figure…",
  icon: "infantry",
  on: "stands",
  when: () => ownStands().length > 0,
  run: async () => {
    const stands = ownStands();
    (await onDemand(import("./picker.js")))?.pickFigure(stands);
  },
});
