/** Aiming a weapon: its template under the pointer, with the server's coverage and odds. */

import { distance, inPlay, pointOf } from "../../art/shapes.js";
import { battle } from "../../core/battle.js";
import { formatLength, formatLimit, formatShortfall } from "../../core/units.js";
import { Forecast } from "../forecast.js";
import { gapBetween } from "../gaps.js";
import { hand } from "../hand.js";
import { bearing, minus, normalised, pair, plus, times } from "../plane.js";
import { stage } from "../stage.js";
import { standUnder } from "../under.js";

/** @import { Item, Point } from "../../art/types.js" */
/** @import { BattleEvent, FirePreview, Footprint, Side, Stand, WeaponSheet } from "../../core/types.js" */
/** @import { Command } from "../../core/wire.js" */
/** @import { Tool } from "../tool.js" */

/**
 * @typedef {object} Shot
 * @property {WeaponSheet} weapon
 * @property {() => Record<string, unknown>} command The firer and the options, as they are at this moment.
 * @property {(preview: FirePreview | null) => void} [onPreview]
 */

/** @param {Shot} shot @param {(events: Promise<BattleEvent[] | null>) => void} done @returns {Tool} */
export function aimTool({ weapon, command: rest, onPreview }, done) {
  const forecast = new Forecast({ heard });
  /** A mortar lays a template with smoke and none with bombs, and only a preview tells which. */
  let laysTemplate = Boolean(weapon.shape);
  /** @type {Point | null} */
  let at = null;
  /** @type {Stand | undefined} */
  let target;
  /** How far the player has turned the template from the line of fire or, with no firer, from up. */
  let twist = 0;

  const verb = weapon.melee ? "Attack" : "Fire";
  const firer = () => battle.stands.get(String(rest().firer));
  const side = () => firer()?.side ?? battle.side ?? /** @type {Side | undefined} */ (rest().side);

  function facing() {
    const [from, to] = [firer(), target ?? at];
    return normalised((from && to ? bearing(from, to) : stage.up) + twist);
  }

  /** @param {FirePreview | null} preview */
  function heard(preview) {
    onPreview?.(preview);
    if (!preview || !weapon.shape || laysTemplate === preview.footprints.length > 0) return;
    laysTemplate = !laysTemplate;
    if (hand.pointer) hand.point(hand.pointer);
  }

  /** @returns {Command | null} */
  function command() {
    const fire = { ...rest(), type: "fire", weapon: weapon.id, ...(weapon.turns && { facing: facing() }) };
    if (weapon.aim === "none") return fire;
    if (target) return { ...fire, target: target.id };
    return at && weapon.aim !== "stand" ? { ...fire, at: pair(at) } : null;
  }

  /** Those that lie round the aiming point keep up with the pointer between previews. @returns {Footprint[]} */
  function footprints() {
    const { answer, about } = forecast;
    const here = target ?? (weapon.aim === "stand" ? null : at);
    if (!answer) return weapon.shape && here ? [{ shape: weapon.shape, x: here.x, y: here.y, facing: facing() }] : [];
    if (!here || !Array.isArray(about?.at) || !answer.footprints.length) return answer.footprints;
    const then = pointOf(about.at);
    const middle = times(answer.footprints.reduce(plus, { x: 0, y: 0 }), 1 / answer.footprints.length);
    const shift = distance(middle, then) < 0.01 ? minus(here, then) : { x: 0, y: 0 };
    return answer.footprints.map((footprint) => ({ ...footprint, ...plus(footprint, shift) }));
  }

  /** The weapon's reach, and the tape from the firer. @returns {Item[]} */
  function reach() {
    const [stand, to] = [firer(), target ?? at];
    if (!stand || !inPlay(stand)) return [];
    const limits = [weapon.min_range, weapon.range ?? 0].filter(Boolean);
    /** @type {Item[]} */
    const items = limits.map((radius) => ({ type: "ring", stand, radius, label: formatLimit(radius), dashed: true }));
    items.push({ type: "selection", ids: battle.selection });
    if (!to || weapon.aim === "none") return items;
    const { gap, from, to: end } = gapBetween(stand, to);
    const tooNear = gap < weapon.min_range;
    const tone = tooNear || gap > (weapon.range ?? Infinity) ? "bad" : "plain";
    const label = tooNear ? formatShortfall(gap) : formatLength(gap);
    return [...items, { type: "line", points: [from, end], dashed: true, tone, label }];
  }

  const changed = () => hand.update();
  document.addEventListener("input", changed);
  document.addEventListener("change", changed);

  /** @type {Tool} */
  const tool = {
    name: "aim",
    collects: weapon.aim === "none",
    hint() {
      if (weapon.aim === "none") return weapon.name;
      const what = weapon.aim === "stand" ? "a stand" : "the target";
      if (hand.touch) return `${weapon.name}: tap ${what}, then ${verb}.`;
      return `${weapon.name}: point at ${what} and click to ${verb.toLowerCase()}.${weapon.turns ? " The wheel turns it." : ""}`;
    },
    warnings() {
      const { objections = [], danger_close } = forecast.answer ?? {};
      return [danger_close ? "Danger close!" : "", ...objections, forecast.problem].filter(Boolean);
    },
    items() {
      const preview = forecast.ask(command());
      return [
        { type: "spread", spots: preview?.spread ?? [] },
        ...reach(),
        ...(preview?.overlays ?? []).map((overlay) => /** @type {Item} */ ({ type: "guide", ...overlay })),
        { type: "footprints", footprints: footprints(), side: side(), dashed: Boolean(preview?.objections.length) },
        { type: "selection", ids: target ? [target.id] : [], tone: "bad" },
        { type: "coverage", covered: preview?.covered ?? [] },
        { type: "odds", odds: preview?.odds ?? {}, side: preview?.danger_close ? side() : undefined },
      ];
    },
    relay() {
      const about = [firer()?.id, target?.id].flatMap((id) => id ?? []);
      return weapon.secret === false && footprints().length ? { kind: "aim", footprints: footprints(), about } : null;
    },
    follow(pointer) {
      at = pointer.at;
      const stand = weapon.aim === "point" ? undefined : standUnder(pointer);
      // A template goes exactly where it is put; only a weapon without one is drawn to a stand.
      const free = weapon.aim === "either" && (laysTemplate || pointer.alt || stand?.side === side());
      target = free ? undefined : stand;
    },
    // A shot cannot be taken back, so neither the end of a drag nor a click beside the point fires it.
    drop() {},
    tap({ touch }) {
      if (!touch && weapon.aim !== "none") tool.confirm?.();
    },
    turn: weapon.turns ? (degrees) => (twist += degrees) : undefined,
    verb: () => command() && verb,
    confirm() {
      const fire = command();
      if (!fire) return;
      // Real dice take a while, and whoever rolls them must still see what they are for.
      stage.show("aimed", [
        { type: "footprints", footprints: footprints(), side: side(), dashed: true },
        { type: "selection", ids: target ? [target.id] : [], tone: "bad" },
      ]);
      done(battle.send(fire).finally(() => stage.show("aimed", [])));
    },
    close() {
      document.removeEventListener("input", changed);
      document.removeEventListener("change", changed);
      forecast.ask(null);
    },
  };
  return tool;
}
