/** Importing this sets the table going. */

import "./actions/moving.js";
import "./actions/stands.js";
import "./actions/secrets.js";
import "./actions/scenery.js";
import "./actions/table.js";
import "./deeds.js";
import "./edge.js";
import "./keys.js";
import "./options.js";
import { hand } from "./hand.js";
import { welcome } from "./help.js";
import { fillRail } from "./rail.js";
import { stage } from "./stage.js";

stage.host.tabIndex = 0;
stage.host.setAttribute("role", "application");
stage.host.setAttribute("aria-label", "The table. U selects a unit, the arrow keys move it, and ? lists every key.");
fillRail();
hand.hold("select");
welcome();
