/** While a question waits for the referee, such as a request for fire, its place is marked on the table. */
import { battle } from "../core/battle.js";
import { stage } from "../table/stage.js";

function mark() {
  const places = [...battle.prompts.values()].flatMap(({ seat, at }) => (seat === "referee" && at ? [at] : []));
  stage.show(
    "requests",
    places.flatMap(([x, y]) => [
      { type: "ring", at: { x, y }, radius: 0.5, tone: "accent" },
      { type: "label", at: { x, y }, text: "Asked for here", tone: "accent", dy: 28 },
    ]),
  );
}

battle.on("change", mark);
mark();
