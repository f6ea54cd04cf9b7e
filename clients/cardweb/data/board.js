// Any game that is played on the common board, on a phone or on the TV.
//
// The scene's picture is the viewer's board. Where zones lie in front of seats, the seats are spread
// round the table with the viewer's at the bottom. Otherwise their plates stand in a line. The
// middle shows one seat's zones at a time on a phone, and all of them side by side on the TV.

import { button, offered } from "./button.js";
import { useChoice } from "./choice.js";
import { classes } from "./parts.js";
import { drawChart, drawFigure, drawPlate, drawResult } from "./plates.js";
import { h, html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";
import { drawZone, isShown, present } from "./zones.js";

/** @import { Choice } from "./choice.js" */
/** @import { Props } from "./plates.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Update} update Whether a board says that its viewer is the one to move. */
export function isToMove({ scene, seat }) {
  const board = /** @type {Partial<Board> | undefined} */ (scene.picture);
  return seat !== null && board?.plates?.[seat]?.state === "to_move";
}

/** @param {{ children?: Markup }} props It tells the style sheet its size, as --centre-w and --centre-h. */
function Middle({ children }) {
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

/**
 * The other seats, clockwise from the viewer's, by the side of the table that they sit at.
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
  };
}

/**
 * A finger cannot be sure of one small piece, so an amount has buttons for less and more.
 * @param {Choice} choice
 * @param {string} label
 * @param {Amount | undefined} offer Undefined until a row has been chosen.
 */
function amountButtons(choice, label, offer) {
  const amount = offer ? choice.amount(offer) : 0;
  const step = (/** @type {string} */ sign, /** @type {string} */ spoken, by = 0) =>
    button(sign, offer && choice.counter(offer, amount + by), {
      key: spoken,
      look: "narrow",
      safe: true,
      spoken,
    });
  const text = offer ? `${label} ${amount + offer.base}` : label;
  const send = button(text, offer && choice.sender(offer), {
    key: "amount",
    look: "gold",
    meaning: label,
  });
  return [step("−", "One fewer", -1), send, step("+", "One more", 1)];
}

/**
 * @param {Visit} visit
 * @param {Move} move
 */
const needsButton = (visit, { offer, zone, confirm }) =>
  confirm || !zone || visit.offer(offer)?.kind === "amount";

/** @param {Choice} choice The buttons for the moves that can be made just now. */
function moveButtons(choice) {
  const { visit, board, marks } = choice;
  const open = board.moves.filter((move) => visit.offer(move.offer)?.makes);
  const rows = open.filter((move) => move.zone && visit.offer(move.offer)?.kind === "amount");
  const buttons = open.map((move) => {
    const offer = /** @type {Amount} */ (visit.offer(move.offer));
    if (rows.includes(move) || !needsButton(visit, move)) return null;
    if (offer.kind === "amount") return amountButtons(choice, offer.label, offer);
    const style = { key: offer.id, look: "gold", doubt: offer.doubt };
    return button(offer.label, choice.sender(offer), style);
  });
  const counted = /** @type {Amount | undefined} */ (visit.offer(marks.offer));
  return [rows.length > 0 && amountButtons(choice, rows[0].verb, counted), buttons];
}

/**
 * The footer keeps its room while its buttons come and go, so that the cards stay where they are.
 * @param {Choice} choice
 * @param {BoardUpdate} update
 */
function drawFooter(choice, { seat, phase }) {
  const { visit, board } = choice;
  const inPlay = phase === "playing" || phase === "paused";
  const used = !inPlay || isRound(board) || board.moves.some((move) => needsButton(visit, move));
  if (seat === null || !used) return null;
  const buttons = inPlay ? moveButtons(choice) : offered(visit, visit.offer("ready"), "gold");
  return html`<footer><div class="row">${buttons}</div></footer>`;
}

/** @param {Board} board Whether its seats are spread round a table. */
const isRound = (board) => board.zones.some((zone) => zone.area === "seat");

/** @param {Board} board The seats that have plates, the best first. */
const ranked = ({ plates }) =>
  [...plates.keys()]
    .filter((seat) => plates[seat])
    .sort((a, b) => (plates[a]?.rank ?? 0) - (plates[b]?.rank ?? 0));

/** @param {Markup[]} desks Each is a seat's plate and its zones, for the TV to show side by side. */
function drawDesks(desks) {
  const across = desks.length === 4 ? 2 : Math.min(3, desks.length);
  const style = { "--across": across, "--down": Math.ceil(desks.length / across) };
  return desks.map((desk) => html`<div class="desk" style=${style}>${desk}</div>`);
}

/** @param {Props} props */
export function BoardGame(props) {
  const { visit, talk, update } = props;
  const { seat, legal } = update;
  const board = update.scene.picture;
  const choice = useChoice(visit, update, (why) => talk.toast(why));
  const [visited, setVisited] = useState({ round: 0, seat });
  const [lookingUp, lookUp] = useState(false);

  const round = isRound(board);
  const facing = { near: seat ?? 0, seats: Math.max(1, board.plates.length) };
  const zonesIn = (/** @type {Zone["area"]} */ area) =>
    board.zones.filter((zone) => zone.area === area && isShown(zone));
  const draw = (/** @type {Zone} */ zone) => drawZone(choice, zone, facing);
  const drawOwned = (/** @type {Zone["area"]} */ area, /** @type {number | null} */ owner) =>
    zonesIn(area)
      .filter((zone) => zone.seat === owner)
      .map(draw);

  // The seats that have zones in the middle, and the one whose zones a phone shows.
  const owners = [...new Set(zonesIn("middle").flatMap((zone) => zone.seat ?? []))];
  const wanted = visited.round === update.round && !legal.length ? visited.seat : seat;
  const shown = owners.find((each) => each === wanted) ?? owners[0];
  const abreast = visit.tv && owners.length > 1;
  const plateOf = (/** @type {number} */ each) => {
    const show = () => setVisited({ round: update.round, seat: each });
    const canVisit = !visit.tv && !legal.length && owners.length > 1 && owners.includes(each);
    return drawPlate(props, each, canVisit ? { shown: each === shown, show } : undefined);
  };
  const seatOf = (/** @type {number} */ each) =>
    html`<div key=${each} class="sitter">
      ${plateOf(each)}
      <div class="holding">${drawOwned("seat", each)}</div>
    </div>`;
  const farSeats = Object.entries(sides(facing.near, facing.seats)).map(
    ([side, seats]) => html`<div class="side-${side}">${seats.map(seatOf)}</div>`,
  );
  const owned = abreast
    ? drawDesks(ranked(board).map((each) => [plateOf(each), drawOwned("middle", each)]))
    : shown !== undefined && drawOwned("middle", shown);

  // A phone shows charts only on request. At a round table, that goes for the zones aside too.
  const aside = zonesIn("aside");
  const tucked = round && !visit.tv ? aside : [];
  const titles = [...tucked.map(({ label }) => label), ...board.charts.map(({ title }) => title)];
  const charts = html`<div class="charts">${tucked.map(draw)}${board.charts.map(drawChart)}</div>`;
  const title = titles.length > 1 ? "More" : titles[0];
  const toggle = () => lookUp(!lookingUp);
  const request = button(lookingUp ? "Close" : title, toggle, {
    key: "charts",
    look: "small",
    safe: true,
  });

  // The result covers the middle only if there is nothing left to see there.
  const result = board.result && drawResult(board.result);
  const cleared = zonesIn("middle").every((zone) => !present(zone).length);
  const statusLook = classes({ status: true, urgent: isToMove(update) });
  const status = html`<p class=${statusLook}>${board.status}</p>`;
  const crowded = ranked(board).length > (round ? 6 : 2);

  return html`<div class=${classes({ play: true, "on-board": true, round, crowded })}>
    <div class="cloth">
      ${round && farSeats}${h(Middle, null, drawOwned("middle", null), owned)}${cleared && result}
      ${lookingUp && titles.length > 0 && charts}
    </div>
    <div class="facts">
      ${!round && !abreast && html`<div class="nameplates">${ranked(board).map(plateOf)}</div>`}
      <div class="figures">
        ${!tucked.length && aside.map(draw)}${board.figures.map((each) => drawFigure(visit, each))}
        ${!visit.tv && titles.length > 0 && request}
      </div>
      ${visit.tv && charts}
    </div>
    <div class="telling">${(!cleared && result) || status}</div>
    ${round && html`<div class=${classes({ "own-seat": true, watched: seat === null })}>${seatOf(facing.near)}</div>`}
    ${drawFooter(choice, update)}
  </div>`;
}
