/** Everything that lies on the ground, from the bottom up. */

import { offTheGround } from "../ground/terrain.js";
import { inView } from "../outlines.js";
import { aside } from "../paint.js";
import { baseReach } from "../shapes.js";
import { markersInView, paintMarker } from "./markers.js";
import { paintMission, paintTemplate } from "./templates.js";

/** @import { Frame, Point, Stand } from "../types.js" */

const LIFTED_ALPHA = 0.35;

/** @param {Frame} frame @param {ReadonlySet<string | undefined>} lifted
 * @param {(point: Point, reach: number) => boolean} [only] Which stands to draw. */
export function paintPieces(frame, lifted, only) {
  const { ctx, camera, scene, sprites } = frame;
  const alphaOf = (/** @type {{id?: string}} */ { id }) => (lifted.has(id) ? LIFTED_ALPHA : 1);
  const shows = only ?? ((point, reach) => inView(camera, point, reach));
  const paintMarkers = (/** @type {boolean} */ objectives) => {
    for (const marker of markersInView(frame)) {
      if ((marker.kind === "objective") === objectives) aside(ctx, () => paintMarker(frame, marker), alphaOf(marker));
    }
  };
  /** @type {Stand[]} */
  const standing = [];
  const outOfSight = offTheGround(scene.terrain.values());
  for (const stand of scene.stands.values()) {
    if (stand.reserve || stand.aboard || !shows(stand, baseReach(stand.base))) continue;
    if (stand.removed) sprites.draw(frame, stand, stand, outOfSight(stand));
    else standing.push(stand);
  }
  camera.onScreen(ctx);
  for (const mission of scene.missions.values()) paintMission(frame, mission);
  for (const template of scene.templates.values()) aside(ctx, () => paintTemplate(frame, template), alphaOf(template));
  // Troops stand on an objective to hold it, and must not vanish under it.
  paintMarkers(true);
  for (const stand of standing.sort((a, b) => (a.z ?? 0) - (b.z ?? 0))) {
    if (lifted.has(stand.id)) aside(ctx, () => sprites.draw(frame, stand), LIFTED_ALPHA);
    else sprites.draw(frame, stand);
  }
  camera.onScreen(ctx);
  paintMarkers(false);
}
