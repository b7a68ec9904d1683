/** Whether this browser plays both sides of a battle. */
import { recall, remember } from "./storage.js";

/** @param {string} address of either seat's table */
export const rememberBothSides = (address) => remember(`both-sides:${address.split("/")[2]}`, "yes");

/** It was started so, and neither seat has been given up since. Holding both is not enough: each may have its own tab. */
export const playsBothSides = () =>
  "holdsBothSides" in document.body.dataset && Boolean(recall(`both-sides:${document.body.dataset.battle}`));
