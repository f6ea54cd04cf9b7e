// What the page reads of the room's messages. docs/protocol.md describes the scenes, and
// sheets.d.ts has the reports, forms and menus.

type Markup = import("preact").ComponentChildren;
/** A request has a `type`, and a move has a `do`. */
type Wire = Record<string, unknown>;
type Card = string;

interface Person {
  name: string;
  face: string;
  ground: number;
  computer?: boolean;
}
interface Offer {
  kind: "press" | "amount" | "pick";
  id: string;
  label: string;
  makes: Wire | null;
  spoken?: string;
  safe?: boolean;
  doubt?: string;
}
interface PickOffer extends Offer {
  into: string | string[];
  options: unknown[];
  least: number;
  most: number;
}
interface Amount extends Offer {
  into: string;
  least: number;
  most: number;
  base: number;
  presets: [string, number][];
}
interface Remark {
  seat: number;
  voice: "male" | "female";
  text: string;
  clips?: string[];
  rate?: number;
}
interface Said {
  seat: number | null;
  name: string;
  text: string;
}

interface Scene<Picture> {
  title: string;
  headline: { start: string; due_ms: number | null; end: string; prices: string };
  how_to_play: string;
  host: boolean;
  own_name: string;
  players: ((Person & { state: string; ready: boolean }) | null)[];
  news: string[];
  notes: string[];
  chat: Said[];
  remarks: Remark[];
  sounds: string[];
  offers: Offer[];
  rules?: string;
  free_places: number;
  awaited?: string;
  picture: Picture;
  own_picture: Wire | null;
  /** The page keeps the picture as everybody sees it, beside the one with the viewer's own part. */
  public_picture: Picture;
  sheet: Sheets.Report | null;
}
interface Update<View = unknown, Picture = unknown> {
  type: "update";
  speaker?: string;
  table: string;
  game: string;
  seq: number;
  seat: number | null;
  phase: "waiting" | "playing" | "paused" | "between" | "over";
  round: number;
  clock_ms: number;
  due_ms: number | null;
  settings: Wire;
  players: ({ kind: string; away?: boolean; sitting_out?: boolean } | null)[];
  halt: { reason: string; message: string; wait_ms?: number | null } | null;
  legal: Wire[];
  claims: string[];
  own_seat?: "queued" | "kept" | "screen" | null;
  results?: string;
  advice?: boolean;
  ledger?: { night: string; currency?: string | null; split?: string | null } | null;
  tournament: { id: string; state: string; tables: string[]; late_entry: boolean } | null;
  view: View;
  scene: Scene<Picture>;
}

interface CardPicture {
  card: Card | null;
  lit?: boolean;
  faded?: boolean;
  hidden?: boolean;
  /** The page sets it on a card that is being turned: how many turn before it. */
  order?: number;
}
/** With the sign "€" and two decimals, 1920 is written "€19.20". */
interface Notation {
  sign: string;
  decimals: number;
}
interface SeatPicture {
  name: string | null;
  cash: number;
  bet: number;
  cards: CardPicture[];
  holding: string;
  note: string;
  all_in: boolean;
  fate: string;
  tabled: boolean;
  won: boolean;
  dim: boolean;
  to_act: boolean;
  dealer: boolean;
  chance: number | null;
}
interface PokerPicture {
  title: string;
  seats: SeatPicture[];
  boards: CardPicture[][];
  board_size: number;
  status: string;
  urgent: boolean;
  street: string;
  result: string;
  pot: number;
  side_pots: string;
  gathered: number;
  face_off: boolean;
  on_break: boolean;
  deal: Deal | null;
  moments: Moment[];
  notation: Notation;
  outlook: string[];
  bystander: string;
  /** Only a seated player has them. */
  controls: PokerControls | null;
}
interface Moment {
  kind: "knock_out" | "level" | "final_table" | "champion";
  title: string;
  line: string;
  detail: string;
  faces: Sheets.Portrait[];
}
interface PokerControls {
  owing: string;
  markable: Card[];
  most_marks: number;
  marking: string;
  early: { id: string; label: string; any_price: boolean }[];
  early_moves: Record<string, string | null>;
  moment: [string, number, number] | null;
  /** Only at the player's turn. */
  wager: WagerWords | null;
}
interface WagerWords {
  opener: string;
  verb: string;
  all_in_by: number | null;
  notation: Notation;
}
type PokerUpdate = Update<{ owed: number; stage: string }, PokerPicture>;

