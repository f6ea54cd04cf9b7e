// The zones of a board: a fan, a row, a pile, a grid or a trick.
//
// This gives each its markup, with a button on whatever can be pressed. board.css sizes them.

import { button } from "./button.js";
import { card, cardName, classes } from "./parts.js";
import { html } from "./vendor/preact.js";

/** @import { Choice } from "./choice.js" */
/** @typedef {{ near: number, seats: number }} Facing The seat at the bottom, of how many. */

/** A hand with more cards than this lies in two rows on an upright phone. */
const MOST_IN_A_ROW = 8;

/** @param {string} piece */
const isFaceUp = (piece) => /^[2-9TJQKA][cdhs]$/.test(piece);

/** @param {Zone} zone */
export const isShown = (zone) => Boolean(zone.label || zone.places.length);

/** @param {Zone} zone Its places that hold a piece, and not just the trace of one. */
export const present = (zone) =>
  zone.places.filter(({ piece, state }) => piece && state !== "gone");

/** @param {Place} place */
function spoken({ words, name, piece }) {
  const what = isFaceUp(piece) ? cardName(piece) : piece.replace("back", "a hidden card");
  return words || [name, what].filter(Boolean).join(", ");
}

/**
 * @param {Zone} zone
 * @param {Place} place
 */
function drawPiece(zone, { piece, state, refusal }) {
  if (!piece) return html`<span class="card slot" />`;
  if (piece === "match") return html`<span class="match" />`;
  if (piece === "back") return card({ card: null });
  if (!isFaceUp(piece)) return html`<span class="counter">${piece}</span>`;
  return card({ card: piece, lit: state === "lit", faded: zone.kind !== "grid" && !!refusal });
}

/**
 * One place: a button if a move could use it, and otherwise just its piece.
 * @param {Choice} choice
 * @param {Zone} zone
 * @param {number} number
 */
function spot(choice, zone, number) {
  const place = zone.places[number];
  const drawn = drawPiece(zone, place);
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
    return button(drawn, choice.counter(offer, count), {
      key,
      look: classes({ plain: true, spot: true, marked }),
      spoken: `Mark ${count} of ${zone.label.toLowerCase()}`,
    });
  }
  if (moves.some(({ offer }) => offer.kind === "pick")) {
    const marked = choice.markedIn(zone).includes(number);
    const open = choice.picksAt(zone, place).length > 0;
    return button(drawn, () => choice.pick(zone, number), {
      key,
      look: classes({ plain: true, spot: true, open, marked }),
      spoken: marked ? `${spoken(place)}, marked` : spoken(place),
      meaning: [place.piece, open],
    });
  }
  return html`<span key=${key} class=${classes({ spot: true, gone: place.state === "gone" })}>
    ${drawn}
  </span>`;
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
 * Each card lies towards the seat that played it.
 * @param {Zone} zone
 * @param {Markup[]} spots
 * @param {Facing} facing
 */
function trick(zone, spots, { near, seats }) {
  return spots.map((each, number) => {
    const { seat, piece } = zone.places[number];
    const turn = (2 * Math.PI * ((seat ?? 0) - near)) / seats;
    const style = { "--x": -Math.sin(turn).toFixed(3), "--y": Math.cos(turn).toFixed(3) };
    return html`<span key=${piece} class="played" style=${style}>${each}</span>`;
  });
}

/**
 * @param {Choice} choice
 * @param {Zone} zone
 * @param {Facing} facing
 */
export function drawZone(choice, zone, facing) {
  const count = zone.places.length;
  const kind = zone.kind === "trick" && zone.area !== "middle" ? "row" : zone.kind;
  /** @type {Markup[]} */
  let spots = zone.places.map((_, number) => spot(choice, zone, number));
  if (kind === "grid") spots = grid(zone, spots);
  if (kind === "trick") spots = trick(zone, spots, facing);
  if (kind === "pile" && !count) spots = [html`<span class="card slot" />`];
  const style = {
    "--count": count,
    "--upright": count > MOST_IN_A_ROW ? Math.ceil(count / 2) : count,
    "--rows": zone.rows.length,
    "--columns": zone.columns.length,
  };
  /** @type {Markup} */
  let pieces = html`<span class="pieces">${spots}</span>`;
  const pressed = choice.movesOn(zone).filter(({ offer }) => offer.kind === "press");
  const { offer } = pressed.find((each) => each.offer.makes) ?? pressed[0] ?? {};
  if (offer) {
    const look = classes({ plain: true, open: offer.makes });
    const name = offer.spoken || offer.label;
    pieces = button(pieces, choice.sender(offer), { key: offer.id, look, spoken: name });
  }
  return html`<div
    key=${zone.id}
    class="zone as-${kind}"
    role="group"
    aria-label=${zone.label || undefined}
    style=${style}
  >
    ${pieces}
    <span class="caption">
      <small>${zone.label}</small>${zone.count !== null && html`<b>${zone.count}</b>`}
    </span>
  </div>`;
}
