import { capitalised, make } from "../../core/ui/dom.js";

/** A small chance is never shown as none. @param {number} chance */
function percent(chance) {
  return chance > 1e-12 && chance < 0.0005 ? "<0.1%" : `${Number((100 * chance).toFixed(1))}%`;
}

/** A titled list of bars. @param {string} name @param {[result: string, chance: number, tone?: string][]} chances */
export function bars(name, chances) {
  const lines = chances.map(([result, chance, tone = result]) => {
    const bar = make("span", { class: "bar", "data-tone": tone });
    bar.style.setProperty("--chance", String(chance));
    return make("li", {}, make("span", {}, capitalised(result)), bar, make("b", {}, percent(chance)));
  });
  return make("section", { "data-case": name }, make("h3", {}, name), make("ul", { class: "plain odds" }, ...lines));
}

/** One stand's results, the worst first. @param {string} name @param {Record<string, number>} odds @param {string[]} results */
export function resultBars(name, odds, results = Object.keys(odds)) {
  const between = results.filter((result) => result !== "removed" && result !== "unhurt");
  return bars(
    name,
    ["removed", ...between, "unhurt"].map((result) => [
      result === "removed" ? "destroyed" : result,
      odds[result] ?? 0,
      result,
    ]),
  );
}
