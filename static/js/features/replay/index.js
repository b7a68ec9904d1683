/** The replay page. */

import { recall } from "../../core/storage.js";
import { openDialog } from "../../core/ui/dialogs.js";
import { lengthUnit } from "../../core/units.js";
import { offerSymbols } from "../figures/style.js";
import { showError } from "./requests.js";
import "../phone/home-screen.js";
import "./camera.js";
import "./controls.js";
import "./links.js";
import "./log.js";
import { player, renderer } from "./player.js";
import "./posting.js";
import "./scars.js";
import "./score.js";
import "./scrubber.js";
import "./what-if.js";

const page = document.body.dataset;
const wanted = new URLSearchParams(location.search).get("at");
const at = wanted === "end" ? Infinity : Math.floor(Number(wanted)) || 1;

offerSymbols(renderer);
renderer.units = lengthUnit();
// The table is seen from the edge that it was played from.
renderer.rotation = Number(recall(`rotation:${page.battle}:${page.seat}`)) || 0;
if (location.hash === "#what-if") player.addEventListener("moved", () => openDialog("what-if-dialog"), { once: true });
if (!("finished" in page)) addEventListener("focus", () => player.refresh().catch(showError));
if (!("shared" in page)) import("./saving.js");
player.start(Math.min(Math.max(1, at), Number.MAX_SAFE_INTEGER)).catch(showError);
