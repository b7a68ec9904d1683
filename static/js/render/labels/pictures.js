/** The pictures on tokens: strokes within 5 units of the origin, each with the statuses and counters that bear it. */

const PICTURES = {
  "M0 4.5V-4M-3.5-.8L0-4.3 3.5-.8": ["advance", "advanced", "moved"],
  "M-3.4-.6L0-4 3.4-.6M-3.4 3.6L0 .2 3.4 3.6": ["run", "rush"],
  "M-3.6 3.6L3.6-3.6M3.6 3.6L-3.6-3.6M-4 1L-1 4M4 1L1 4": ["assault", "charge", "charged", "engaged"],
  "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M0-5v3M0 5V2M-5 0h3M5 0H2": ["fire", "fired", "fire points"],
  "M-5 0Q0-5.4 5 0Q0 5.4-5 0M0-.3v.6": ["ambush", "overwatch"],
  "M0-4.4V1M-2.8-1.4L0 1.4 2.8-1.4M-3.4 3.8h6.8": ["down", "gone to ground", "field down"],
  "M-2.4 4.6V-4h6L1.8-1.8 3.6.4h-6": ["rally"],
  "M-3.4-3.4h6.8V0Q3.4 3 0 4.6Q-3.4 3-3.4 0z": ["hold", "stationary", "halted", "idle"],
  "M3.4 3V-1a2.6 2.6 0 0 0-5.2 0V4M-4.2 1.6L-1.8 4.2.6 1.6": [
    "fell back",
    "falling back",
    "fleeing",
    "recoiling",
    "broken",
    "routed",
    "routing",
  ],
  "M-2-4.2h4M-1.2-4v3L-3 1h6L1.2-1v-3M0 1v4": ["pins", "pinned"],
  "M0-5v3M0 5V2M-5 0h3M5 0H2M-3.3-3.3l1.6 1.6M3.3 3.3L1.7 1.7M3.3-3.3L1.7-1.7M-3.3 3.3l1.6-1.6": [
    "suppressed",
    "neutralised",
  ],
  "M1.4-4.8L-2.8.4H2.8L-1.4 4.8": [
    "shaken",
    "battle-shocked",
    "stunned",
    "reeling",
    "daunted",
    "disordered",
    "disorganised",
  ],
  "M-2.8-4h5.6L-2.8 4h5.6z": ["fatigued", "spent"],
  "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0M-3 3L3-3": [
    "jammed",
    "immobile",
    "immobilised",
    "silenced",
    "weapon wrecked",
  ],
  "M0-4.6Q4.4 0 3 2.6Q0 6-3 2.6Q-4 .6-2-1.4L-.8.6Q1-1.4 0-4.6": ["burning", "wreck", "exploded"],
  "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0h8.4M0-4v8": ["limbered"],
  "M0-4.6Q5 2 2.4 3.8 0 5.2-2.4 3.8-5 2 0-4.6z": ["blood"],
  "M-3.6.4L-1 3 3.6-2.8": ["active", "activated"],
  "M-3.6-1h7.2v4.6h-7.2zM0-4.4v.4M-2.8-3.8v.4M2.8-3.8v.4": ["aboard"],
};
const STAR = new Path2D("M0-4.4L1.2-1.4 4.3-1.2 1.9.8 2.7 3.8 0 2.1-2.7 3.8-1.9.8-4.3-1.2-1.2-1.4z");
const BY_KEY = new Map(
  Object.entries(PICTURES).flatMap(([path, keys]) => keys.map((key) => /** @type {const} */ ([key, new Path2D(path)]))),
);

/** @param {string} key */
export const hasPicture = (key) => BY_KEY.has(key.toLowerCase());

/** Any other, such as a player's own token, has a star. @param {string} key */
export const pictureOf = (key) => BY_KEY.get(key.toLowerCase()) ?? STAR;
