/** What the renderer reads. Each thing lists only the fields that are drawn, so the server's fuller models fit. */

/** Inches from the table's top left corner. */
export type Point = { x: number; y: number };
/** CSS pixels from the top left corner of the renderer's host element. */
export type Pixel = { x: number; y: number };
export type Pose = { x: number; y: number; facing?: number };
export type Pair = readonly number[];
export type Bounds = { left: number; top: number; right: number; bottom: number };
export type Side = "red" | "blue";
export type Context2D = CanvasRenderingContext2D;

export type Base = { shape?: string; width: number; depth?: number };
export type Shape = { kind?: string; diameter?: number; length?: number; width?: number };
export type Footprint = Pose & { shape: Shape };
export type Moment = { turn: number; phase: string };
export type Leg = { dx: number; dy: number } | { turn: number; about: Pair };

type Thing = { id?: string; side?: Side | null; hidden?: boolean };
export type Stand = Thing &
  Pose & {
    base: Base;
    unseen?: boolean;
    name?: string;
    unit?: string | null;
    kind?: string;
    look?: string | null;
    z?: number;
    picture?: string | null;
    removed?: boolean;
    reserve?: boolean;
    aboard?: string | null;
    status?: readonly string[];
    counters?: Readonly<Record<string, number>>;
  };
export type Template = Thing &
  Footprint & {
    label?: string;
    trigger?: string | null;
    until?: Moment | null;
    smoke?: boolean;
    memory?: Readonly<Record<string, unknown>>;
  };
export type Terrain = Thing & {
  kind: string;
  outline: readonly Pair[];
  name?: string;
  height?: number;
  blocks_sight?: boolean;
  locked?: boolean;
};
export type Goal = Thing & {
  condition: { kind?: string; side?: Side | null; name?: string; outline?: readonly Pair[] | null };
};
export type Marker = Thing & Point & { kind?: string; label?: string };
export type Mission = Thing & Point & { name: string; footprints?: readonly Footprint[]; due: Moment; stage?: string };
/** It is there from the seat's event `since`, and gone from `until`. Without a `hole` it is scorched ground. */
export type Crater = Point & {
  radius: number;
  hole: boolean;
  heading: number | null;
  since: number;
  until: number | null;
};
export type Surface = { width?: number; depth?: number; mat?: string; picture?: string | null };

/** Read afresh at each redraw. Things are replaced, never changed in place: pictures are cached by identity. */
export type Scene = {
  /** The battle and the seat, for the addresses of uploaded pictures. */
  id?: string;
  seat?: string;
  /** The last event shown, which says what craters there are. `shownSeq` is for another seat's knowledge. */
  seq?: number;
  shownSeq?: number;
  /** Where an uploaded picture is, for a page that holds no seat. */
  pictureAddress?: (id: string) => string;
  setup?: { name?: string; table?: Surface } | null;
  sheet?: { phases: readonly { id: string; name: string }[]; tokens?: Record<string, string> } | null;
  stands: ReadonlyMap<string, Stand>;
  templates: ReadonlyMap<string, Template>;
  terrain: ReadonlyMap<string, Terrain>;
  markers: ReadonlyMap<string, Marker>;
  missions: ReadonlyMap<string, Mission>;
  victory?: ReadonlyMap<string, Goal>;
};

/** The things as they were before an action: whole copies of the Maps, or only the entries that it changed. */
export type Before = {
  stands?: ReadonlyMap<string, Stand | null | undefined>;
  templates?: ReadonlyMap<string, Template | null | undefined>;
  markers?: ReadonlyMap<string, Marker | null | undefined>;
  missions?: ReadonlyMap<string, Mission | null | undefined>;
};

export type Tone = "plain" | "accent" | "good" | "warn" | "bad" | "red" | "blue";
/** A stand's id, or a stand (perhaps a copy at another pose). */
export type StandRef = string | Stand;
type Styled = { tone?: Tone; dashed?: boolean; label?: string };

