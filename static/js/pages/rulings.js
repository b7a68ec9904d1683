/** The referee's standing rulings, where every seat can see them. */
import { battle } from "../core/battle.js";
import { find, findAll } from "./dom.js";

function draw() {
  const { setup, ending } = battle;
  find("#paused").hidden = !setup.paused || ending.finished;
  for (const terms of findAll("#terms")) terms.hidden = ending.finished;
  for (const words of findAll("#approves-fire")) words.hidden = !setup.approves_fire;
}

battle.on("change", draw);
draw();
