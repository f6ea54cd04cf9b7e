// The zones of a board: a fan, a row, a pile, a grid or a trick.
//
// This gives each its markup, with a button on whatever can be pressed. zones.css sizes them.

import { button } from "./button.js";
import { card, cardName, classes, face, icon } from "./parts.js";
import { h, html, useLayoutEffect, useRef } from "./vendor/preact.js";

/** @import { Choice } from "./choice.js" */
/** @typedef {{ near: number, seats: number }} Facing The seat at the bottom, of how many. */

/** A hand or a row of counters that is longer lies in several rows on an upright phone. */
const MOST_IN_A_ROW = 7;
/** The space between two groups, in cards' strips. */
const GAP = 0.75;

/** @param {string} piece */
const isFaceUp = (piece) => /^[2-9TJQKA][cdhs]$/.test(piece);

/** @param {string} piece */
const isCounter = (piece) => !["", "back", "match"].includes(piece) && !isFaceUp(piece);

/** @type {Record<string, string>} */
const SUITS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s" };

/** @param {Zone} zone */
export const isShown = (zone) => Boolean(zone.label || zone.places.length);

/** @param {Zone} zone Its places that hold a piece, and not just the trace of one. */
export const present = (zone) =>
  zone.places.filter(({ piece, state }) => piece && state !== "gone");

/** @param {Zone} zone Whether it is a row of counters to pick from, such as bids or suits. */
export const isCounters = ({ kind, places }) =>
  kind === "row" && places.length > 0 && places.every(({ piece }) => isCounter(piece));

/** @param {{ children?: Markup }} props It tells the style sheet its size, as --centre-w and --centre-h. */
export function Middle({ children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const middle = /** @type {HTMLElement} */ (element.current);
    const measure = () => {
      middle.style.setProperty("--centre-w", `${middle.clientWidth}px`);
      middle.style.setProperty("--centre-h", `${middle.clientHeight}px`);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(middle);
    measure();
    return () => observer.disconnect();
  }, []);
  return html`<div class="centre" ref=${element}><div>${children}</div></div>`;
}

/** @param {Place} place */
function spoken({ words, name, piece, group, tag }) {
  const what = isFaceUp(piece) ? cardName(piece) : piece.replace("back", "a hidden card");
  return words || [name, what, group, tag].filter(Boolean).join(", ");
}

/**
 * @param {Zone} zone
 * @param {Place} place
 */
function drawPiece(zone, { piece, state, refusal }) {
  if (!piece) return html`<span class="card slot" />`;
  if (piece === "match") return html`<span class="match" />`;
  if (piece === "back") return card({ card: null });
  if (isCounter(piece)) {
    const suit = SUITS[piece];
    const look = classes({ counter: true, [suit]: suit, faded: refusal });
    return html`<span class=${look}>${suit ? icon(suit) : piece}</span>`;
  }
  const faded = zone.kind !== "grid" && !!refusal;
  return card({ card: piece, lit: state === "lit" && !faded, faded });
}

/**
 * A card's share of the band that binds a named group, such as a meld. The first bears the name.
 * @param {Place} place
 * @param {number} number
 */
const drawBand = ({ group, gap }, number) =>
  group && html`<small class="binding">${(gap || number === 0) && group}</small>`;

/**
 * A word is pinned on its piece, and a suit's sign lies on it as a counter.
 * @param {Zone} zone
 * @param {Place} place
 */
function drawTag(zone, place) {
  if (!SUITS[place.tag]) return place.tag && html`<small class="pin">${place.tag}</small>`;
  const counter = drawPiece(zone, { ...place, piece: place.tag });
  return html`<span class="named-suit" role="img" aria-label=${place.tag}>${counter}</span>`;
}

/**
 * One place: a button if a move could use it, and otherwise just its piece.
 * @param {Choice} choice
 * @param {Zone} zone
 * @param {number} number
 */
