// What the tables of all games share: the bar at the top, the waiting room, the pause, the
// closing screen, and a watcher's ways on.

import { BoardGame, isToMove } from "./board.js";
import { button, offered } from "./button.js";
import { Chat } from "./chat.js";
import { fitted } from "./measure.js";
import { notices } from "./notices.js";
import { Panel, drawPages } from "./panel.js";
import { Ticking, classes, face, icon, minutes } from "./parts.js";
import { Poker } from "./poker/poker.js";
import { Report } from "./report.js";
import { Speed } from "./speed.js";
import { h, html, useEffect, useState } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{ visit: Visit, talk: Talk, stack: SheetStack, update: Update }} Props */

/** @type {Record<string, (props: any) => Markup>} Every other game is played on the board. */
const OWN_SKINS = { poker: Poker, speed: Speed };
/** How long the last hand lies on the table before the results cover it. */
const LAST_LOOK_MS = 6_000;
/** More of a tournament's free places than this are drawn as one, with their number. */
const FEW_FREE_PLACES = 3;

/** @param {Update} update Whether the others wait for this player, in a game that has turns. */
export const isTurn = (update) =>
  update.legal.length > 0 && (update.game === "poker" || isToMove(update));

/**
 * The scene's headline, with a tournament's clock kept running.
 * @param {Visit} visit
 * @param {Update} update
 */
export function headline(visit, { scene }) {
  const { start, due_ms: due, end, prices } = scene.headline;
  if (!start) return scene.title;
  const text = () =>
    [start, due !== null && minutes(due - visit.clockMs), end].filter(Boolean).join(" · ");
  return html`<span>${due === null ? text() : h(Ticking, { text })}</span>
    <small>${prices}</small>`;
}

/** @param {string} label */
const freePlace = (label) =>
  html`<li class="empty"><span class="face" /><small>${label}</small></li>`;

/**
 * A tournament draws its seats later, so its people stand together, and then its free places.
 * @param {Update} update
 */
function places({ scene: { players, free_places: free }, tournament }) {
  const draw = (/** @type {(typeof players)[number]} */ player) =>
    player
      ? html`<li key=${player.name} class=${classes({ ready: player.ready })}>
          ${face(player)}<b>${fitted(player.name)}</b><small>${player.state}</small>
        </li>`
      : freePlace("Free");
  if (!tournament) return players.map(draw);
  const people = players.filter(Boolean).map(draw);
  if (free > FEW_FREE_PLACES) return [...people, freePlace(`${free} free`)];
  return [...people, ...Array.from({ length: free }, () => draw(null))];
}

/** @param {Update} update */
function waiting(update) {
  const { scene } = update;
  const seats = places(update);
  const terms = (scene.rules ?? "").split(" · ").filter(Boolean);
  const forMoney = terms[0]?.startsWith("Buy-in");
  return html`<section
    class=${classes({ waiting: true, scrolls: true, prose: true, crowded: seats.length > 6, drawn: update.tournament })}
  >
    ${forMoney && html`<h2>${terms.shift()}</h2>`}
    <p class="how">${scene.how_to_play}</p>
    <p class="terms muted">${terms.map((term) => html`<span>${term}</span> `)}</p>
    <ul>
      ${seats}
    </ul>
    <p class="awaited">${scene.awaited}</p>
  </section>`;
}

/**
 * @param {SheetStack} stack
 * @param {Sheets.Report} report
 */
const scrollingClosing = (stack, report) =>
  html`<div class="scrolls closing prose">
    <hgroup>
      ${report.face && face(report.face)}
      <h2>${report.title}</h2>
      <p class="muted">${report.subtitle}</p>
    </hgroup>
    ${h(Report, { stack, sheet: null, report: { ...report, offers: [] } })}${drawPages(stack, null, report)}
  </div>`;

/**
 * Why the game has stopped. What can be done about it opens once any countdown is over.
 * @param {Visit} visit
 * @param {NonNullable<Update["halt"]>} halt
 */
function paused(visit, { reason, message }) {
  const seconds = Math.ceil(visit.waitMs / 1000);
  const own = { unfinished: ["finish"], asked: ["split_icm", "split_chips"] }[reason] ?? [];
  const ways = [...own, "resume", "hand_over", "claim"].map((id) => {
    const offer = visit.offer(id);
    return offer?.makes && offered(visit, seconds ? { ...offer, makes: null } : offer);
  });
  const countdown = reason === "silent" ? `They have ${seconds} s to come back.` : seconds;
  return html`<div class="halt">
    <div class="tile stack">
      <p role="alert">${message}</p>
      ${seconds > 0 && html`<p class="muted">${countdown}</p>`} ${ways}
    </div>
  </div>`;
}

/**
 * All that lies under the top bar.
 * @param {Props & { closing: (report: Sheets.Report) => Markup }} props
 */
