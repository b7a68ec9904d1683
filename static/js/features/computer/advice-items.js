/** A suggested command, as words and as things to draw on the table. */
import { battle } from "../../core/battle.js";
import { inUnits } from "../../core/convert-lengths.js";
import { formatLength } from "../../core/units.js";
import { pointOf, poseAt } from "../../render/shapes.js";
import { lengthAlong } from "../../table/geometry/plane.js";
import { previewItems } from "../../table/preview-items.js";

/** @import { Item, Point } from "../../render/types.js" */
/** @import * as T from "../../core/types.js" */
/** @typedef {T.Move | T.Arrange | T.Deploy | T.Fire | T.Order | T.Answer | T.EndGo} Suggested */
/** @typedef {{words: string, items: Item[], focus?: Point}} Shown */

/** @param {readonly (string | null | undefined)[]} ids */
const standsOf = (ids) => ids.flatMap((id) => battle.stands.get(id ?? "") ?? []);

/** @param {T.Stand[]} stands */
const nameOf = (stands) => (stands.length > 1 && stands[0].unit) || stands[0]?.name;

/** @param {T.Stand} stand @param {Point[]} points @param {boolean} measured @returns {Item} */
function arrow(stand, points, measured) {
  const way = [stand, ...points];
  return { type: "path", points: way, tone: "accent", label: measured ? formatLength(lengthAlong(way)) : undefined };
}

/** @param {string} verb @param {T.Stand[]} stands @param {import("../../render/types.js").Pose[][]} ways @returns {Shown} */
function journey(verb, stands, ways) {
  const ghosts = stands.map((stand, at) => ({ ...stand, ...ways[at].at(-1), reserve: false, aboard: null }));
  const arrows = stands.flatMap((stand, at) => (stand.reserve ? [] : arrow(stand, ways[at], at === 0)));
  return {
    words: `${verb} ${nameOf(stands)}`,
    items: [
      { type: "ghosts", stands: ghosts, alpha: 0.6 },
      { type: "selection", stands: ghosts, tone: "accent" },
      ...arrows,
    ],
    focus: ghosts[0],
  };
}

/** @param {string} words @param {T.Stand[]} actors @param {Point | undefined} aim @param {Suggested} command */
async function aimed(words, actors, aim, command) {
  const preview = await battle.preview({ ...command, id: undefined }).catch(() => null);
  const focus = aim ?? preview?.footprints[0];
  /** @type {Item[]} */
  const items = [{ type: "selection", stands: actors, tone: "accent" }];
  if (focus) {
    for (const actor of actors) items.push({ type: "line", points: [actor, focus], dashed: true, tone: "accent" });
    items.push({ type: "ring", at: focus, radius: 0.5, tone: "accent" });
  }
  items.push(...previewItems(preview, battle.side ?? undefined, preview?.footprints ?? []));
  return { words: actors.length ? `${words}, by ${nameOf(actors)}` : words, items, focus: focus ?? actors[0] };
}

/** @param {T.Prompt} prompt @param {any} value @returns {Shown} */
function answered(prompt, value) {
  const said = (/** @type {string} */ words) => ({ words, items: [] });
  const option = prompt.options.find((it) => it.value === value);
  if (option) return said(inUnits(option.label, prompt));
  switch (prompt.kind) {
    case "confirm":
      return said(value ? "Yes" : "No");
    case "direction":
      return said(`${Math.round(value)}°`);
    case "path":
      return said(value === null ? "Let it pass" : `After ${formatLength(value)}`);
    case "point": {
      const focus = pointOf(value);
      return { words: "The ringed spot", items: [{ type: "ring", at: focus, radius: 0.5, tone: "accent" }], focus };
    }
    case "stands": {
      const stands = standsOf(value);
      const words = stands.map(({ name }) => name).join(", ") || "Choose none";
      return { words, items: [{ type: "selection", stands, tone: "accent" }], focus: stands[0] };
    }
    default:
      return said(String(value));
  }
}

/** @param {Suggested} command @param {string} name of its weapon or order @returns {Promise<Shown>} */
export async function shown(command, name) {
  switch (command.type) {
    case "move": {
      const [stands, { legs }] = [standsOf(command.stands), command];
      const ways = stands.map((stand) => legs.map((_, done) => poseAt(stand, legs, done + 1)));
      return journey("Move", stands, ways);
    }
    case "arrange":
    case "deploy": {
      const stands = standsOf(command.stands.map(({ stand }) => stand));
      const ways = command.stands.map(({ x, y, facing }, at) => [{ x, y, facing: facing ?? stands[at].facing }]);
      return journey(command.type === "deploy" ? "Bring on" : "Move", stands, ways);
    }
    case "fire": {
      const [target] = standsOf([command.target]);
      const firers = standsOf([...new Set([command.firer, ...(command.firers ?? [])])]);
      return aimed(
        target ? `${name} at ${target.name}` : name,
        firers,
        command.at ? pointOf(command.at) : target,
        command,
      );
    }
    case "order":
      return aimed(name, standsOf(command.stands ?? []), undefined, command);
    case "answer": {
      const prompt = battle.prompts.get(command.prompt);
      return prompt ? answered(prompt, command.value) : { words: name, items: [] };
    }
    default:
      return { words: command.type === "end_go" ? "End your go" : name, items: [] };
  }
}
