// One player at the table: their cards, their plate, and what they last did.

import { fitted } from "../measure.js";
import { Ticking, classes, face, fan, written } from "../parts.js";
import { h, html } from "../vendor/preact.js";

/** @import { Visit } from "../visit.js" */

/** With this many seconds left, a turn's clock begins to warn. */
const SHORT_S = 10;
/** A sum of no more characters than this fits a small plate between the face and the button. */
const SHORT_SUM = 7;

/**
 * The seconds that are left to whoever is to act, if turns are timed.
 * @param {Visit} visit
 * @param {Update} update
 */
export function turnClock(visit, { due_ms: due, phase }) {
  if (due === null || phase !== "playing") return null;
  const text = () => {
    const seconds = Math.max(0, Math.ceil((due - visit.clockMs) / 1000));
    const look = classes({ clock: true, short: seconds <= SHORT_S });
    return html`<b class=${look} aria-hidden="true">${seconds} s</b>`;
  };
  return h(Ticking, { text });
}

/** @param {SeatPicture} seat */
export const seatLook = ({ dim, to_act: acting, won, all_in, tabled }) =>
  classes({ dim, acting, won, "all-in": all_in && !tabled });

/**
 * @param {SeatPicture} seat
 * @param {Person} player
 * @param {Notation} notation
 */
export const plate = (seat, player, notation) =>
  html`<div
    class=${classes({ plate: true, deals: seat.dealer, rich: written(seat.cash, notation).length > SHORT_SUM })}
  >
    ${face(player)}
    <b class="name">${fitted(player.name)}</b>
    <span class="cash">${fitted(written(seat.cash, notation))}</span>
    ${seat.dealer && html`<i class="dealer" role="img" aria-label="Dealer">D</i>`}
  </div>`;

/**
 * A seat's chance, or its bet and what it did. While it is to act, the clock is there instead.
 * @param {SeatPicture} seat
 * @param {Notation} notation
 * @param {Markup} clock
 * @param {string} note
 */
export const deeds = (seat, notation, clock, note = seat.note) =>
  html`<div class="deeds">
    ${seat.chance !== null && html`<b key=${seat.chance} class="chance">${seat.chance}%</b>`}
    ${(seat.to_act && clock) || (note && html`<small key=${note} class="note">${note}</small>`)}
    ${seat.bet > 0 && html`<b key="bet ${seat.bet}" class="bet">${fitted(written(seat.bet, notation))}</b>`}
  </div>`;

/**
 * @param {object} props
 * @param {SeatPicture} props.seat
 * @param {Person} props.player
 * @param {Notation} props.notation
 * @param {Markup} props.clock
 * @param {string} props.hand It changes with each deal.
 * @param {boolean} props.below Whether the seat is in the bottom row.
 * @param {Record<string, string | number>} props.style Its place on the table.
 */
export const Seat = ({ seat, player, notation, clock, hand, below, style }) =>
  html`<div
    class="seat ${seatLook(seat)} ${classes({ below })}"
    style=${style}
    role="group"
    aria-label=${player.name}
  >
    <div key=${hand} class="held">${fan(seat.cards)}</div>
    ${plate(seat, player, notation)}${deeds(seat, notation, clock)}
  </div>`;
