// What the page reads of the room's messages. docs/phones.md describes the scenes.

type Markup = import("preact").ComponentChildren;
/** A request has a `type`, and a move has a `do`. */
type Wire = Record<string, unknown>;
type Card = string;

interface Person {
  name: string;
  face: string;
  ground: number;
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
interface Field {
  key: string;
  title: string;
  about: string;
  value: unknown;
  shown: string;
  choices: [unknown, string][];
  bounds: [number, number] | null;
  many: boolean;
  depth: number;
}
interface Sheet {
  title: string;
  subtitle: string;
  headings: string[];
  rows: (Person & { place: number; net: number; cells: string[] })[];
  payments: [string, string, string][];
  unsettled: string;
  stories: [string, string][];
  graph: { hands: number[]; lines: { name: string; chips: number[] }[] };
}
interface Remark {
  seat: number;
  voice: "male" | "female";
  text: string;
}
interface Said {
  seat: number | null;
  name: string;
  text: string;
}

interface Scene<Picture> {
  title: string;
  headline: string;
  how_to_play: string;
  host: boolean;
  own_name: string;
  players: ((Person & { state: string; ready: boolean }) | null)[];
  news: string[];
  notes: string[];
  chat: Said[];
  remarks: Remark[];
  sounds: string[];
  settle_ms: number | null;
  offers: Offer[];
  over_players: Record<number, Offer[]>;
  rules?: string;
  awaited?: string;
  picture: Picture;
  own_picture: Wire | null;
  tournament?: string[];
  sheet?: Sheet;
  form?: Field[];
}
interface Update<View = unknown, Picture = unknown> {
  type: "update";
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
  halt: { message: string } | null;
  legal: Wire[];
  claims: string[];
  tournament: { id: string; state: string; due_ms: number | null; late_entry: boolean } | null;
  view: View;
  scene: Scene<Picture>;
}

interface CardPicture {
  card: Card | null;
  lit?: boolean;
  faded?: boolean;
  hidden?: boolean;
}
interface SeatPicture {
  name: string | null;
  cash: number;
  bet: number;
  cards: CardPicture[];
  holding: string;
  doing: string;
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
  pots: string;
  gathered: number;
  prices: string;
  outlook: string[];
  bystander: string;
  /** Only a seated player has them. */
  controls: PokerControls | null;
}
interface PokerControls {
  owing: string;
  markable: Card[];
  most_marks: number;
  marking: string;
  early: { id: string; label: string; any_price: boolean }[];
  early_moves: Record<string, string | null>;
  moment: [string, number, number] | null;
  all_in_by: number | null;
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
  plates: (BoardPlate | null)[];
  moves: Move[];
  status: string;
  figures: Figure[];
  charts: Chart[];
  result: { title: string; lines: string[] } | null;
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
}
interface Place {
  piece: string;
  name: string;
  words: string;
  value: unknown;
  refusal: string;
  state: "plain" | "lit" | "gone";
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
}
interface Figure {
  label: string;
  value: string;
  until_ms: number | null;
}
interface Chart {
  title: string;
  entries: { label: string; value: string; note: string; lit: boolean }[];
}
type BoardUpdate = Update<unknown, Board>;

interface Listing {
  table: string;
  phase: string;
  people: string[];
  free: number;
  locked: boolean;
  yours: boolean;
}
interface Lobby {
  type: "lobby";
  scene: {
    tables: { listing: Listing; title: string; state: string }[];
    openings: { title: string; about: string; makes: Wire }[];
  };
}
interface Welcome {
  type: "welcome";
  name: string;
  room: string;
  tables: string[];
}
interface Refusal {
  type: "error";
  code: string;
  message: string;
  id: number | null;
}
interface InvitationCode {
  link: string;
  qr: string[];
  tv: string;
}
interface Invitation {
  link: string;
  scene: InvitationCode & { others: InvitationCode[]; warning: string };
}
interface Rank {
  name: string;
  nights: number;
  wins: number;
  yours: boolean;
}
interface Club {
  season: string;
  this_season: Rank[];
  all_time: Rank[];
  past: { night: string; date: string; title: string; winner: string }[];
  more: boolean;
  scene: { nets: string[][] };
}
interface Hands {
  type: "hands";
  id?: number;
  hands: { number: number; board: Card[]; cards: Card[] }[];
  count: number;
  scene: { outcomes: string[] };
}
interface Step {
  seat: number | null;
  headline: string;
  players: (Person | null)[];
  picture: PokerPicture;
  told: string;
}
type Notice =
  | Welcome
  | Refusal
  | Lobby
  | Update
  | Hands
  | Reviewed
  | { type: "ping"; n: number }
  | { type: "left"; message: string }
  | { type: "slowed"; message: string }
  | { type: "answer"; id?: number; scene?: { said?: string[] } };

/** One of the player's decisions, as the coach saw it. */
interface Point {
  hand: number;
  move: number;
  /** What all the mistakes of its hand cost. */
  hand_lost: number;
  cards: Card[];
  board: Card[];
  grade: string;
  made: string;
  graded: string;
  cost: string;
  why: string;
}

interface Reviewed {
  type: "reviewed";
  id?: number;
  scene: { points: Point[]; standing: string[]; habits: string[] };
}

/** A review so far. `total` is less than 0 until the hands have been counted. */
interface Coached {
  total: number;
  answered: number;
  points: Point[];
  standing: string[];
  habits: string[];
  trouble: string;
}
interface Navigator {
  /** Only Safari has it. */
  audioSession?: { type: string };
}
