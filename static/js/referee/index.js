/** The referee's desk. Only the referee's page loads it. */
import "./desk.js";
import "./eyes.js";
import "./requests.js";
import "./rewind.js";
