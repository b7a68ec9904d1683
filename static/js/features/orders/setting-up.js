/** The buttons under the instruction that put a unit or an objective on the table at the next click. */
import { battle } from "../../core/battle.js";
import { on } from "../../core/ui/dom.js";
import { deployStands, pick } from "../../table/tools.js";
import { orderedSide } from "./panel.js";

on("click", "[data-deploys]", (button) => deployStands(JSON.parse(button.dataset.deploys ?? "")));

on("click", "#place-objective", async () => {
  const at = await pick("point", { text: "Where the objective goes" });
  if (at) await battle.send({ type: "order", order: "place-objective", side: orderedSide(), options: { at } });
});
