import { battle } from "../core/battle.js";

/** @import * as T from "../core/types.js" */

export const selected = () => battle.selection.flatMap((id) => battle.stands.get(id) ?? []);

/** @param {T.Stand} stand */
export const inPlay = (stand) => !(stand.removed || stand.reserve || stand.aboard);

/** @param {T.Stand[]} stands */
export function titleOf(stands) {
  if (stands.length === 1) return stands[0].name;
  const unit = stands[0]?.unit;
  return unit && stands.every((stand) => stand.unit === unit)
    ? `${unit} (${stands.length})`
    : `${stands.length} stands`;
}
