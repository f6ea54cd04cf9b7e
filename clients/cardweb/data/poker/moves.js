// The buttons at the foot of a poker player's screen.

import { button, offered } from "../button.js";
import { icon } from "../parts.js";
import { h, html } from "../vendor/preact.js";
import { Betting } from "./betting.js";

/** @import { Props as TableProps } from "../table.js" */
/**
 * @typedef {object} Chosen
 * @property {PokerUpdate} update
 * @property {Card[]} marks
 * @property {Card[]} unshown The cards that could still be shown.
 * @property {Markup} results The way to the closing screen, once there is one.
 */
/** @typedef {Omit<TableProps, "update"> & Chosen} Props */

/** These are shown whenever they are open, for their moment passes. */
const PASSING = ["approve", "decline", "take_back", "end_night", "add_on", "enter", "next_table"];
/** The menu has these, until somebody proposes a split. */
const SPLITTING = ["split_icm", "split_chips", "play_on"];

/**
 * @param {Props} props
 * @param {Offer} discard
 * @param {unknown} meaning
 */
function drawing({ visit, stack, update, marks }, discard, meaning) {
  const label = marks.length ? `Discard ${marks.length}` : "Keep them all";
  const press = discard.makes ? () => visit.take(discard, { cards: marks }) : undefined;
  const odds = () => stack.open("guide", `odds:${marks.join(" ")}`);
  return html`<div class="row">
    ${update.advice && button("Odds", odds, { key: "odds", look: "narrow", safe: true })}
    ${button(label, press, { key: "discard", look: "gold", meaning })}
  </div>`;
}

/** @param {Props} props */
function choices(props) {
  const { visit, talk, update, marks, unshown } = props;
  const { scene, phase, seat } = update;
  const [discard, show, resting] = ["discard", "show", "sit_out"].map((id) => visit.offer(id));
  // Which cards are marked is the player's own choice, and no change of meaning.
  const meaning = [update.round, scene.picture.controls?.moment];
  if (discard) return drawing(props, discard, meaning);
  const games = scene.offers.filter(({ makes }) => makes?.do === "choose");
  if (games.length) {
    return html`<div class="games">${games.map((each) => offered(visit, each))}</div>`;
  }
  const betting = visit.offer("fold") || scene.picture.controls?.early.length;
  if (betting && phase === "playing") return h(Betting, { visit, talk, update });

  const open = (/** @type {string} */ id, look = "") =>
    visit.offer(id)?.makes && offered(visit, visit.offer(id), look);
  const showing = unshown.length
    ? () => visit.take(show, { cards: marks.length ? marks : unshown })
    : undefined;
  const next = visit.offer("rebuy")?.makes ? "" : "gold";
  const goingOn =
    resting?.makes?.out === false
      ? open("sit_out", "gold")
      : seat !== null && phase === "between" && offered(visit, visit.offer("ready"), next);
  return html`<div class="row">
    ${show && button(marks.length ? `Show ${marks.length}` : show.label, showing, { key: "show", meaning })}
    ${open("rebuy", "gold")} ${update.tournament?.state === "break" && open("resume")} ${goingOn}
  </div>`;
}

/** @param {Props} props */
export function Moves(props) {
  const { visit, talk, update, results } = props;
  const { bystander } = update.scene.picture;
  const passing = [...PASSING, ...(visit.offer("play_on") ? SPLITTING : [])].flatMap(
    (id) => visit.offer(id) ?? [],
  );
  const putAway = { look: "plain tool", spoken: "Put the hint away", safe: true };
  const hint = html`<div class="hint" role="status">
    <p>${talk.hint?.text}</p>
    ${button(icon("close"), () => talk.showHint(null), putAway)}
  </div>`;
  return html`<footer class="prose">
    ${talk.hint && hint}${bystander && html`<p class="muted bystander">${bystander}</p>`}
    ${passing.length > 0 && html`<div class="row slim">${passing.map((each) => offered(visit, each))}</div>`}
    ${results ? html`<div class="row">${results}</div>` : choices(props)}
  </footer>`;
}
