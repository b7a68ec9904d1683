/** The table page's entry. */
import "./common.js";
import "../table/index.js";
import "../orders/index.js";
import "./clock.js";
import "./company.js";
import "./course.js";
import "./rulings.js";
import "./seats.js";
