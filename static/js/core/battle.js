/** The page's one battle, as its seat knows it. Importing this waits until the battle has been fetched. */

import { ask, askWithRetry, BATTLE_ID, randomId, SEAT } from "./api.js";
import { Connection } from "./connection.js";
import { useSides } from "./sides.js";
import { recall, remember } from "./storage.js";

/** @import * as T from "./types.js" */
/** @import { Command, ConnectionState, Frame, Present, Refusal, RefusalHandler, Relay, Relayed } from "./wire.js" */

/**
 * What `battle.on` can hear, each a CustomEvent with this `detail`.
 * @typedef {object} News
 * @property {null} change The battle is different.
 * @property {{events: T.BattleEvent[], before: Things, live: boolean}} events `live` for one action, not a catch-up.
 * @property {null} timers The server has started or stopped a clock, in a frame that may not be shown yet.
 * @property {T.Seat} viewAs The page now shows what this seat knows.
 * @property {string[]} selection
 * @property {ConnectionState} connection
 * @property {Present[]} presence
 * @property {Relayed} relay
 * @property {string} tool The name of the active tool.
 * @property {Refusal} refused A refusal that no handler took.
 */
/** @typedef {Pick<Battle, "setup" | typeof COLLECTIONS[number]>} Things */

const COLLECTIONS = /** @type {const} */ ([
  "stands",
  "templates",
  "terrain",
  "markers",
  "missions",
  "prompts",
  "script",
  "victory",
]);
const RECENT_ACTIONS = 50;

/** @template {{id: string}} Thing @param {Thing[]} things */
const byId = (things) => new Map(things.map((thing) => [thing.id, thing]));

