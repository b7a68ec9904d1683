/** The last event that this player has seen. The browser keeps it, and tells the server for their other devices. */
import { PATH } from "../../core/api.js";
import { battle } from "../../core/battle.js";
import { recall, remember } from "../../core/storage.js";
import { find } from "../../core/ui/dom.js";

const TELL_MS = 15_000;

const key = `last-here:${battle.id}:${battle.seat}`;
let told = Number(find("#missed").dataset.lastSeen);
let timer = 0;

/** As the page opened. A first visit has missed nothing, unless the server says so. */
export const lastHere = Math.min(Math.max(Number(recall(key)) || 0, told) || battle.seq, battle.seq);
let seen = lastHere;

function tellServer() {
  clearTimeout(timer);
  timer = 0;
  if (seen <= told || battle.seat === "spectator" || battle.connection === "unseated") return;
  told = seen;
  const headers = { "X-Seat": battle.seat, "Content-Type": "application/json" };
  // If it is lost, another device only offers a little more than was missed.
  fetch(`${PATH}/me/seen`, { method: "POST", headers, body: JSON.stringify({ seq: seen }), keepalive: true }).catch(
    () => {},
  );
}

export const lastSeen = () => seen;

/** @param {number} seq */
export function markSeen(seq) {
  seen = Math.max(seen, seq);
  remember(key, String(seen));
  timer ||= setTimeout(tellServer, TELL_MS);
}

document.addEventListener("visibilitychange", () => document.hidden && tellServer());
