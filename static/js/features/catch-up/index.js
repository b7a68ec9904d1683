/** Notices when the player has missed something: since the last visit, in a hidden tab, or while cut off. */
import { battle } from "../../core/battle.js";
import { playsBothSides } from "../../core/both-sides.js";
import { onDemand } from "../../core/ui/on-demand.js";
import { lastSeen, markSeen } from "./seen.js";

/** Until an offer is taken or put away nothing counts as seen, so that a reload offers it again. */
let offering = false;
let present = battle.seq;

async function offer() {
  if (document.hidden) return;
  if (present <= lastSeen() || playsBothSides()) return markSeen(present);
  offering = true;
  const card = await onDemand(import("./card.js"));
  card?.show(lastSeen(), () => {
    offering = false;
    markSeen(present);
  });
}

battle.on("events", ({ events, live }) => {
  present = battle.seq;
  // Without a socket, polls can bring a few actions at a time to a player who is watching.
  const ownDoing = events.every(({ by, type }) => by === battle.seat && type !== "time_called");
  const watched = live || ownDoing || battle.looking || battle.connection === "polling";
  if (!watched) offer();
  else if (!offering && !document.hidden) markSeen(present);
});
document.addEventListener("visibilitychange", offer);
offer();
