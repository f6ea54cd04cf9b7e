// A poker player's screen: the table, their own cards, and what they may do.

import { Betting } from "./betting.js";
import { button, offered } from "./button.js";
import { Felt, badges, plate, seatLook } from "./felt.js";
import { kept } from "./kept.js";
import { Ticking, card, cardName, classes, clauses, fan } from "./parts.js";
import { h, html, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/** These are shown whenever they are open, for their moment passes. */
const PASSING = ["approve", "decline", "take_back", "end_night", "add_on", "enter", "next_table"];
/** The menu has these, until somebody proposes a split. */
const SPLITTING = ["split_icm", "split_chips", "play_on"];

/**
 * State that begins afresh whenever `occasion` changes.
 * @template T
 * @param {string} occasion
 * @param {T} first
 * @returns {[T, (value: T) => void]}
 */
function useStateFor(occasion, first) {
  const [state, set] = useState({ occasion, value: first });
  return [state.occasion === occasion ? state.value : first, (value) => set({ occasion, value })];
}

/**
 * @param {Visit} visit
 * @param {Talk} talk
 * @param {PokerUpdate} update
 * @param {Card[]} marks
 * @param {(open: boolean) => void} sized Is told when the choice of a sum opens or closes.
 */
function choices(visit, talk, update, marks, sized) {
  const { scene, phase, seat } = update;
  const [discard, show, resting] = ["discard", "show", "sit_out"].map((id) => visit.offer(id));
  // Which cards are marked is the player's own choice, and no change of meaning.
  const meaning = [update.round, scene.picture.controls?.moment];
  if (discard) {
    const label = marks.length ? `Discard ${marks.length}` : "Keep them all";
    const press = discard.makes ? () => visit.take(discard, { cards: marks }) : undefined;
    return html`<div class="row">
      ${button(label, press, { key: "discard", look: "gold", meaning })}
    </div>`;
  }
  const games = scene.offers.filter(({ makes }) => makes?.do === "choose");
  if (games.length)
    return html`<div class="games">${games.map((each) => offered(visit, each))}</div>`;
  const betting = visit.offer("fold") || scene.picture.controls?.early.length;
  if (betting && phase === "playing") return h(Betting, { visit, talk, update, sized });
  const cards = marks.length ? marks : scene.picture.controls?.markable;
  const open = (/** @type {string} */ id, look = "") =>
    visit.offer(id)?.makes && offered(visit, visit.offer(id), look);
  return html`<div class="row">
    ${show && button(marks.length ? `Show ${marks.length}` : show.label, () => visit.take(show, { cards }), { key: "show", meaning })}
    ${open("rebuy", "gold")} ${update.tournament?.state === "break" && open("resume")}
    ${
      resting?.makes?.out === false
        ? open("sit_out", "gold")
        : seat !== null &&
          phase === "between" &&
          offered(visit, visit.offer("ready"), visit.offer("rebuy")?.makes ? "" : "gold")
    }
  </div>`;
}

/** @param {{ visit: Visit, talk: Talk, update: PokerUpdate, results: Markup }} props */
export function Poker({ visit, talk, update, results }) {
  const { seat, round, due_ms: due, scene } = update;
  const { picture, players } = scene;
  const {
    owing = "",
    markable: choice = [],
    most_marks = 0,
    marking = "",
  } = picture.controls ?? {};
  const [looking, look] = useStateFor(`${round}`, false);
  const [marks, mark] = useStateFor(`${round} ${choice} ${marking}`, /** @type {Card[]} */ ([]));
  const [sizing, sized] = useState(false);
  const seconds = () => Math.max(0, Math.ceil(((due ?? 0) - visit.clockMs) / 1000));
  const left = () =>
    html`<i class=${classes({ clock: true, short: seconds() <= 10 })} aria-hidden="true"
      >${seconds()}</i
    >`;
  const clock = due !== null && update.phase === "playing" && h(Ticking, { text: left });

  const ownSeat = (/** @type {SeatPicture} */ own, /** @type {Person} */ player) => {
    const known = own.cards.some((each) => each.card);
    const shy = kept.cover && visit.accompanied && known && !own.tabled;
    const someUp = own.cards.some(({ hidden }) => hidden);
    const backs = own.cards.map((each) => (someUp && !each.hidden ? each : { card: null }));
    const markable = (/** @type {CardPicture} */ each) => {
      const code = each.card ?? "";
      const marked = marks.includes(code);
      const others = marks.filter((other) => other !== code);
      const flip = () => mark(marked ? others : [...others, code].slice(-most_marks));
      if (!choice.includes(code)) return html`<span class="up">${card(each)}</span>`;
      const spoken = cardName(code);
      const meaning = [code, marking];
      return button(card(each), flip, { look: "plain up", spoken, chosen: marked, meaning });
    };
    const covered = shy && !looking;
    const peek = html`${fan(covered ? backs : own.cards)}
      <span class=${covered ? "hint" : "unseen"}>${covered ? "Press to look" : "Hide"}</span>`;
    const cards =
      covered || (shy && !choice.length)
        ? button(peek, () => look(covered), { look: "plain peek", safe: true })
        : html`<span class="fan">${own.cards.map(markable)}</span>`;
    const said = seat !== null && talk.bubbles.get(seat);
    return html`<section class="own ${seatLook(own, said)}" aria-label="Your seat">
      <div class="hand">${cards}</div>
      <div class="about">
        ${plate(own, player, picture.notation, clock)}
        <div class="deeds">${badges(own, picture.notation)}<small>${own.doing}</small></div>
        <p class="holding">
          ${!covered && own.holding}
          ${shy && looking && choice.length > 0 && button("Hide", () => look(false), { look: "small", safe: true })}
        </p>
        ${said && html`<q>${said.text}</q>`}
      </div>
    </section>`;
  };

  const player = seat === null ? null : players[seat];
  const passing = [...PASSING, ...(visit.offer("play_on") ? SPLITTING : [])].flatMap(
    (id) => visit.offer(id) ?? [],
  );
  const choosing = scene.offers.some(({ makes }) => makes?.do === "choose");
  return html`<div class=${classes({ play: true, watching: !player, sizing, choosing })}>
    ${h(Felt, { picture, players, seat, ring: !player, bubbles: talk.bubbles, clock })}
    <div class="near">
      <p class=${classes({ status: true, urgent: picture.urgent })}>
        ${clauses(picture.status, owing)}
      </p>
      ${seat !== null && player && ownSeat(picture.seats[seat], player)}
      ${
        !visit.tv &&
        html`<footer>
          ${picture.bystander && html`<p class="muted">${picture.bystander}</p>`}
          ${passing.length > 0 && html`<div class="row slim">${passing.map((each) => offered(visit, each))}</div>`}
          ${results ? html`<div class="row">${results}</div>` : choices(visit, talk, update, marks, sized)}
        </footer>`
      }
    </div>
  </div>`;
}