function spot(choice, zone, number) {
  const place = zone.places[number];
  const drawn = [drawPiece(zone, place), drawBand(place, number), drawTag(zone, place)];
  const moves = place.state === "gone" ? [] : choice.movesOn(zone);
  const counted = moves.find(({ offer }) => offer.kind === "amount");
  // A card keeps its key as others leave the hand. Like pieces are told apart by their order.
  const alike = zone.places.slice(0, number).filter((each) => each.piece === place.piece);
  const key = place.name || `${place.piece} ${alike.length}`;
  if (counted) {
    // A piece stands for itself and all to its right.
    const offer = /** @type {Amount} */ (counted.offer);
    const count = present(zone).length - number;
    const marked = choice.marks.offer === offer.id && count <= choice.amount(offer);
    const hinted = choice.hint?.offer === offer.id && count <= Number(choice.hint.value);
    return button(drawn, choice.counter(offer, count), {
      key,
      look: classes({ plain: true, spot: true, marked, hinted }),
      spoken: `Mark ${count} of ${zone.label.toLowerCase()}`,
    });
  }
  // A hand is buttons even out of turn, so that its cards stay as they are when the turn comes.
  const inHand = zone.kind === "fan" && zone.refusal && zone.seat === choice.visit.update?.seat;
  const gap = place.gap;
  if (inHand || moves.some(({ offer }) => offer.kind === "pick")) {
    const marked = choice.markedIn(zone).includes(number);
    const open = choice.picksAt(zone, place).length > 0;
    const hinted = choice.isHinted(zone, place);
    const words = [spoken(place), marked && "marked", hinted && "the hint"];
    return button(drawn, () => choice.pick(zone, number), {
      key,
      look: classes({ plain: true, spot: true, open, marked, hinted, gap }),
      spoken: words.filter(Boolean).join(", "),
      meaning: [place.piece, open],
    });
  }
  const look = classes({ spot: true, gap, gone: place.state === "gone" });
  return html`<span key=${key} class=${look}>${drawn}</span>`;
}

/** @param {Line} line */
const score = ({ points, note }) =>
  html`<span class="worth">${points ? html`<b>${points}</b>` : ""}<i>${note}</i></span>`;

/**
 * @param {Zone} zone
 * @param {Markup[]} spots
 */
function grid({ rows, columns }, spots) {
  const across = columns.length;
  return [
    ...rows.map((line, row) => [...spots.slice(row * across, (row + 1) * across), score(line)]),
    ...columns.map(score),
  ];
}

/**
 * The way from the middle of the table to a seat, for the style sheet.
 * @param {number | null} seat
 * @param {Facing} facing
 */
function towards(seat, { near, seats }) {
  const turn = (2 * Math.PI * ((seat ?? 0) - near)) / seats;
  const [x, y] = [-Math.sin(turn), Math.cos(turn)];
  // A card covers only those above it or to its left, so that every corner can be read.
  return { "--x": x.toFixed(3), "--y": y.toFixed(3), "--over": Math.round(20 + 6 * x + 8 * y) };
}

/**
 * Each card lies towards the seat that played it. A trick that has been won slides to its winner.
 * @param {{ zone: Zone, spots: Markup[], facing: Facing }} props
 */
function Trick({ zone, spots, facing }) {
  const won = useRef(/** @type {Place[]} */ ([]));
  const isWon = zone.places.some(({ state }) => state === "lit");
  if (isWon) won.current = zone.places;
  const lay = (/** @type {Place} */ { seat, piece, state, tag }, /** @type {Markup} */ drawn) =>
    html`<span
      key=${`${seat} ${piece}`}
      class=${classes({ played: true, winning: state === "lit", leading: tag })}
      style=${towards(seat, facing)}
    >
      ${drawn}
    </span>`;
  const winner = won.current.find(({ state }) => state === "lit");
  const leaving =
    !isWon &&
    winner &&
    html`<span class="swept" style=${towards(winner.seat, facing)} aria-hidden="true">
      ${won.current.map((place) => lay(place, drawPiece(zone, place)))}
    </span>`;
  return html`${leaving}
    <span class=${classes({ lying: true, won: isWon })}>
      ${zone.places.map((place, number) => lay(place, spots[number]))}
    </span>`;
}

/**
 * How a hand or a row of counters lies on an upright phone. A row ends between groups if it can.
 * @param {Place[]} places
 * @returns {{ starts: number[], widest: number, whole: number }} The places that begin a further
 *   row, and the width of the widest row and of all in one, each counted in cards' strips.
 */
