// A board whose seats are spread round a table, with the viewer's at the bottom.
//
// The cloth, the hand and the status line keep their places all through a deal. Whatever comes and
// goes lies over the cloth: the buttons and counters of a move, and what the player looks up. When
// a deal has ended, its result takes the place of the table.

import { button } from "./button.js";
import { moveButtons } from "./moves.js";
import { Outcome } from "./outcome.js";
import { useBack } from "./panel.js";
import { classes } from "./parts.js";
import { chartOfPlates, drawChart, drawFigure, drawPlate } from "./plates.js";
import { h, html, useLayoutEffect, useState } from "./vendor/preact.js";
import { Middle, drawZone, isCounters, isShown } from "./zones.js";

/** @import { Choice } from "./choice.js" */
/** @import { Props } from "./plates.js" */

/** With more seats than this, a phone leaves out the faces. */
const MOST_WITH_FACES = 5;

/**
 * The seats, clockwise from the viewer's, by the side of the table that they sit at.
 * @param {number} near
 * @param {number} seats
 */
function sides(near, seats) {
  const others = Array.from({ length: seats - 1 }, (_, step) => (near + 1 + step) % seats);
  const each = others.length <= 2 ? 0 : others.length <= 5 ? 1 : 2;
  return {
    left: others.slice(0, each).reverse(),
    top: others.slice(each, others.length - each),
    right: others.slice(others.length - each),
    bottom: [near],
  };
}

/**
 * What the player has looked up. It lies over the cloth until any tap, or the browser's Back.
 * @param {{ close: () => void, children?: Markup }} props
 */
function Glance({ close, children }) {
  useBack(close);
  useLayoutEffect(() => {
    const tapped = (/** @type {Event} */ { target }) =>
      target instanceof Element && !target.closest(".lookups [aria-pressed]") && close();
    addEventListener("click", tapped, true);
    return () => removeEventListener("click", tapped, true);
  }, []);
  return html`<div class="charts">${children}</div>`;
}

/** @param {Props & { choice: Choice }} props */
export function RoundTable(props) {
  const { visit, stack, update, choice } = props;
  const { seat, scene } = update;
  const board = scene.picture;
  const [lookingUp, lookUp] = useState({ what: "", seq: 0 });
  const putAway = () => lookUp({ what: "", seq: 0 });
  const hasLapsed = update.legal.length > 0 && update.seq !== lookingUp.seq;
  useLayoutEffect(() => {
    if (lookingUp.what && (hasLapsed || board.result)) putAway();
  });

  const facing = { near: seat ?? 0, seats: Math.max(1, board.plates.length) };
  const zonesIn = (/** @type {Zone["area"]} */ area) =>
    board.zones.filter((zone) => zone.area === area && isShown(zone));
  const draw = (/** @type {Zone} */ zone) => drawZone(choice, zone, facing);
  if (board.result) return h(Outcome, { ...props, shown: zonesIn("middle"), draw });

  const inHand = zonesIn("seat").filter((zone) => zone.seat === seat && zone.kind !== "pile");
  const seatOf = (/** @type {number} */ each) => {
    const held = zonesIn("seat").filter((zone) => zone.seat === each && !inHand.includes(zone));
    return html`<div key=${each} class="sitter">
      ${drawPlate(props, each)}
      <div class="holding">${held.map(draw)}</div>
    </div>`;
  };
  const seats = Object.entries(sides(facing.near, facing.seats)).map(
    ([side, each]) => html`<div class="side side-${side}">${each.map(seatOf)}</div>`,
  );
  // An empty trick is drawn too, so that the one before it can be seen to leave.
  const middle = board.zones.filter(
    (zone) => zone.area === "middle" && (isShown(zone) || zone.kind === "trick"),
  );
  const counters = middle.filter(isCounters).map(draw);
  const actions = html`<div class="actions">
    ${counters}
    <div class="row">${seat !== null && moveButtons(choice)}</div>
  </div>`;

  // A pile that is set aside, such as the trump card, stays in sight in a corner.
  const corner = zonesIn("aside").filter((zone) => zone.kind === "pile");
  const tucked = zonesIn("aside").filter((zone) => zone.kind !== "pile");

  // A phone shows these one at a time, on request. Its player's turn puts them away.
  /** @type {[string, Markup][]} */
  const topics = tucked.map((zone) => [zone.label, draw(zone)]);
  if (!visit.offer("score_sheet")) {
    for (const chart of board.charts) topics.push([chart.title, drawChart(update, chart)]);
  }
  const looked = topics.find(([what]) => what === lookingUp.what);
  const requests = topics.map(([what]) => {
    const chosen = what === looked?.[0];
    const toggle = () => lookUp({ what: chosen ? "" : what, seq: update.seq });
    return button(what, toggle, { key: what, look: "small", safe: true, chosen });
  });
  const openScores = () => stack.open("score_sheet");
  const scores = button("Scores", openScores, { key: "scores", look: "small", safe: true });
  // The TV tells the rule until play is under way, and then has better use for the room.
  const isUnderWay = update.round > 1 || tucked.length > 0;
  const lookups = visit.tv
    ? html`<div class="charts">
        ${(board.charts.length ? board.charts : chartOfPlates(update)).map((each) => drawChart(update, each))}
        ${tucked.map(draw)}${!isUnderWay && html`<p class="tile rule">${scene.how_to_play}</p>`}
      </div>`
    : html`<div class="lookups">${requests}${visit.offer("score_sheet") && scores}</div>`;

  const urgent = seat !== null && board.plates[seat]?.state === "to_move";
  const telling = choice.hintText
    ? html`<p key="hint" class="status advised" role="alert">${choice.hintText}</p>`
    : html`<p class=${classes({ status: true, urgent })}>${board.status}</p>`;
  // While the computer stands in, the button that ends that is there throughout the play.
  const resting = seat !== null && board.moves.some(({ offer }) => offer === "sit_out");
  const crowded = facing.seats > MOST_WITH_FACES;
  const watched = seat === null;
  const choosing = counters.length > 0;
  // Before the first card has been played, the empty middle tells a stranger what the game is.
  const lying = middle.filter((zone) => !isCounters(zone));
  const isNew = !visit.tv && !isUnderWay && !counters.length;
  const welcome = isNew && !lying.some(isShown) && html`<p class="rule">${scene.how_to_play}</p>`;
  return html`<div
    class=${classes({ play: true, "on-board": true, round: true, crowded, watched, choosing, resting })}
  >
    <div class="cloth">
      ${seats}${h(Middle, null, lying.map(draw), welcome)}
      <div class="corner">${corner.map(draw)}</div>
      ${looked && h(Glance, { close: putAway }, looked[1])}
    </div>
    <div class="facts">
      <div class="figures">${board.figures.map((each) => drawFigure(visit, each))}</div>
      ${lookups}
    </div>
    <div class=${classes({ telling: true, advising: choice.hintText })}>${telling}</div>
    ${!watched && actions} ${!watched && html`<div class="own-seat">${inHand.map(draw)}</div>`}
  </div>`;
}
