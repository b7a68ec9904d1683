/** Everything through which a player gives orders and answers questions. */
import "./cards.js";
import "./picks.js";
import "./prompts.js";
import "./refusals.js";
import "./setting-up.js";
import "./spots.js";
