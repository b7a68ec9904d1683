/** The table page's entry. */
import "../../core/ui/common.js";
import "../../table/index.js";
import "../orders/index.js";
import "../go/index.js";
import "../script/index.js";
import "./clock.js";
import "../seats/presence.js";
import "./commands.js";
import "./rulings.js";
import "./standing.js";
import "./rematch.js";
import "../seats/seats.js";
import "../computer/pacing.js";
import "../computer/advice.js";
import "../phone/index.js";
import "../computer/army.js";
import "../sides/dialog.js";