interface SpeedSide {
  tops: (Card | null)[];
  sizes: number[];
}
interface SpeedPicture {
  countdown: string;
  verdict: string;
  fits: Record<Card, Card[]>;
  fumble_ms: number;
  forgiven_ms: number;
  committed_ms: number;
}
interface SpeedView {
  centre: Card[][];
  piles: (Card | null)[];
  seats: (SpeedSide & { side: number; wins: number })[];
  due_ms: number | null;
}
type SpeedUpdate = Update<SpeedView, SpeedPicture> & {
  /** Only `played` has a card and a pile. */
  events: { event: string; seat: number | null; card: Card; pile: number }[];
};
type SpeedMove =
  { do: "play"; card: Card; pile: number; on: Card } | { do: "fill"; card: Card; stack: number };

/** The common board. docs/protocol.schema.json describes each field, under `board.Board`. */
interface Board {
  zones: Zone[];
  round_table: boolean;
  plates: (BoardPlate | null)[];
  moves: Move[];
  status: string;
  figures: Figure[];
  charts: Chart[];
  result: { title: string; lines: string[]; winners: number[] } | null;
}
interface Zone {
  id: string;
  kind: "fan" | "row" | "pile" | "grid" | "trick";
  area: "seat" | "middle" | "aside";
  places: Place[];
  seat: number | null;
  label: string;
  count: number | null;
  refusal: string;
  rows: Line[];
  columns: Line[];
  shown_by: number | null;
}
interface Place {
  piece: string;
  name: string;
  words: string;
  value: unknown;
  refusal: string;
  state: "plain" | "lit" | "gone";
  gap: boolean;
  group: string;
  tag: string;
  seat: number | null;
}
interface Line {
  name: string;
  points: number | null;
  note: string;
}
interface Move {
  offer: string;
  zone: string;
  confirm: boolean;
  verb: string;
}
interface BoardPlate {
  score: string;
  note: string;
  state: "plain" | "to_move" | "won";
  rank: number;
  team: number | null;
}
interface Figure {
  label: string;
  value: string;
  until_ms: number | null;
}
interface Chart {
  title: string;
  entries: ChartEntry[];
}
interface ChartEntry {
  label: string;
  value: string;
  note: string;
  lit: boolean;
  seats: number[];
  best?: boolean;
}
type BoardUpdate = Update<unknown, Board>;

interface Listing {
  table: string;
  phase: string;
  people: string[];
  free: number;
  locked: boolean;
  yours: boolean;
  late: boolean;
  price: string;
  here: number;
  main: boolean;
}
interface Lobby {
  type: "lobby";
  tables: Listing[];
  scene: Sheets.Menu;
}
interface Welcome {
  type: "welcome";
  name: string;
  room: string;
  tables: string[];
  known: boolean;
  sheet: string;
}
interface Refusal {
  type: "error";
  code: string;
  message: string;
  id: number | string | null;
}
/** An earlier hand that is being gone through. */
interface Replayed {
  number: number;
  /** With a `move`, it begins just before that one. */
  move: number | null;
  /** The step that the player has gone to, and the name of the game once that is known. */
  step: number | null;
  game: string;
}
/** Some steps of an earlier hand. */
interface Steps {
  seat: number | null;
  players: (Person | null)[];
  steps: { picture: PokerPicture; told: string }[];
  /** For every step of the whole hand, how many moves have been made by then. */
  moves: number[];
}
type Notice =
  | Welcome
  | Refusal
  | Lobby
  | Update
  | Sheets.Answer
  | { type: "ping"; n: number }
  | { type: "left"; message: string; to: string }
  | { type: "invitation"; id: number; link: string }
  | { type: "note"; message: string }
  | { type: "slowed"; message: string }
  | { type: "recalled"; id: number; scene: Steps }
  | { type: "advice"; seq: number; scene: { said: string[]; intent: Intent | null } };

/** An offer, with the value that it is taken up with. */
interface Intent {
  offer: string;
  value?: unknown;
}
/** What the computer would do at update `seq`. */
interface Advice {
  seq: number;
  text: string;
  intent: Intent | null;
}

interface Navigator {
  /** Only Safari has it. */
  audioSession?: { type: string };
}

interface Deal {
  shares: { name: string; money: string; answer: string; agrees: boolean }[];
  explanation: string;
}
