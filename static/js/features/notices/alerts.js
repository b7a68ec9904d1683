/** A browser notification and a sound, when the battle wants a player who is looking at something else. */
import { battle } from "../../core/battle.js";
import { recall, remember } from "../../core/storage.js";
import { find } from "../../core/ui/dom.js";
import { isMyTurn } from "../battle/clock.js";

/** A checkbox whose choice this browser keeps for all its battles. @param {string} id */
function choice(id) {
  /** @type {HTMLInputElement} */
  const box = find(`#${id}`);
  box.checked = Boolean(recall(id));
  box.addEventListener("change", () => remember(id, box.checked ? "yes" : ""));
  return box;
}

const notification = choice("alert-notification");
const sound = choice("alert-sound");
/** @type {AudioContext | undefined} */
let audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  for (const [i, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.16 * i;
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

const tag = `${battle.id} ${battle.seat}`;
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let worker;

/** Phones show only a service worker's notifications. It controls no page, so `ready` would never settle. */
async function startWorker() {
  const registration = await navigator.serviceWorker.register(new URL("notification-worker.js", import.meta.url));
  while (!registration.active) {
    const starting = registration.installing ?? registration.waiting;
    if (!starting) throw new Error("The service worker did not start.");
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** @param {string} text @returns {Promise<boolean>} false where this browser shows none */
async function notify(text) {
  try {
    worker ??= startWorker();
    await (await worker).showNotification(battle.setup.name, { body: text, tag, data: location.href });
    return true;
  } catch {
    worker = undefined;
    return false;
  }
}

async function withdraw() {
  const registration = await worker?.catch(() => null);
  for (const shown of (await registration?.getNotifications({ tag })) ?? []) shown.close();
}

/** @returns {Promise<string>} why this browser shows no notifications, or nothing once it has shown one */
async function tryNotification() {
  if (!isSecureContext) return "Browsers show notifications only for https addresses. The sound works anywhere.";
  if ((await window.Notification?.requestPermission()) === "denied") {
    return "This browser blocks notifications here. Allow them in its settings for this site.";
  }
  const works = window.Notification?.permission === "granted" && (await notify("You will be told like this."));
  return works ? "" : "This browser did not allow a notification. Use a message above.";
}

notification.addEventListener("change", async () => {
  const refusal = notification.checked ? await tryNotification() : "";
  if (refusal) notification.click();
  // Unticking comes back here, and must not hide the reason for it.
  if (refusal || notification.checked) {
    Object.assign(find("#alert-refused"), { textContent: refusal, hidden: !refusal });
  }
});
sound.addEventListener("change", () => sound.checked && chime());

function news() {
  const { finished, offered_by: offers = [] } = battle.ending;
  if (finished) return "The battle is over.";
  if (isMyTurn() && battle.prompts.size) return "You have a question to answer.";
  if (offers.length && !offers.some((side) => side === battle.seat)) return "There is an offer to finish.";
  if (!isMyTurn()) return "";
  if (battle.standing.decided && !battle.ending.played_on) return "The battle has reached its end.";
  return battle.toAct.length > 1 ? `Both sides are to play in turn ${battle.turn}.` : "It is your go.";
}

let told = news();

battle.on("change", async () => {
  const text = news();
  if (text === told) return;
  told = text;
  await withdraw();
  if (!text || text !== told || document.hasFocus()) return;
  if (sound.checked) chime();
  if (notification.checked) notify(text);
});
window.addEventListener("focus", withdraw);