export function Play({ visit, talk, stack, update, closing }) {
  const { scene, phase, halt, seat } = update;
  const [looking, look] = useState(phase !== "over");
  useEffect(() => {
    if (phase !== "over") return look(true);
    if (!looking) return;
    const timer = setTimeout(() => look(false), update.ledger?.split ? 0 : LAST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [phase, looking]);
  const offers = (/** @type {string[]} */ ...ids) =>
    ids.map((id) => visit.offer(id)?.makes && offered(visit, visit.offer(id)));
  const opener = (/** @type {string} */ label, /** @type {string} */ sheet) =>
    button(label, () => stack.open(sheet), { key: sheet, safe: true });
  const going = visit.offer("ready");
  const ready = (seat !== null || going?.makes) && offered(visit, going, "gold");

  if (phase === "waiting") {
    const footer = html`<footer>
      <div class="row">
        ${opener("Invite", "invitation")}${scene.host && opener("Settings", "settings")}
      </div>
      <div class="row">${offers("fill", "start")}${ready}</div>
    </footer>`;
    return html`${waiting(update)}${!visit.tv && footer}`;
  }
  const rematch = scene.awaited && html`<p class="rematch">${scene.awaited}</p>`;
  if (scene.sheet && !looking) {
    const footer = html`<footer key="closing">
      ${rematch}
      <div class="row slim">
        ${scene.sheet.offers.map((offer) => stack.button(null, offer))}
        ${seat !== null && offers("to_lobby")}${scene.host && opener("Another game", "next_game")}
      </div>
      <div class="row">${offers("start")}${ready}</div>
    </footer>`;
    return html`${closing(scene.sheet)}${!visit.tv && footer}`;
  }
  const results = scene.sheet && button("See the results", () => look(false), { look: "gold" });
  // The notice of a pause covers the game, so the game's own buttons are disabled meanwhile.
  return html`${rematch}
    <div class="stage">
      <fieldset disabled=${halt !== null}>
        ${h(OWN_SKINS[update.game] ?? BoardGame, { key: update.table, visit, talk, stack, update, results })}
      </fieldset>
      ${halt && h(Ticking, { text: () => paused(visit, halt) })}
    </div>`;
}

/** @param {Props} props */
export function Table(props) {
  const { visit, talk, stack, update } = props;
  const close = () => talk.showChat(false);
  const watching = update.seat === null;
  const claims = update.scene.offers.filter(({ id }) => id.startsWith("give_back:"));
  const whoAsks = button("Who asks?", () => stack.open("people"), { safe: true });
  const turn = isTurn(update);
  const unread = talk.unread > 0 && html`<i class="unread">${talk.unread}</i>`;
  const iconic = { look: "plain", safe: true };
  const wayOut = visit.offer("just_watch") ? "just_watch" : "to_lobby";
  const waysOn = [wayOut, "sit_down"].map((id) => offered(visit, visit.offer(id), "", null));
  const look = classes({ table: true, [update.game]: true, "your-turn": turn });
  const learn = () =>
    update.game === "poker" ? stack.open("guide") : stack.open("help", update.game);
  const helper = stack.aside
    ? button(icon("bookmark"), () => stack.takeUpAgain(), {
        look: "plain bookmark",
        safe: true,
        spoken: "Back to what you were reading",
      })
    : button(icon("help"), learn, { ...iconic, spoken: "How to play" });
  // At a round table the hint is always in sight. Other games keep it in the menu.
  const advice = visit.offer("advice");
  const { round_table: isRound } = /** @type {Partial<Board>} */ (update.scene.picture ?? {});
  const askHint = advice?.makes ? () => visit.take(advice) : undefined;
  const hint =
    isRound &&
    update.advice &&
    !watching &&
    update.phase === "playing" &&
    button(icon("bulb"), askHint, { ...iconic, key: "hint", spoken: "Give me a hint" });
  const chatting = {
    visit,
    title: "Chat",
    close,
    turn: turn && close,
    notice: notices(visit, talk),
  };
  return html`<main class=${look} data-phase=${update.phase}>
    <header>
      ${notices(visit, talk, !stack.top && !talk.chatting)}
      <h1>${headline(visit, update)}</h1>
      ${watching && html`<nav class="ways-on">${waysOn}</nav>`} ${hint}${helper}
      ${button([icon("chat"), unread], () => talk.showChat(true), { ...iconic, spoken: "Chat" })}
      ${button(icon("menu"), () => stack.open("menu"), { ...iconic, spoken: "Menu" })}
    </header>
    ${claims.map((offer) => html`<div class="row claim">${offered(visit, offer, "gold")}${whoAsks}</div>`)}
    ${h(Play, { ...props, closing: (report) => scrollingClosing(stack, report) })}
    ${talk.chatting && h(Panel, chatting, h(Chat, { visit, talk, update, close }))}
  </main>`;
}
