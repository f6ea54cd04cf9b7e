// An all-in takes over the screen: the board, and each hand that is left with its chance to win.

import { fitted, useBox } from "../measure.js";
import { classes, face, fan } from "../parts.js";
import { html } from "../vendor/preact.js";
import { boards, stake } from "./middle.js";

/** With more hands than this they would be smaller here than on the table, so the table stays. */
const MOST_HANDS = 4;
/** In ems of the scene's own text, to which face_off.css draws. */
const HAND = { leastWidth: 13, mostWidth: 19, height: 13 };
const BOARD = { width: 5.5, height: 1.5, card: 4, leastCard: 3, words: 6.2 };
const LARGEST_TEXT = 1.3;

/** @param {PokerPicture} picture */
export const hasFaceOff = ({ face_off: faceOff, seats }) =>
  faceOff && seats.filter(({ tabled }) => tabled).length <= MOST_HANDS;

/**
 * The hands stand in one row or in two, whichever lets them be larger.
 * @param {{ width: number, height: number, rem: number }} box
 * @param {number} count
 * @param {number} runs How many rows of common cards there are.
 */
function sizes(box, count, runs) {
  const layouts = [count, Math.ceil(count / 2)].map((columns) => {
    const rows = Math.ceil(count / columns);
    const card = rows > 1 || runs > 1 ? BOARD.leastCard : BOARD.card;
    const across = Math.max(columns * HAND.leastWidth, BOARD.width * card);
    const down = BOARD.words + runs * BOARD.height * card + rows * HAND.height;
    const unit = Math.min(box.width / across, box.height / down, LARGEST_TEXT * box.rem);
    return { unit, card, width: Math.min(HAND.mostWidth, box.width / unit / columns - 0.01) };
  });
  return layouts[0].unit >= layouts[1].unit ? layouts[0] : layouts[1];
}

/**
 * @param {SeatPicture} seat
 * @param {Omit<Person, "name"> | undefined} portrait
 * @param {boolean} leads
 */
function drawHand({ name, cards, holding, chance, won, note, fate }, portrait, leads) {
  const outcome = won ? note : fate;
  return html`<div
    key=${name}
    class=${classes({ contender: true, rated: chance !== null, leads, won, beaten: fate && !won })}
    style=${{ "--count": cards.length }}
    role="group"
    aria-label=${name}
  >
    ${fan(cards, { courts: true })}
    <div class="plate">
      ${portrait && face(portrait)}
      <b class="name">${fitted(name ?? "")}</b>
      <small class=${classes({ long: holding.length > 36 })}>${holding}</small>
      ${chance !== null && html`<strong key=${chance}>${chance}%</strong>`}
    </div>
    <div class="odds">
      ${chance !== null && !outcome && html`<i style=${{ transform: `scaleX(${chance / 100})` }} />`}
      ${outcome && html`<b>${fitted(outcome)}</b>`}
    </div>
  </div>`;
}

/** @param {{ picture: PokerPicture, players: (Person | null)[], seat: number | null }} props */
export function FaceOff({ picture, players, seat }) {
  const { ref, ...box } = useBox();
  if (!box.width || !box.height) return html`<section ref=${ref} class="face-off" />`;
  const seats = [...picture.seats.keys()].filter((n) => picture.seats[n].tabled);
  const runs = picture.board_size ? picture.boards.length : 0;
  const { unit, card, width } = sizes(box, seats.length, runs);
  const best = Math.max(...seats.map((n) => picture.seats[n].chance ?? 0));
  // Whoever has just lost is not cheered at.
  const loser = seat !== null && picture.seats[seat].tabled && !picture.seats[seat].won;
  const cheer = loser ? "" : picture.seats.find(({ won, fate }) => won && fate)?.fate;
  const alarm = (loser && picture.seats[seat].fate) || "All in";
  const style = {
    fontSize: `${unit}px`,
    "--board": `${Math.floor(card * unit)}px`,
    "--hand-width": `${Math.floor(width * unit)}px`,
    "--across": `${box.width}px`,
  };
  return html`<section ref=${ref} class="face-off" style=${style}>
    <h2 key=${cheer} class=${classes({ band: true, alarm: !cheer })}>${cheer || alarm}</h2>
    ${stake(picture)}${boards(picture)}
    <div class="contenders">
      ${seats.map((n) => drawHand(picture.seats[n], players[n] ?? undefined, picture.seats[n].chance === best))}
    </div>
  </section>`;
}
