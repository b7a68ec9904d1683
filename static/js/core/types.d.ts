// biome-ignore-all format: generated
// Generated from the server's models by `python -m scripts.browser_types`.
export interface Ability {
  name: string;
  text: string;
}
export interface ActionRedone {
  type: "action_redone";
  changes: Changes;
  text: string;
  seat: "red" | "blue" | "spectator" | "referee";
  command: string;
}
export interface ActionUndone {
  type: "action_undone";
  changes: Changes;
  text: string;
  seat: "red" | "blue" | "spectator" | "referee";
  command: string;
}
export interface Actions {
  actions: Array<ListedAction>;
  units: Array<UnitState>;
  unused: Array<string>;
}
export interface Activation {
  method: "none" | "alternation" | "bag" | "cards" | "points";
  phases: Array<string>;
  opens: "roll_off" | "first_finished" | "take_turns" | "fewer_units" | "red" | "blue";
  per_go: number;
  surplus: "last" | "spread";
  stops: number;
  counter: string | null;
  cost: number;
  keeps: Record<string, Keep>;
  leader_stat: string | null;
  leader_range: string | null;
}
export interface AdviceAllowed {
  type: "advice_allowed";
  changes: Changes;
  text: string;
  side: "red" | "blue";
}
export interface Amendment {
  path: string;
  label: string;
  was: string | null;
  now: string | null;
}
export interface Answer {
  type: "answer";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  prompt: string;
  value: JsonValue;
}
export type AnyEvent = ActionRedone | ActionUndone | BattleBegan | BattleFinished | BattleImported | BattleRenamed | SidesNamed | BattleRewound | CommanderDone | AdviceAllowed | ComputerSeated | ContactLost | StandsGlimpsed | DetachmentAssigned | DiceRolled | DispatchDelivered | FinishOffered | GoEnded | MarkerEdited | MarkerPlaced | MarkerRemoved | MessageSent | MissionChanged | MissionEnded | MissionPlotted | MoveResumed | NonceAdded | NoteWritten | OddsWeighed | PhaseBegan | PromptAnswered | PromptCancelled | PromptOpened | ReasonGiven | RefereeRuled | ReinforcementsReleased | RuleNoted | RulesApplied | RulesChanged | RulesOverridden | ScoreSet | ScoreTallied | VictorySet | ScriptEdited | SeatChanged | SecretsRevealed | ShotAimed | ShotLanded | StandAffected | StandingOrdersGiven | StandsAdded | StandsDeleted | StandsDeployed | StandsEdited | StandsMoved | TableEdited | TableLaid | TemplateEdited | TemplateLifted | TemplatePlaced | TemplateRemoved | TemplateScattered | TemplateTriggered | TerrainAdded | TerrainEdited | TerrainRemoved | TimeCalled | TimeLimitOffered | TimeLimitSet | TimersSwitched;
export interface Arrange {
  type: "arrange";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  seen: number | null;
  tidy: boolean;
  z: number | null;
  stands: Array<Placing>;
}
export interface AttackNotes {
  pools: Array<string>;
  by_hand: Array<string>;
}
export interface BattleBegan {
  type: "battle_began";
  setup: Setup;
  rules: Rules;
  phase: string;
}
export interface BattleFinished {
  type: "battle_finished";
  changes: Changes;
  text: string;
  conceded_by: "red" | "blue" | null;
}
export interface BattleImported {
  type: "battle_imported";
  changes: Changes;
  text: string;
}
export interface BattleRenamed {
  type: "battle_renamed";
  changes: Changes;
  text: string;
}
export interface BattleRewound {
  type: "battle_rewound";
  changes: Changes;
  text: string;
  turn: number;
  phase: string;
  to_action: number | null;
}
export interface BestShot {
  weapon: string;
  command: Fire;
  removed: number;
  hurt: number;
  danger_close: boolean;
  has_odds: boolean;
}
export interface BreakPoint {
  side: "red" | "blue" | null;
  secret: false;
  kind: "break";
  lost: number | null;
  by: "stands" | "points";
}
export interface Briefing {
  id: string;
  side: "red" | "blue";
  hidden: boolean;
  kind: "briefing";
  text: string;
}
export interface BySide {
  red: number;
  blue: number;
}
export interface ChangeStatus {
  do: "status";
  stands: Array<string>;
  add: Array<string>;
  clear: Array<string>;
}
export interface Changes {
  stands?: Record<string, Stand | null> | null;
  templates?: Record<string, Template | null> | null;
  terrain?: Record<string, Terrain | null> | null;
  markers?: Record<string, Marker | null> | null;
  missions?: Record<string, Mission | null> | null;
  prompts?: Record<string, Prompt | null> | null;
  script?: Record<string, Briefing | Reinforcement | TimedEvent | Dispatch | PlannedFire | Detachment | null> | null;
  victory?: Record<string, Goal | null> | null;
  tallies?: Record<string, Tally | null> | null;
  piles?: Record<string, Pile | null> | null;
  datasheets?: Record<string, Datasheet> | null;
  setup?: Setup | null;
  rules?: Rules | null;
  clock?: Clock | null;
  red?: Force | null;
  blue?: Force | null;
  ending?: Ending | null;
  timers?: Timers | null;
  standing_orders?: Record<string, StandingOrders> | null;
}
export interface Circle {
  kind: "circle";
  diameter: number;
}
export interface Clock {
  turn: number;
  phase: string;
  reached: Moment;
  done: Array<"red" | "blue">;
  go: Go | null;
}
export interface CommanderDone {
  type: "commander_done";
  changes: Changes;
  text: string;
  side: "red" | "blue";
}
export interface ComputerSeated {
  type: "computer_seated";
  changes: Changes;
  text: string;
  side: "red" | "blue";
  level: "recruit" | "regular" | "veteran" | null;
}
export interface ContactLost {
  type: "contact_lost";
  changes: Changes;
  text: string;
}
export interface Control {
  id: string;
  label: string;
  kind: "choice" | "number" | "flag" | "text" | "list" | "stand" | "stands" | "allocation" | "point" | "mission" | "template";
  default: JsonValue;
  options: Array<Option>;
  least: number | null;
  most: number | null;
  whole: boolean;
  whose: "own" | "enemy" | "any";
  required: boolean;
  help: string;
  folded: boolean;
}
export interface Covered {
  stand: string;
  coverage: "whole" | "partial";
}
export interface Datasheet {
  stats: Array<Statline>;
  weapons: Array<WeaponProfile>;
  keywords: Array<string>;
  abilities: Array<Ability>;
}
export interface Deck {
  name: string;
  cards: Array<string>;
  each_side: boolean;
  hand: number | null;
}
export interface DeckState {
  left: number;
  played: Array<string>;
  face_down: number;
  held: number;
  hand: Array<string>;
}
export interface Demolish {
  do: "demolish";
  terrain: Array<string>;
}
export interface Deploy {
  type: "deploy";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  stands: Array<Placing>;
}
export interface DestroyTarget {
  side: "red" | "blue";
  secret: boolean;
  points: number;
  defended: boolean;
  wins: boolean;
  kind: "target";
  name: string;
  needs: number | null;
}
export interface Detachment {
  side: "red" | "blue";
  name: string;
  stands: Array<string>;
  id: string;
  hidden: boolean;
  kind: "detachment";
  player: string | null;
  done: Moment | null;
}
export interface DetachmentAssigned {
  type: "detachment_assigned";
  changes: Changes;
  text: string;
  item: string;
  name: string | null;
}
export interface DiceRolled {
  type: "dice_rolled";
  label: string;
  sides: Array<number>;
  faces: Array<number>;
  total: number;
  kept: Array<number>;
  need: string;
  target_score: TargetScore | null;
  result: string;
  notation: string;
  stand: string | null;
  secret: "red" | "blue" | "spectator" | "referee" | null;
  key: string;
  purpose: "attack" | "save" | "check" | "contest" | "scatter" | "call" | "arrival" | "move" | "event" | "tray" | "draw" | null;
  owner: "red" | "blue" | null;
  lengths: Record<string, Array<string | Length>> | null;
  for_computer: boolean;
}
export interface DicedEnd {
  side: null;
  secret: false;
  kind: "diced_end";
  from_turn: number;
  need: number;
}
export interface Dispatch {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  kind: "dispatch";
  turn: number;
  text: string;
}
export interface DispatchDelivered {
  type: "dispatch_delivered";
  changes: Changes;
  text: string;
  item: string;
}
export interface EndGo {
  type: "end_go";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  side: "red" | "blue" | null;
  ending: Moment | null;
  rest_of_turn: boolean;
}
export interface Ending {
  offered_by: Array<"red" | "blue">;
  played_on: boolean;
  finished: boolean;
  winner: "red" | "blue" | null;
  incomplete: boolean;
  seed: string | null;
  known_by: "red" | "blue" | "spectator" | "referee" | null;
  result: Standing | null;
}
export interface Envelope {
  seq: number;
  action: number;
  time: string;
  by: "red" | "blue" | "spectator" | "referee" | null;
  player: string | null;
}
export interface FinishOffered {
  type: "finish_offered";
  changes: Changes;
  text: string;
}
export interface Fire {
  type: "fire";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  side: "red" | "blue" | null;
  options: Record<string, JsonValue>;
  weapon: string;
  firer: string | null;
  firers: Array<string>;
  at: [number, number] | null;
  z: number | null;
  target: string | null;
  facing: number | null;
}
export interface FirePreview {
  covered: Array<Covered>;
  footprints: Array<Footprint>;
  has_odds: boolean;
  odds: Record<string, Record<string, number>>;
  expected: Record<string, number>;
  units: Array<UnitOdds>;
  notes: AttackNotes;
  danger_close: boolean;
  spread: Array<Spot>;
  overlays: Array<Overlay>;
  z: number | null;
  assumes: Array<string>;
  objections: Array<string>;
  objection_codes: Array<string>;
  warnings: Array<string>;
  rolls: Array<RollOdds>;
  lengths: Record<string, Array<string | Length>>;
}
export interface Footprint {
  shape: Circle | LongShape;
  x: number;
  y: number;
  facing: number;
}
export interface Force {
  score: number;
  by_hand: boolean;
  memory: Record<string, JsonValue>;
}
export interface ForeseenTrigger {
  template: string;
  stand: string;
  x: number;
  y: number;
  facing: number;
  distance: number;
}
export interface Furniture {
  activation: Activation;
  tokens: Record<string, UnitToken>;
  counters: Record<string, SideCounter>;
  decks: Record<string, Deck>;
  rolls: Record<string, LabelledRoll>;
  standard_phases: Array<Phase>;
  round: RoundState | null;
  red: SideState;
  blue: SideState;
}
export interface Gain {
  phase: string | null;
  amount: string;
  to: "own" | "both";
}
export interface Go {
  side: "red" | "blue" | null;
  held: number;
  active: boolean;
  unit: string | null;
  leader: string | null;
  passed: Array<"red" | "blue">;
  finished: "red" | "blue" | null;
  stopped: boolean;
}
export interface GoEnded {
  type: "go_ended";
  side: "red" | "blue";
}
export interface Goal {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  condition: HoldObjectives | ReachZone | HoldZone | LeaveByZone | DestroyTarget | InflictLosses | KeepSurvivors | BreakPoint | DicedEnd;
}
export interface GroundScale {
  per_inch: number;
  unit: "metres" | "yards";
}
export interface HoldObjectives {
  side: "red" | "blue" | null;
  secret: boolean;
  points: number;
  defended: boolean;
  wins: boolean;
  kind: "objectives";
  objectives: Array<string>;
  needs: number | null;
  within: number;
  kept: boolean;
  scored: "end" | "turn";
}
export interface HoldZone {
  side: "red" | "blue" | null;
  secret: boolean;
  points: number;
  defended: boolean;
  wins: boolean;
  name: string;
  outline: Array<[number, number]> | null;
  needs: number;
  kind: "hold";
  scored: "end" | "turn";
  unless: Array<string>;
}
export interface Holder {
  side: "red" | "blue" | null;
  marked: "red" | "blue" | null;
}
export interface InflictLosses {
  side: "red" | "blue" | null;
  secret: boolean;
  points: number;
  by: "stands" | "points";
  kinds: Array<"infantry" | "machine-gun" | "mortar" | "gun" | "command" | "observer" | "cavalry" | "vehicle" | "tank" | "walker" | "hero" | "wizard" | "monster" | "engine" | "blind">;
  kind: "losses";
}
export interface Journey {
  stand: string;
  x: number;
  y: number;
  z: number;
  facing: number;
  start: Pose;
  legs: Array<Slide | Turn> | null;
  distance: number;
  cost: number | null;
  tidy: number;
  warnings: Array<string>;
  lengths: Record<string, Array<string | Length>> | null;
}
export type JsonValue = unknown;
export interface Keep {
  sheds: string | null;
  dice: string;
}
export interface KeepSurvivors {
  side: "red" | "blue" | null;
  secret: boolean;
  points: number;
  by: "stands" | "points";
  kinds: Array<"infantry" | "machine-gun" | "mortar" | "gun" | "command" | "observer" | "cavalry" | "vehicle" | "tank" | "walker" | "hero" | "wizard" | "monster" | "engine" | "blind">;
  kind: "survivors";
}
export interface LabelledRoll {
  name: string;
  dice: string;
}
export interface LeaveByZone {
  side: "red" | "blue";
  secret: boolean;
  points: number;
  defended: boolean;
  wins: boolean;
  name: string;
  outline: Array<[number, number]> | null;
  needs: number;
  kind: "leave";
  each: boolean;
}
export interface Length {
  inches: number;
  cm: number;
}
export interface LimitOffer {
  side: "red" | "blue";
  limit: TimeLimit | null;
}
export interface ListedAction {
  label: string;
  command: Answer | Deploy | Fire | Order | Move | EndGo;
  stands: Array<string>;
}
export interface LongBase {
  shape: "oval" | "rect";
  width: number;
  depth: number;
}
export interface LongShape {
  kind: "ellipse" | "rect" | "triangle" | "teardrop";
  length: number;
  width: number;
}
export interface Marker {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  kind: "marker" | "objective" | "reference" | "contact" | "last-seen";
  label: string;
  x: number;
  y: number;
}
export interface MarkerEdited {
  type: "marker_edited";
  changes: Changes;
  text: string;
  marker: string;
}
export interface MarkerPlaced {
  type: "marker_placed";
  changes: Changes;
  text: string;
  marker: string;
}
export interface MarkerRemoved {
  type: "marker_removed";
  changes: Changes;
  text: string;
  marker: string;
}
export interface Menu {
  hint: string;
  to_act: Array<"red" | "blue">;
  weapons: Array<WeaponSheet>;
  orders: Array<OrderSheet>;
  readouts: Array<Readout>;
}
export interface MessageSent {
  type: "message_sent";
  text: string;
  to: "red" | "blue" | "spectator" | "referee" | null;
}
export interface Mission {
  id: string;
  side: "red" | "blue";
  hidden: boolean;
  name: string;
  weapon: string;
  firer: string | null;
  x: number;
  y: number;
  footprints: Array<Footprint>;
  due: Moment;
  stage: string;
  memory: Record<string, JsonValue>;
}
export interface MissionChanged {
  type: "mission_changed";
  changes: Changes;
  text: string;
  mission: string;
}
export interface MissionEnded {
  type: "mission_ended";
  changes: Changes;
  text: string;
  mission: string;
}
export interface MissionPlotted {
  type: "mission_plotted";
  changes: Changes;
  text: string;
  mission: string;
}
export interface Moment {
  turn: number;
  phase: string;
}
export interface Move {
  type: "move";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  seen: number | null;
  tidy: boolean;
  z: number | null;
  stands: Array<string>;
  legs: Array<Slide | Turn>;
}
export interface MovePreview {
  triggers: Array<ForeseenTrigger>;
  distance: number;
  warnings: Array<string>;
  lengths: Record<string, Array<string | Length>>;
  overlaps: Array<string>;
  cost: number;
  allowances: Record<string, number | null>;
  going: Record<string, Array<Stretch>>;
}
export interface MoveResumed {
  type: "move_resumed";
  stands: Array<Place>;
}
export interface NamedSide {
  name: string;
  article: boolean;
  plural: boolean;
  colour: "red" | "purple" | "grey" | "blue" | "white" | "yellow";
}
export interface NonceAdded {
  type: "nonce_added";
  nonce: string;
}
export interface NoteWritten {
  type: "note_written";
  turn: number;
  text: string;
}
export interface OddsWeighed {
  type: "odds_weighed";
  removed: Record<string, number>;
  hurt: Record<string, number>;
}
export interface Option {
  value: JsonValue;
  label: string;
}
export interface Order {
  type: "order";
  id: string | null;
  override: boolean;
  dice: Array<number> | null;
  side: "red" | "blue" | null;
  options: Record<string, JsonValue>;
  order: string;
  stands: Array<string>;
}
export interface OrderSheet {
  id: string;
  name: string;
  help: string;
  stands: "none" | "stand" | "unit";
  timely: boolean;
  previews: boolean;
  controls: Array<Control>;
}
export interface Overlay {
  kind: "ring" | "line" | "bar" | "label";
  points: Array<[number, number]>;
  radius: number;
  text: string;
}
export interface Phase {
  id: string;
  name: string;
  side: "red" | "blue" | null;
  kind: string;
  hint: string;
  activity: string | null;
}
export interface PhaseBegan {
  type: "phase_began";
  turn: number;
  phase: string;
  name: string;
  side: "red" | "blue" | null;
  again: boolean;
}
export interface Pile {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  deck: string;
  cards: Array<string>;
  discards: Array<string>;
  held: Record<string, number>;
  face_down: number;
  moves: number;
}
export interface Place {
  stand: string;
  x: number;
  y: number;
  z: number;
  facing: number;
}
export interface Placing {
  stand: string;
  x: number;
  y: number;
  facing: number | null;
}
export interface PlannedFire {
  turn: number;
  phase: string | null;
  side: "red" | "blue";
  name: string;
  x: number;
  y: number;
  facing: number;
  shape: Circle | LongShape;
  weapon: string | null;
  need: number;
  smoke: number;
  id: string;
  hidden: boolean;
  kind: "fire";
}
export type Pose = [number, number, number];
export interface Prompt {
  kind: "confirm" | "undo" | "choice" | "number" | "direction" | "point" | "stands" | "path" | "dice";
  text: string;
  default: JsonValue;
  options: Array<Option>;
  least: number | null;
  most: number | null;
  at: [number, number] | null;
  radius: number | null;
  stands: Array<string>;
  legs: Array<Slide | Turn>;
  count: number | null;
  sides: number | null;
  line: number | null;
  shot: Record<string, JsonValue> | null;
  objection_codes: Array<string>;
  lengths: Record<string, Array<string | Length>> | null;
  routine: "casualties" | "dice" | "opportunity_fire" | "reaction" | "strike_back" | "keep_order" | "other" | null;
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  seat: "red" | "blue" | "spectator" | "referee";
  raised_by: "red" | "blue" | "spectator" | "referee";
}
export interface PromptAnswered {
  type: "prompt_answered";
  changes: Changes;
  text: string;
  prompt: string;
  value: JsonValue;
  by_standing_order: boolean;
}
export interface PromptCancelled {
  type: "prompt_cancelled";
  changes: Changes;
  text: string;
  prompt: string;
}
export interface PromptOpened {
  type: "prompt_opened";
  changes: Changes;
  text: string;
  prompt: string;
}
export interface PutMarker {
  do: "marker";
  kind: "marker" | "objective" | "reference" | "contact" | "last-seen";
  label: string;
  x: number;
  y: number;
}
export interface QuickOrder {
  name: string;
  help: string;
  token: string;
  aimed: boolean;
}
export interface ReachZone {
  side: "red" | "blue" | null;
  secret: boolean;
  points: number;
  defended: boolean;
  wins: boolean;
  name: string;
  outline: Array<[number, number]> | null;
  needs: number;
  kind: "reach";
}
export interface Readout {
  label: string;
  value: string;
}
export interface ReasonGiven {
  type: "reason_given";
  text: string;
  secret: boolean;
  failed: boolean;
}
export interface RefereeRuled {
  type: "referee_ruled";
  changes: Changes;
  text: string;
}
export interface Reinforcement {
  turn: number;
  phase: string | null;
  side: "red" | "blue";
  name: string;
  stands: Array<string>;
  roll: number | null;
  edge: "north" | "east" | "south" | "west";
  between: [number, number] | null;
  depth: number;
  secret: boolean;
  id: string;
  hidden: boolean;
  kind: "reinforcement";
  released: boolean;
  rolled: number;
}
export interface ReinforcementsReleased {
  type: "reinforcements_released";
  changes: Changes;
  text: string;
  item: string;
}
export interface Reveal {
  do: "reveal";
  stands: Array<string>;
}
export interface RollOdds {
  label: string;
  results: Record<string, number>;
}
export interface RoundBase {
  shape: "round";
  width: number;
}
export interface RoundState {
  side: "red" | "blue" | null;
  held: number;
  left: Record<string, number>;
  active: Array<string>;
  ready: Array<Array<string>>;
  orders: Record<string, QuickOrder>;
  setting_up: boolean;
}
export interface RuleNoted {
  type: "rule_noted";
  text: string;
  stand: string | null;
  at: [number, number] | null;
  lengths: Record<string, Array<string | Length>> | null;
}
export interface Rules {
  id: string;
  data: Record<string, JsonValue>;
  settings: Record<string, JsonValue>;
  game: Record<string, JsonValue> | null;
}
export interface RulesApplied {
  type: "rules_applied";
  changes: Changes;
  text: string;
}
export interface RulesChanged {
  type: "rules_changed";
  changes: Changes;
  text: string;
  amendments: Array<Amendment>;
}
export interface RulesOverridden {
  type: "rules_overridden";
  objections: Array<string>;
  objection_codes: Array<string>;
  lengths: Record<string, Array<string | Length>> | null;
}
export interface ScoreLine {
  goal: string;
  condition: string;
  progress: string;
  red: number;
  blue: number;
  secret: boolean;
  lengths: Record<string, Array<string | Length>>;
}
export interface ScoreSet {
  type: "score_set";
  changes: Changes;
  text: string;
}
export interface ScoreTallied {
  type: "score_tallied";
  changes: Changes;
  text: string;
}
export interface ScriptEdited {
  type: "script_edited";
  changes: Changes;
  text: string;
  item: string;
}
export interface SeatChanged {
  type: "seat_changed";
  seat: "red" | "blue" | "spectator" | "referee";
  change: "taken" | "device_added" | "keys_replaced" | "reissued" | "left" | "removed" | "renamed";
  name: string | null;
  was: string | null;
}
export interface SecretsRevealed {
  type: "secrets_revealed";
  changes: Changes;
  text: string;
}
export interface Setup {
  name: string;
  table: Surface;
  turns: number | null;
  dice: "server" | "entered";
  referee: boolean;
  double_blind: boolean;
  spotting_range: number | null;
  blind_deployment: boolean;
  paused: boolean;
  approves_fire: boolean;
  computer: Record<string, "recruit" | "regular" | "veteran">;
  allows_advice: Array<"red" | "blue">;
  sides: Sides;
  seed_hash: string;
}
export interface Sheet {
  id: string;
  name: string;
  summary: string;
  family: "general" | "artillery" | "skirmish";
  phases: Array<Phase>;
  weapons: Array<WeaponSheet>;
  settings: Array<Control>;
  profile: Array<Control>;
  statuses: Record<string, string>;
  tokens: Record<string, string>;
  furnished: boolean;
  scenarios: Record<string, string>;
}
export interface ShotAimed {
  type: "shot_aimed";
  side: "red" | "blue";
  weapon: string;
  name: string;
  firer: string | null;
  target: string | null;
  x: number;
  y: number;
  text: string;
}
export interface ShotLanded {
  type: "shot_landed";
  side: "red" | "blue" | null;
  aim: [number, number];
  x: number;
  y: number;
  distance: number;
  footprints: Array<Footprint>;
  covered: Array<Covered>;
}
export interface SideCounter {
  name: string;
  start: number;
  most: number;
  gains: Array<Gain>;
  resets: boolean;
}
export interface SideState {
  counters: Record<string, number>;
  gains_due: boolean;
  decks: Record<string, DeckState>;
}
export interface Sides {
  red: NamedSide;
  blue: NamedSide;
}
export interface SidesNamed {
  type: "sides_named";
  changes: Changes;
  text: string;
}
export interface SightLine {
  distance: number;
  visible: boolean;
  result: "clear" | "partial" | "blocked";
  by: Array<string>;
  line: [[number, number], [number, number]];
}
export interface Slide {
  dx: number;
  dy: number;
}
export interface Spot {
  x: number;
  y: number;
  chance: number;
}
export interface Stand {
  id: string;
  side: "red" | "blue";
  hidden: boolean;
  name: string;
  unit: string | null;
  kind: "infantry" | "machine-gun" | "mortar" | "gun" | "command" | "observer" | "cavalry" | "vehicle" | "tank" | "walker" | "hero" | "wizard" | "monster" | "engine" | "blind";
  look: string | null;
  base: RoundBase | LongBase;
  x: number;
  y: number;
  z: number;
  facing: number;
  profile: Record<string, boolean | number | string | Array<string> | null>;
  picture: string | null;
  removed: boolean;
  status: Array<string>;
  counters: Record<string, number>;
  memory: Record<string, JsonValue>;
  unseen: boolean;
  reserve: boolean;
  aboard: string | null;
  moved: number;
  tidy: number;
  met: Array<string>;
  datasheet: string | null;
  statline: string | null;
  wargear: Record<string, number>;
}
export interface StandAffected {
  type: "stand_affected";
  stand: string;
  removed: boolean;
  status: Array<string>;
  counters: Record<string, number>;
  text: string;
  cause: "attack" | "order" | "passed_check" | "failed_check" | "expiry" | "rules" | null;
  lengths: Record<string, Array<string | Length>> | null;
}
export interface Standing {
  red: number;
  blue: number;
  leader: "red" | "blue" | null;
  decided: boolean;
  secret: boolean;
  reasons: Array<string>;
  lines: Array<ScoreLine>;
  ended_by: string;
  last_turn: number | null;
  by_hand: boolean;
}
export interface StandingOrders {
  casualties: "ask" | "suggested";
  dice: "ask" | "server";
  opportunity_fire: "ask" | "suggested" | "yes" | "no";
  reaction: "ask" | "suggested" | "yes" | "no";
  strike_back: "ask" | "suggested" | "yes" | "no";
  keep_order: "ask" | "suggested" | "yes" | "no";
  other: "ask" | "suggested";
  always: boolean;
}
export interface StandingOrdersGiven {
  type: "standing_orders_given";
  side: "red" | "blue";
  orders: StandingOrders;
}
export interface StandsAdded {
  type: "stands_added";
  stands: Array<Stand>;
  datasheets: Record<string, Datasheet>;
}
export interface StandsDeleted {
  type: "stands_deleted";
  changes: Changes;
  text: string;
}
export interface StandsDeployed {
  type: "stands_deployed";
  changes: Changes;
  text: string;
}
export interface StandsEdited {
  type: "stands_edited";
  changes: Changes;
  text: string;
  fields: Array<string>;
}
export interface StandsGlimpsed {
  type: "stands_glimpsed";
  changes: Changes;
  text: string;
}
export interface StandsMoved {
  type: "stands_moved";
  stands: Array<Journey>;
  legs: Array<Slide | Turn>;
  kind: "move" | "onward" | "tidy" | "forced";
}
export interface Statline {
  name: string;
  values: Record<string, string>;
}
export interface Stretch {
  terrain: string;
  going: "fast" | "open" | "rough" | "difficult" | "obstacle" | "dangerous" | "impassable";
  start: number;
  end: number;
  extra: number;
  points: Array<[number, number]>;
}
export interface Surface {
  width: number;
  depth: number;
  mat: "grass" | "desert" | "snow" | "mud" | "urban";
  picture: string | null;
  scale: GroundScale | null;
}
export interface TableEdited {
  type: "table_edited";
  changes: Changes;
  text: string;
}
export interface TableLaid {
  type: "table_laid";
  changes: Changes;
  text: string;
}
export interface Tally {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  holders: Record<string, Holder>;
  present: Record<string, BySide>;
  banked: Record<string, BySide>;
  won: Record<string, Array<"red" | "blue">>;
  last_turn: number | null;
}
export interface TargetScore {
  score: number;
  under: boolean;
  each: boolean;
}
export interface Template {
  shape: Circle | LongShape;
  x: number;
  y: number;
  facing: number;
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  label: string;
  trigger: "touch" | "enter" | "end" | null;
  weapon: string | null;
  until: Moment | null;
  smoke: boolean;
  memory: Record<string, JsonValue>;
}
export interface TemplateEdited {
  type: "template_edited";
  changes: Changes;
  text: string;
  template: string;
  covered: Array<Covered>;
}
export interface TemplateLifted {
  type: "template_lifted";
  changes: Changes;
  text: string;
  template: string;
}
export interface TemplatePlaced {
  type: "template_placed";
  changes: Changes;
  text: string;
  template: string;
  covered: Array<Covered>;
}
export interface TemplatePreview {
  covered: Array<Covered>;
}
export interface TemplateRemoved {
  type: "template_removed";
  changes: Changes;
  text: string;
  template: string;
}
export interface TemplateScattered {
  type: "template_scattered";
  changes: Changes;
  text: string;
  template: string;
  covered: Array<Covered>;
  aim: [number, number];
  x: number;
  y: number;
  distance: number;
}
export interface TemplateTriggered {
  stand: string;
  x: number;
  y: number;
  z: number;
  facing: number;
  type: "template_triggered";
  template: string;
  moment: number;
  distance: number;
}
export interface Terrain {
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  kind: "wood" | "hill" | "building" | "ruin" | "wall" | "door" | "trench" | "crater" | "water" | "road" | "smoke" | "field" | "zone" | "hedge" | "bridge" | "ford" | "wire" | "marsh" | "bunker";
  name: string;
  outline: Array<[number, number]>;
  height: number;
  cover: "none" | "soft" | "hard";
  blocks_sight: boolean;
  locked: boolean;
}
export interface TerrainAdded {
  type: "terrain_added";
  changes: Changes;
  text: string;
  terrain: string;
}
export interface TerrainEdited {
  type: "terrain_edited";
  changes: Changes;
  text: string;
  terrain: string;
}
export interface TerrainRemoved {
  type: "terrain_removed";
  changes: Changes;
  text: string;
  terrain: string;
}
export interface TimeCalled {
  type: "time_called";
  changes: Changes;
  text: string;
  sides: Array<"red" | "blue">;
}
export interface TimeLimit {
  per: "go" | "game";
  seconds: number;
  result: "nothing" | "end_go" | "computer" | "lose";
}
export interface TimeLimitOffered {
  type: "time_limit_offered";
  changes: Changes;
  text: string;
}
export interface TimeLimitSet {
  type: "time_limit_set";
  changes: Changes;
  text: string;
}
export interface TimedEvent {
  turn: number;
  phase: string | null;
  text: string;
  to: "red" | "blue" | null;
  effects: Array<Reveal | Withdraw | ChangeStatus | Demolish | PutMarker>;
  id: string;
  side: "red" | "blue" | null;
  hidden: boolean;
  kind: "event";
}
export interface Timer {
  left: number;
  since: number | null;
  out: boolean;
}
export interface Timers {
  limit: TimeLimit | null;
  offer: LimitOffer | null;
  red: Timer;
  blue: Timer;
  started: boolean;
  unattended: number;
}
export interface TimersSwitched {
  type: "timers_switched";
  changes: Changes;
  text: string;
  outage: number | null;
}
export interface Turn {
  turn: number;
  about: [number, number];
}
export interface UnitOdds {
  name: string;
  side: "red" | "blue";
  losses: Array<number>;
  wiped_out: number;
  breaks: number | null;
  wounds: number | null;
}
export interface UnitState {
  name: string;
  side: "red" | "blue";
  stands: Array<string>;
  moved: boolean;
  fired: boolean;
  activated: boolean;
  unused: boolean;
}
export interface UnitToken {
  name: string;
  meaning: string;
  counted: boolean;
  most: number | null;
  clears: "never" | "phase" | "turn" | "own_turn" | "activation" | "next_activation";
  activates: boolean;
  group: string | null;
}
export interface VictorySet {
  type: "victory_set";
  changes: Changes;
  text: string;
}
export interface View {
  seq: number;
  seat: "red" | "blue" | "spectator" | "referee";
  turn: number;
  phase: string;
  to_act: Array<"red" | "blue">;
  rules: string;
  settings: Record<string, JsonValue>;
  setup: Setup;
  red: Force;
  blue: Force;
  ending: Ending;
  timers: Timers;
  standing_orders: Record<string, StandingOrders>;
  stands: Array<Stand>;
  templates: Array<Template>;
  terrain: Array<Terrain>;
  markers: Array<Marker>;
  missions: Array<Mission>;
  prompts: Array<Prompt>;
  datasheets: Record<string, Datasheet>;
  script: Array<Briefing | Reinforcement | TimedEvent | Dispatch | PlannedFire | Detachment>;
  victory: Array<Goal>;
  tallies: Array<Tally>;
  piles: Array<Pile>;
  standing: Standing;
}
export interface WeaponProfile {
  name: string;
  values: Record<string, string>;
  rules: Array<string>;
  wargear: string | null;
}
export interface WeaponSheet {
  id: string;
  name: string;
  help: string;
  firer: "none" | "optional" | "stand" | "unit";
  aim: "point" | "stand" | "either" | "none";
  shape: Circle | LongShape | null;
  turns: boolean;
  snaps: boolean;
  range: number | null;
  min_range: number;
  lingers: boolean;
  secret: boolean;
  melee: boolean;
  timely: boolean;
  controls: Array<Control>;
}
export interface Withdraw {
  do: "withdraw";
  stands: Array<string>;
}
export type BattleEvent = AnyEvent & Envelope;
export type Seat = View["seat"];
export type Side = Stand["side"];
export type Base = Stand["base"];
export type Shape = Footprint["shape"];
export type Leg = Slide | Turn;
