/** Asking the server for this seat's fragments. */
import { battle } from "../core/battle.js";
import { lengthUnit } from "../core/units.js";
import { htmx } from "../pages/fragments.js";

const RETRY_MS = 3000;

/**
 * Resolves to whether the fragment came and was swapped in.
 * @param {string} route
 * @param {HTMLElement} target
 * @param {string} swap
 * @param {Record<string, string | number>} [values]
 * @param {"GET" | "POST"} [verb] POST only where the values may be too long for an address.
 */
export async function fetchInto(route, target, swap, values = {}, verb = "GET") {
  let swapped = false;
  const note = () => {
    swapped = true;
  };
  target.addEventListener("htmx:after:swap", note);
  const options = { source: target, target, swap, values: { units: lengthUnit(), ...values } };
  await htmx.ajax(verb, `/battles/${battle.id}/${battle.seat}/${route}`, options);
  target.removeEventListener("htmx:after:swap", note);
  return swapped;
}

/**
 * Gives a function that asks for `work` to be done. Runs never overlap, and asking during one brings one more.
 * @param {() => Promise<boolean>} work resolves to false if it failed, and is then tried again
 */
export function oneAtATime(work) {
  let wanted = false;
  let running = false;
  let retry = 0;
  const run = async () => {
    wanted = true;
    if (running) return;
    running = true;
    clearTimeout(retry);
    try {
      while (wanted && battle.connection !== "unseated") {
        wanted = false;
        if (battle.connection === "away" || !(await work())) retry = setTimeout(run, RETRY_MS);
      }
    } finally {
      running = false;
    }
  };
  battle.on("connection", run);
  return run;
}
