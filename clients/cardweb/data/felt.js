// The poker table as everyone sees it: the seats round the rail, the board and the pot.

import { card, classes, face, fan, written } from "./parts.js";
import { html, useEffect, useState } from "./vendor/preact.js";

const WIDE = matchMedia("(orientation: landscape)");
/** On an upright screen: by the number of other seats, how many stand at each side. */
const TALL_SIDES = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];
/** The pot's chips are drawn in piles of up to this many. */
const PILE = 5;
/** With more letters than this, the line that tells the pots is set smaller. */
const LONG_POTS = 32;

/**
 * How many seats stand along the bottom, each side and the top.
 * @param {number} count
 * @param {boolean} ring Whether the bottom is theirs too, rather than the viewer's.
 * @param {boolean} wide
 */
function sides(count, ring, wide) {
  if (ring && wide) {
    const side = count > 4 ? 1 : 0;
    const bottom = Math.floor(count / 2) - side;
    return { bottom, side, top: count - bottom - 2 * side };
  }
  const others = count - Number(ring);
  const side = wide ? Math.floor((others + 1) / 4) : TALL_SIDES[others];
  return { bottom: Number(ring), side, top: others - 2 * side };
}

/**
 * @param {SeatPicture} seat
 * @param {Person} player
 * @param {Notation} notation
 * @param {Markup} [clock]
 */
export const plate = (seat, player, notation, clock) =>
  html`<div class="plate">
    ${face(player)}
    <b class="name">${player.name}</b>
    <span class=${classes({ cash: true, long: written(seat.cash, notation).length > 7 })}
      >${written(seat.cash, notation)}</span
    >
    ${seat.dealer && html`<i class="dealer" role="img" aria-label="Dealer">D</i>`}
    ${seat.to_act && clock}
  </div>`;

/**
 * @param {SeatPicture} seat
 * @param {Notation} notation
 */
export const badges = (seat, notation) =>
  html`${seat.chance !== null && html`<b class="chance">${seat.chance}%</b>`}
  ${seat.bet > 0 && html`<b key=${seat.bet} class="bet">${written(seat.bet, notation)}</b>`}`;

/** @param {number} sum A chip or two more for each doubling. */
function heap(sum) {
  const count = sum > 0 ? Math.min(4 * PILE, Math.ceil(1.5 * Math.log2(1 + sum / 4))) : 0;
  const pile = (/** @type {number} */ n) =>
    html`<span
      >${Array.from({ length: Math.min(PILE, count - n * PILE) }, () => html`<i />`)}</span
    >`;
  return html`<div class="chips" aria-hidden="true">
    ${Array.from({ length: Math.ceil(count / PILE) }, (_, n) => pile(n))}
  </div>`;
}

/**
 * @param {SeatPicture} seat
 * @param {unknown} speaking Whether its player has a speech bubble.
 */
export function seatLook({ dim, to_act: acting, won, tabled, chance }, speaking) {
  return classes({ dim, acting, won, tabled, speaking, rated: chance !== null });
}

/**
 * @param {object} props
 * @param {PokerPicture} props.picture
 * @param {(Person | null)[]} props.players
 * @param {number | null} props.seat The viewer's, which is left out unless there is a `ring`.
 * @param {boolean} props.ring
 * @param {Map<number, { text: string }>} [props.bubbles]
 * @param {Markup} [props.clock]
 */
export function Felt({ picture, players, seat, ring, bubbles, clock }) {
  const [wide, turned] = useState(WIDE.matches);
  useEffect(() => {
    const turn = () => turned(WIDE.matches);
    WIDE.addEventListener("change", turn);
    return () => WIDE.removeEventListener("change", turn);
  }, []);
  const clockwise = players.map((_, n) => (n + (seat ?? 0)) % players.length).slice(ring ? 0 : 1);
  const seats = clockwise.flatMap((n) => {
    const [player, held, said] = [players[n], picture.seats[n], bubbles?.get(n)];
    if (!player) return [];
    return html`<div
      key=${n}
      class="seat ${seatLook(held, said)}"
      role="group"
      aria-label=${player.name}
    >
      <div class="held">${fan(held.cards)}</div>
      ${plate(held, player, picture.notation, clock)}
      <div class="deeds">
        ${badges(held, picture.notation)}
        <small>${held.won || !held.holding ? held.doing : held.holding}</small>
      </div>
      ${said && html`<q>${said.text}</q>`}
    </div>`;
  });
  const { bottom, side, top } = sides(seats.length, ring, wide);
  const [south, west, north, east] = [bottom, side, top, side].map((n) => seats.splice(0, n));
  const board = (/** @type {CardPicture[]} */ cards) =>
    html`<div class="board" role="group" aria-label="Board">
      ${Array.from({ length: picture.board_size }, (_, n) =>
        cards[n] ? card(cards[n]) : html`<span class="card slot" />`,
      )}
    </div>`;
  const look = { felt: true, ring, few: side < 2, roomy: top < 3, lone: top === 1 && side === 1 };
  return html`<section
    class=${classes({ ...look, sideless: side === 0, boardless: !picture.board_size })}
  >
    <div class="south">${south}</div>
    <div class="west">${west}</div>
    <div class="north">${north}</div>
    <div class="east">${east}</div>
    <div class="middle">
      <p class="variant">${picture.title}</p>
      ${picture.board_size > 0 && picture.boards.map(board)}
      <div class="stake">
        ${heap(picture.gathered)}
        <p class=${classes({ pot: true, long: picture.pots.length > LONG_POTS })}>
          ${picture.pots}
        </p>
      </div>
    </div>
  </section>`;
}
