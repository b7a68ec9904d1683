/** The Log and Forces panels, the dice tray, chat and the stand editors. */
import "./log.js";
import "./pointing.js";
import "./forces.js";
import "./marching.js";
import "./editor.js";
import "./recruiting.js";
import "./tray.js";
import "./chat.js";
