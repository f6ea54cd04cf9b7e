// What stands round a board's zones: the seats' plates, the figures, the charts and the result.

import { button } from "./button.js";
import { SelfFitted } from "./measure.js";
import { Ticking, classes, face, icon, minutes } from "./parts.js";
import { h, html } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{ visit: Visit, talk: Talk, stack: SheetStack, update: BoardUpdate }} Props */

/** A figure with one of these as its value shows the suit's sign too. */
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
/** With no more scores than this, a chart has room to set them large. */
export const FEW_SCORES = 4;
export const BEST = "★ Best in this deal";

/**
 * Partners' faces have their team's colour and sign.
 * @param {BoardUpdate} update
 * @param {number[]} seats
 */
export function facesOf({ scene }, seats) {
  const people = seats.flatMap((seat) => scene.players[seat] ?? []);
  const team = scene.picture.plates[seats[0]]?.team;
  return people.length > 0 && html`<i class="seat-faces" data-team=${team}>${people.map(face)}</i>`;
}

/**
 * @param {Props} props
 * @param {number} seat
 * @param {{ shown: boolean, show: () => void }} [visiting] Given if a press shows the seat's zones.
 */
export function drawPlate({ visit, talk, update }, seat, visiting) {
  const [plate, player] = [update.scene.picture.plates[seat], update.scene.players[seat]];
  if (!plate || !player) return null;
  const due = plate.state === "to_move" ? update.due_ms : null;
  // A number stays on the same line as the word before it.
  const note = plate.note.replace(/ (?=\d)/g, "\u00a0");
  const said = [update.players[seat]?.away && "Away", note].filter(Boolean).join(" · ");
  const dot = said ? " · " : "";
  const bubble = talk.bubbles.get(seat);
  const inside = html`${facesOf(update, [seat])}
    <span>
      <b>${h(SelfFitted, { text: player.name })}</b>
      <small>
        ${due !== null && h(Ticking, { text: () => `${minutes(due - visit.clockMs)}${dot}` })}
        ${plate.state === "won" && "★ "}${said}
      </small>
    </span>
    <strong>${plate.score}</strong>${bubble && html`<i class="bubble">${bubble.text}</i>`}`;
  const look = classes({
    nameplate: true,
    lit: plate.state !== "plain",
    won: plate.state === "won",
    shown: visiting?.shown,
  });
  if (visiting) return button(inside, visiting.show, { key: `seat ${seat}`, look, safe: true });
  return html`<div key=${seat} class=${look} data-team=${plate.team}>${inside}</div>`;
}

/**
 * @param {Visit} visit
 * @param {Figure} figure
 */
export function drawFigure(visit, { label, value, until_ms: until }) {
  const text = () => minutes((until ?? 0) - visit.clockMs);
  const suit =
    SUITS.includes(value) && html`<span class="counter ${value[0]}">${icon(value[0])}</span>`;
  return html`<p key=${label} class="figure">
    <small>${label}</small><b>${suit}${until === null ? value : h(Ticking, { text })}</b>
  </p>`;
}

/**
 * @param {BoardUpdate} update
 * @param {Chart} chart
 */
export function drawChart(update, { title, entries }) {
  const winners = update.scene.picture.result?.winners ?? [];
  const lines = entries.map(({ label, note, value, lit, seats, best }, place) => {
    const look = classes({
      urgent: lit,
      first: winners.includes(seats[0]),
      best,
      pair: seats.length > 1,
    });
    return html`<p class=${look} style=${{ "--from-last": entries.length - place }}>
      ${facesOf(update, seats)}<span
        >${seats.length === 1 ? h(SelfFitted, { text: label }) : label}</span
      ><small>${best && "★ "}${note}</small><b>${value}</b>
    </p>`;
  });
  const scores = entries.some(({ seats }) => seats.length);
  return html`<section class=${classes({ tile: true, scores, few: entries.length <= FEW_SCORES })}>
    <h3>${title}</h3>
    ${lines}${entries.some(({ best }) => best) && html`<small class="legend">${BEST}</small>`}
  </section>`;
}

/**
 * The plates' scores as one chart, or as none while there are no scores.
 * @param {BoardUpdate} update
 * @returns {Chart[]}
 */
export function chartOfPlates({ scene }) {
  const entries = scene.picture.plates.flatMap((plate, seat) => {
    const label = scene.players[seat]?.name ?? "";
    return plate?.score ? { label, value: plate.score, note: "", lit: false, seats: [seat] } : [];
  });
  return entries.length ? [{ title: "Scores", entries }] : [];
}

/** @param {NonNullable<Board["result"]>} result */
export const drawResult = ({ title, lines }) =>
  html`<div class="ending" role="status">
    <h2>${title}</h2>
    ${lines.map((line) => html`<p>${line}</p>`)}
  </div>`;