export type Items = {
  /** Outlines stands, templates, terrain or markers. `hover` is thinner. Tone `bad` warns of overlap. */
  selection: { ids?: Iterable<string>; stands?: readonly Stand[]; hover?: boolean; tone?: Tone };
  /** Fades these things where they lie, leaving a ghost at the start while copies are dragged. */
  lifted: { ids: Iterable<string> };
  /** Things drawn in full at a pose of the caller's choosing. */
  ghosts: {
    stands?: readonly Stand[];
    templates?: readonly Template[];
    terrain?: readonly Terrain[];
    markers?: readonly Marker[];
    alpha?: number;
  };
  /** An arrow through waypoints, with its label at the head. */
  path: Styled & { points: readonly Point[] };
  /** A broad translucent line, to go under a path. */
  band: { points: readonly Point[]; tone: Tone };
  /** A tape with a tick each inch (or centimetre), with its label at the end. */
  ruler: Styled & { points: readonly Point[] };
  /** A plain line, or an outline if `closed`. */
  line: Styled & { points: readonly Point[]; closed?: boolean };
  /** `radius` inches from a stand's edge, following its outline, or from a point. */
  ring: Styled & { stand?: StandRef; at?: Point; radius: number };
  /** A sector from bearing `from` clockwise to `to`, reaching `radius` from `at` or from the stand's edge. */
  arc: Styled & { stand?: StandRef; at?: Point; radius: number; from: number; to: number };
  /** A grip about 9 px in radius. */
  handle: {
    at: Point;
    kind?: "point" | "add" | "turn" | "wheel" | "ahead" | "resize";
    facing?: number;
    active?: boolean;
  };
  /** Translucent template shapes. */
  footprints: Styled & { footprints: readonly Footprint[]; side?: Side | null };
  coverage: { covered: readonly { stand: string; coverage: string }[] };
  /** A fire preview's odds. Stands of `side`, the firer's, are marked as danger close. */
  odds: { odds: Readonly<Record<string, Readonly<Record<string, number>>>>; side?: Side | null };
  spread: { spots: readonly (Point & { chance: number })[] };
  /** One of a fire preview's `overlays`, as the server sent it. */
  guide: { kind: string; points: readonly Pair[]; radius?: number; text?: string };
  /** Where a template would catch a moving stand. */
  contact: { at: Pose; stand?: StandRef; label?: string };
  /** Pulses for two seconds from when it is first drawn, then shows nothing. */
  ping: { at: Point; tone?: Tone; label?: string };
  /** Upright text, moved by `dx` and `dy` pixels. */
  label: { at: Point; text: string; tone?: Tone; dx?: number; dy?: number };
  /** `by` holds the ids of what is in the way. */
  sight: { from: Point; to: Point; result: string; by?: readonly string[]; label?: string };
  /** Square to the screen, between two table points. */
  box: { from: Point; to: Point };
};
export type ItemOf<K extends keyof Items> = { type: K } & Items[K];
export type Item = { [K in keyof Items]: ItemOf<K> }[keyof Items];

/** What every painter is handed. `scene` is the table as shown, which lags the true one while a story is told. */
export type Frame = {
  ctx: Context2D;
  camera: import("./camera.js").Camera;
  scene: Scene;
  sprites: import("./pieces/sprites.js").Sprites;
  units: string;
  now: number;
  /** The player asked for reduced motion. */
  still: boolean;
  /** The screen is small, so labels are thinned out. */
  sparse?: boolean;
  /** Words to follow a unit's name, by the id of any of its stands. */
  unitNotes?: ReadonlyMap<string, string>;
  /** By a hurt stand's id, the wounds that it began with. */
  fullWounds?: Readonly<Record<string, number>>;
  /** Where words have been written, for later ones to keep clear of. */
  written?: Bounds[];
  /** For an overlay: where the stands and words beneath it are. It is shared between frames, so only read it. */
  taken?: import("./labels/tags.js").Room;
};
