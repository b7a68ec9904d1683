/** Whether this browser shows figures or map symbols. One choice holds for the table and the replay. */
import { recall, remember } from "../../core/storage.js";
import { find } from "../../core/ui/dom.js";
import { onDemand } from "../../core/ui/on-demand.js";

const STYLE_KEY = "stand-style";

/** Works the page's switch. The symbols are fetched when first wanted.
 * @param {import("../../render/renderer.js").Renderer} renderer */
export function offerSymbols(renderer) {
  const button = find("#stand-style");
  let wanted = recall(STYLE_KEY) === "symbols";
  const apply = async () => {
    find("span", button).textContent = button.title = wanted ? "Show figures" : "Show map symbols";
    const symbols = wanted ? await onDemand(import("../../render/figures/symbols.js")) : null;
    renderer.drawSymbols(symbols && wanted ? symbols.paintSymbol : null);
  };
  button.addEventListener("click", () => {
    wanted = !wanted;
    remember(STYLE_KEY, wanted ? "symbols" : "figures");
    apply();
  });
  if (wanted) apply();
}