class Battle extends EventTarget {
  id = BATTLE_ID;
  seat = SEAT;
  /** This seat's side; null for a referee or a spectator. */
  side = SEAT === "red" || SEAT === "blue" ? SEAT : null;
  /** Whose knowledge the Maps hold. The prompts stay the seat's own. */
  viewAs = SEAT;
  /** How many events that seat has received, if it is not the page's own. */
  #borrowedSeq = 0;
  /** @type {string[]} The ids of the selected stands. */
  selection = [];
  /** @type {Present[]} */
  presence = [];
  /**
   * Told of each frame's events as they arrive. If it gives a function, they are shown once that has resolved.
   * @type {(events: T.BattleEvent[]) => (() => Promise<void>) | undefined}
   */
  pace = () => undefined;
  /** Asks whatever holds frames back to show them now. */
  hurry = () => {};
  /** Whether frames are being held back. What the server draws would then be ahead of the table. */
  behind = false;
  /** @type {Map<string, string>} By id, the stands that the side's other players hold, and their commands' names. */
  othersStands = new Map();
  /** @type {RefusalHandler[]} */
  #handlers = [];
  /** @type {T.BattleEvent[]} */
  #recent = [];
  /** The last event announced. A view that was fetched can be ahead of it. */
  #heard;
  /** @type {{seq: number, timers?: T.Timers}} The newest to have arrived. */
  #arrived = { seq: 0 };
  /** Frames are taken in one at a time, since taking one in may mean fetching the view. */
  #intake = Promise.resolve();
  #connection = new Connection({
    after: () => this.#heard,
    frame: (frame) => this.#receive(frame),
    state: (state) => this.announce("connection", state),
  });

  /** @param {T.View} view @param {T.Sheet} sheet */
  constructor(view, sheet) {
    super();
    this.sheet = sheet;
    this.seq = this.#heard = view.seq;
    this.turn = view.turn;
    this.phase = view.phase;
    this.toAct = view.to_act;
    this.settings = view.settings;
    this.setup = view.setup;
    useSides(this.setup.sides);
    this.red = view.red;
    this.blue = view.blue;
    this.ending = view.ending;
    this.standing = view.standing;
    this.timers = view.timers;
    this.standingOrders = view.standing_orders;
    this.stands = byId(view.stands);
    this.templates = byId(view.templates);
    this.terrain = byId(view.terrain);
    this.markers = byId(view.markers);
    this.missions = byId(view.missions);
    this.prompts = byId(view.prompts);
    this.script = byId(view.script);
    this.victory = byId(view.victory);
    this.#connection.open();
    this.#addNonce();
  }

  get connection() {
    return this.#connection.state;
  }

  get looking() {
    return this.viewAs !== this.seat;
  }

  /** As `seq`, for the seat whose knowledge is shown. */
  get shownSeq() {
    return this.looking ? this.#borrowedSeq : this.seq;
  }

  /** As the server has them, since a clock does not wait for frames that are held back. */
  get liveTimers() {
    return (this.#arrived.seq > this.seq && this.#arrived.timers) || this.timers;
  }

  /** Whether this seat may change anything. */
  get plays() {
    return this.seat !== "spectator" && !this.ending.finished;
  }

  /** Whether every seat has the result, and it waits for the players to finish or play on. */
  get atEnd() {
    return this.standing.decided && !this.standing.secret && !this.ending.played_on && !this.ending.finished;
  }

  /** Whether this player gives its orders. @param {{side: T.Side | null, id?: string}} thing */
  commands(thing) {
    if (this.othersStands.has(thing.id ?? "")) return false;
    return this.plays && !this.looking && (this.seat === "referee" || thing.side === this.seat);
  }

  /** @template {keyof News} K @param {K} name @param {(detail: News[K]) => void} listener */
  on(name, listener) {
    this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @template {keyof News} K @param {K} name @param {News[K]} detail */
  announce(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {Iterable<string>} ids of stands */
  select(ids) {
    const selection = [...new Set(ids)].filter((id) => this.stands.has(id));
    if (selection.join() === this.selection.join()) return;
    this.selection = selection;
    this.announce("selection", selection);
    document.body.dispatchEvent(new Event("selection-changed", { bubbles: true }));
  }

  /** Handlers are asked in the order they were added. @param {RefusalHandler} handler */
  onRefusal(handler) {
    this.#handlers.push(handler);
  }

  /**
   * @param {Command} command
   * @returns {Promise<T.BattleEvent[] | null>} its events, once the battle shows them; null if it was refused
   */
  async send(command) {
    const answer = await this.#connection.deliver({ ...command, id: randomId() });
    // A refusal, such as a call for real dice, brings no events that would cut a playback short.
    if (this.behind && "refusal" in answer) this.hurry();
    await this.#intake;
    if ("seq" in answer) {
      const last = this.#recent.find((event) => event.seq === answer.seq);
      return this.#recent.filter((event) => event.action === last?.action);
    }
    for (const handler of this.#handlers) {
      const amended = await handler(answer.refusal, command);
      if (amended !== undefined) return amended && this.send(amended);
    }
    this.announce("refused", answer.refusal);
    return null;
  }

  /**
   * What a command would do. Throws `Refused` with the reason if the server will not say.
   * @template [P=T.FirePreview]
   * @param {Command} command
   * @returns {Promise<P>}
   */
  preview(command) {
    return ask("/preview", command);
  }

  /** @param {Relay} message */
  relay(message) {
    this.#connection.relay(message);
  }

  /** Shows that seat's knowledge, live: for the referee, or after the end. @param {T.Seat} viewAs */
  setViewAs(viewAs) {
    const change = async () => {
      if (viewAs === this.viewAs) return;
      await this.#fetchView(viewAs);
      this.select([]);
      this.announce("viewAs", viewAs);
      this.#changed();
    };
    this.#intake = this.#intake.then(change).catch(reportError);
    return this.#intake;
  }

  /** @param {T.Seat} viewAs */
  async #fetchView(viewAs) {
    /** @type {[T.View, T.View | false]} */
    const [own, other] = await Promise.all([askWithRetry(""), viewAs !== this.seat && askWithRetry(`?as=${viewAs}`)]);
    this.#replace({ ...(other || own), seq: own.seq, prompts: own.prompts });
    this.viewAs = viewAs;
    this.#borrowedSeq = (other || own).seq;
  }

  #changed() {
    this.announce("change", null);
    document.body.dispatchEvent(new Event("battle-changed", { bubbles: true }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.relay && (!this.looking || frame.by === this.viewAs))
      this.announce("relay", /** @type {Relayed} */ (frame));
    if (frame.presence) {
      this.presence = frame.presence;
      this.announce("presence", frame.presence);
    }
    if (!frame.events?.some((event) => event.seq > this.#heard)) return;
    for (const event of frame.events) {
      if (!("changes" in event && event.changes.timers) || event.seq <= this.#arrived.seq) continue;
      this.#arrived = { seq: event.seq, timers: event.changes.timers };
      this.announce("timers", null);
    }
    const wait = this.pace(frame.events);
    const held = this.#intake.then(wait);
    this.#intake = held.then(() => this.#takeIn(frame, Boolean(wait))).catch(reportError);
  }

  /** @param {Frame} frame @param {boolean} wasHeld */
  async #takeIn({ events = [], standing, changes, to_act }, wasHeld) {
    const fresh = events.filter((event) => event.seq > this.#heard);
    const last = fresh.at(-1);
    // A poll and the socket can bring the same events. The page must still hear that it is no longer behind.
    if (!last) return wasHeld ? this.#changed() : undefined;
    const copies = Object.fromEntries(
      COLLECTIONS.map((name) => [name, new Map(/** @type {Map<string, object>} */ (this[name]))]),
    );
    const before = /** @type {Things} */ ({ setup: this.setup, ...copies });
    if (changes && !this.looking && events[0].seq === this.seq + 1) {
      this.#merge(changes);
      this.standing = standing ?? this.standing;
      this.toAct = to_act ?? this.toAct;
      this.seq = last.seq;
    } else if (last.seq > this.seq) {
      await this.#fetchView(this.viewAs);
    }
    if (changes?.rules || fresh.some((event) => "changes" in event && event.changes.rules)) {
      this.sheet = await askWithRetry("/rules");
    }
    this.#heard = last.seq;
    this.#recent = [...this.#recent.filter((event) => event.action > last.action - RECENT_ACTIONS), ...fresh];
    this.select(this.selection);
    this.announce("events", { events: fresh, before, live: !this.looking && fresh[0].action === last.action });
    this.#changed();
  }

  /** @param {T.Changes} changes */
  #merge(changes) {
    for (const name of COLLECTIONS) {
      const things = /** @type {Map<string, object>} */ (this[name]);
      for (const [id, thing] of Object.entries(changes[name] ?? {})) {
        if (thing) things.set(id, thing);
        else things.delete(id);
      }
    }
    this.turn = changes.clock?.turn ?? this.turn;
    this.phase = changes.clock?.phase ?? this.phase;
    this.settings = changes.rules?.settings ?? this.settings;
    this.setup = changes.setup ?? this.setup;
    useSides(this.setup.sides);
    this.red = changes.red ?? this.red;
    this.blue = changes.blue ?? this.blue;
    this.ending = changes.ending ?? this.ending;
    this.timers = changes.timers ?? this.timers;
    this.standingOrders = changes.standing_orders ?? this.standingOrders;
  }

  /** The Maps are refilled, never swapped, so others may hold on to them. @param {T.View} view */
  #replace(view) {
    for (const name of COLLECTIONS) {
      const things = /** @type {Map<string, object>} */ (this[name]);
      things.clear();
      for (const thing of view[name]) things.set(thing.id, thing);
    }
    this.standing = view.standing;
    const { seq, turn, phase, settings, setup, red, blue, ending, timers } = view;
    this.standingOrders = view.standing_orders;
    this.toAct = view.to_act;
    Object.assign(this, { seq, turn, phase, settings, setup, red, blue, ending, timers });
    useSides(setup.sides);
  }

  /** Randomness that the host cannot have known when it chose the seed of the dice. */
  async #addNonce() {
    const key = `nonce:${this.id}:${this.seat}`;
    const serverRolls = this.setup.dice === "server" || this.setup.computer;
    if (!this.side || !this.plays || !serverRolls || recall(key)) return;
    const answer = await this.#connection.deliver({ type: "add_nonce", id: randomId(), nonce: randomId() });
    if ("seq" in answer) remember(key, "added");
  }
}

/** @type {[T.View, T.Sheet]} */
const [view, sheet] = await Promise.all([askWithRetry(""), askWithRetry("/rules")]);

export const battle = new Battle(view, sheet);
