// Any game that is played on the common board, on a phone or on the TV.
//
// The scene's picture is the viewer's board. At a round table, round.js spreads the seats about
// it. Otherwise their plates stand in a line. The middle then shows one seat's
// zones at a time on a phone, and all of them side by side on the TV.

import { button, offered } from "./button.js";
import { useChoice } from "./choice.js";
import { moveButtons, needsButton } from "./moves.js";
import { classes } from "./parts.js";
import { drawChart, drawFigure, drawPlate, drawResult } from "./plates.js";
import { RoundTable } from "./round.js";
import { h, html, useEffect, useState } from "./vendor/preact.js";
import { Middle, drawZone, isShown, present } from "./zones.js";

/** @import { Choice } from "./choice.js" */
/** @import { Props } from "./plates.js" */

/** @param {Update} update Whether a board says that its viewer is the one to move. */
export function isToMove({ scene, seat }) {
  const board = /** @type {Partial<Board> | undefined} */ (scene.picture);
  return seat !== null && board?.plates?.[seat]?.state === "to_move";
}

/**
 * The footer keeps its room while its buttons come and go, so that the cards stay where they are.
 * @param {Choice} choice
 * @param {BoardUpdate} update
 */
function drawFooter(choice, { seat, phase }) {
  const { visit, board } = choice;
  const inPlay = phase === "playing" || phase === "paused";
  const used = !inPlay || board.moves.some((move) => needsButton(visit, move));
  if (seat === null || !used) return null;
  const buttons = inPlay ? moveButtons(choice) : offered(visit, visit.offer("ready"), "gold");
  return html`<footer><div class="row">${buttons}</div></footer>`;
}

/** @param {Board} board The seats that have plates, the best first. */
const ranked = ({ plates }) =>
  [...plates.keys()]
    .filter((seat) => plates[seat])
    .sort((a, b) => (plates[a]?.rank ?? 0) - (plates[b]?.rank ?? 0));

/**
 * Once a game with high scores is over, the place that the player's score has taken, in words.
 * @param {Props} props
 */
function useRank({ visit, update }) {
  const [rank, setRank] = useState("");
  const question = update.seat === null ? null : visit.offer("high_scores")?.makes;
  useEffect(() => {
    setRank("");
    if (!question) return;
    visit.ask(question).then((answer) => {
      if (answer?.type === "sheet" && answer.body) setRank(answer.body.subtitle);
    });
  }, [Boolean(question), update.round, visit.connected]);
  return question ? rank : "";
}

/** @param {Markup[]} desks Each is a seat's plate and its zones, for the TV to show side by side. */
function drawDesks(desks) {
  const across = desks.length === 4 ? 2 : Math.min(3, desks.length);
  const style = { "--across": across, "--down": Math.ceil(desks.length / across) };
  return desks.map((desk) => html`<div class="desk" style=${style}>${desk}</div>`);
}

/** @param {Props} props */
export function BoardGame(props) {
  const { visit, talk, update } = props;
  const choice = useChoice(visit, update, talk);
  return h(update.scene.picture.round_table ? RoundTable : OpenTable, { ...props, choice });
}

/** @param {Props & { choice: Choice }} props A board whose plates are listed. */
function OpenTable(props) {
  const { visit, update, choice } = props;
  const { seat, legal } = update;
  const board = update.scene.picture;
  const [visited, setVisited] = useState({ round: 0, seat });
  const [lookingUp, lookUp] = useState(false);
  const rank = useRank(props);

  const facing = { near: seat ?? 0, seats: Math.max(1, board.plates.length) };
  const zonesIn = (/** @type {Zone["area"]} */ area) =>
    board.zones.filter((zone) => zone.area === area && isShown(zone));
  const draw = (/** @type {Zone} */ zone) => drawZone(choice, zone, facing);
  const drawOwned = (/** @type {number | null} */ owner) =>
    zonesIn("middle")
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
  const owned = abreast
    ? drawDesks(ranked(board).map((each) => [plateOf(each), drawOwned(each)]))
    : shown !== undefined && drawOwned(shown);

  // A phone shows charts only on request.
  const titles = board.charts.map(({ title }) => title);
  const charts = html`<div class="charts">
    ${board.charts.map((each) => drawChart(update, each))}
  </div>`;
  const title = titles.length > 1 ? "More" : titles[0];
  const toggle = () => lookUp(!lookingUp);
  const request = button(lookingUp ? "Close" : title, toggle, {
    key: "charts",
    look: "small",
    safe: true,
  });

  // The result covers the middle only if there is nothing left to see there.
  const lines = [...(board.result?.lines ?? []), rank];
  const result = board.result && drawResult({ ...board.result, lines });
  const cleared = zonesIn("middle").every((zone) => !present(zone).length);
  const statusLook = classes({ status: true, urgent: isToMove(update) });
  const status = html`<p class=${statusLook}>${board.status}</p>`;
  const crowded = ranked(board).length > 2;

  return html`<div class=${classes({ play: true, "on-board": true, crowded })}>
    <div class="cloth">
      ${h(Middle, null, drawOwned(null), owned)}${cleared && result}
      ${lookingUp && titles.length > 0 && charts}
    </div>
    <div class="facts">
      ${!abreast && html`<div class="nameplates">${ranked(board).map(plateOf)}</div>`}
      <div class="figures">
        ${zonesIn("aside").map(draw)}${board.figures.map((each) => drawFigure(visit, each))}
        ${!visit.tv && titles.length > 0 && request}
      </div>
      ${visit.tv && charts}
    </div>
    <div class="telling">${(!cleared && result) || status}</div>
    ${drawFooter(choice, update)}
  </div>`;
}
