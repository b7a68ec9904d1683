/** While a question waits for the referee, such as a request for fire, its place is ringed on the table. */
import { battle } from "../core/battle.js";
import { stage } from "../table/stage.js";

/** In inches. */
const RINGS = [0.15, 1];

function mark() {
  const places = [...battle.prompts.values()].flatMap(({ seat, at }) => (seat === "referee" && at ? [at] : []));
  stage.show(
    "requests",
    places.flatMap(([x, y]) => RINGS.map((radius) => ({ type: "ring", at: { x, y }, radius, tone: "accent" }))),
  );
}

battle.on("change", mark);