function rowsOf(places) {
  const lefts = [0];
  for (const { gap } of places) lefts.push(lefts[lefts.length - 1] + 1 + (gap ? GAP : 0));
  const whole = lefts[places.length];
  const rows = Math.max(1, Math.ceil(whole / MOST_IN_A_ROW));
  const starts = Array.from({ length: rows - 1 }, (_, row) => {
    const ideal = Math.ceil(((row + 1) * whole) / rows);
    const cost = (/** @type {number} */ n) => Math.abs(lefts[n] - ideal) - (places[n].gap ? 2 : 0);
    return [...places.keys()].sort((a, b) => cost(a) - cost(b))[0];
  });
  const ends = [...starts, places.length];
  const widths = [0, ...starts].map(
    (start, row) => lefts[ends[row]] - lefts[start] - (row && places[start].gap ? GAP : 0),
  );
  return { starts, widest: Math.max(...widths), whole };
}

/**
 * @param {Choice} choice
 * @param {Zone} zone
 * @param {Facing} facing
 */
export function drawZone(choice, zone, facing) {
  const count = zone.places.length;
  const usual = zone.kind === "trick" && zone.area !== "middle" ? "row" : zone.kind;
  const kind = isCounters(zone) ? "counters" : usual;
  const { starts, widest, whole } = rowsOf(zone.places);
  const rows = starts.length + 1;
  /** @type {Markup[]} */
  let spots = zone.places.map((_, number) => spot(choice, zone, number));
  if (zone.area === "seat" && zone.kind !== "pile" && zone.seat === choice.visit.update?.seat) {
    const newRow = (/** @type {number} */ n) =>
      html`<i key=${`row ${starts.indexOf(n)}`} class="new-row" />`;
    spots = spots.flatMap((each, n) => (starts.includes(n) ? [newRow(n), each] : [each]));
  }
  if (kind === "grid") spots = grid(zone, spots);
  if (kind === "trick") spots = [h(Trick, { zone, spots, facing })];
  if (kind === "pile" && !count) spots = [html`<span class="card slot" />`];
  const style = {
    "--count": count,
    "--between": GAP,
    "--whole": whole,
    "--upright": widest,
    "--upright-rows": rows,
    "--seats": facing.seats,
    "--rows": zone.rows.length,
    "--columns": zone.columns.length,
  };
  /** @type {Markup} */
  let pieces = html`<span class="pieces">${spots}</span>`;
  const pressed = choice.movesOn(zone).filter(({ offer }) => offer.kind === "press");
  const { offer } = pressed.find((each) => each.offer.makes) ?? pressed[0] ?? {};
  if (offer) {
    const look = classes({
      plain: true,
      open: offer.makes,
      hinted: choice.hint?.offer === offer.id,
    });
    const name = offer.spoken || offer.label;
    // Once a card has been drawn, a press is for the next one, so a double tap draws only one.
    const meaning = [name, zone.count ?? zone.places.length];
    pieces = button(pieces, choice.sender(offer), { key: offer.id, look, spoken: name, meaning });
  }
  const players = zone.places.map(({ seat }) => choice.visit.update?.scene.players[seat ?? -1]);
  const names = players.map(
    (player) => html`<span role="img" aria-label=${player?.name}>${player && face(player)}</span>`,
  );
  const holder = choice.visit.update?.scene.players[zone.shown_by ?? -1];
  const look = classes({
    zone: true,
    [`as-${kind}`]: true,
    "one-row": rows === 1,
    "many-rows": rows > 2,
    bound: zone.places.some(({ group }) => group),
  });
  return html`<div
    key=${zone.id}
    class=${look}
    role="group"
    aria-label=${zone.label || undefined}
    style=${style}
  >
    ${pieces}${zone.kind === "trick" && kind === "row" && html`<span class="by">${names}</span>`}
    <span class="caption">
      ${holder && face(holder)}<small>${zone.label}</small>${zone.count !== null && html`<b>${zone.count}</b>`}
    </span>
  </div>`;
}
