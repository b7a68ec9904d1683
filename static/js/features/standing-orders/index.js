/** Opens the standing orders. */
import { on } from "../../core/ui/dom.js";
import { onDemand } from "../../core/ui/on-demand.js";

on("click", "[data-opens-standing-orders]", async () => (await onDemand(import("./dialog.js")))?.open());
