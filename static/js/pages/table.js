/** The table page's entry. */
import "./common.js";
