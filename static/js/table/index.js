/** Importing this sets the table going. */

import "./tools.js";
