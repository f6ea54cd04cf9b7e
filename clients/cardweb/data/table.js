// What the tables of all games share: the bar at the top, the waiting room and the pause.

import { BoardGame, isToMove } from "./board.js";
import { panelNamed } from "./menu.js";
import { closing } from "./night.js";
import { Panel, Ticking, button, classes, face, icon, minutes, offered } from "./parts.js";
import { Poker } from "./poker.js";
import { Speed } from "./speed.js";
import { h, html, useEffect, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{ visit: Visit, talk: Talk, update: Update }} Props */

/** @type {Record<string, (props: any) => Markup>} Every other game is played on the board. */
const OWN_SKINS = { poker: Poker, speed: Speed };
/** How long the last hand lies on the table before the results cover it. */
const LAST_LOOK_MS = 6_000;
/** "Play again" takes the place of "See the results", and must not take a tap meant for that. */
const COVERING_MS = 700;

/** @param {Update} update Whether the others wait for this player, in a game that has turns. */
export const isTurn = (update) =>
  update.legal.length > 0 && (update.game === "poker" || isToMove(update));

/**
 * The scene's headline, with a tournament's clock kept running.
 * @param {Visit} visit
 * @param {Update} update
 */
export function headline(visit, { scene, tournament }) {
  const { prices = "" } = /** @type {Partial<PokerPicture>} */ (scene.picture ?? {});
  if (!scene.headline) return scene.title;
  const due = tournament?.due_ms;
  const first = prices ? scene.headline.replace(` · ${prices}`, "") : scene.headline;
  const text = () => first.replace(/\d+:\d\d/, minutes((due ?? 0) - visit.clockMs));
  return html`<span>${due ? h(Ticking, { text }) : first}</span> <small>${prices}</small>`;
}

/** @param {Update} update */
function waiting({ scene }) {
  const seats = scene.players.map((player) =>
    player
      ? html`<li class=${classes({ ready: player.ready })}>
          ${face(player)}<span><b>${player.name}</b><small>${player.state}</small></span>
        </li>`
      : html`<li class="empty"><span class="face" /><small>Free</small></li>`,
  );
  return html`<section
    class=${classes({ waiting: true, scrolls: true, crowded: seats.length > 6 })}
  >
    <p class="muted">${scene.rules}</p>
    <ul>
      ${seats}
    </ul>
    <p>${scene.awaited}</p>
  </section>`;
}

/** @param {Props & { open?: (panel: string) => void }} props The TV has no panels to open. */
export function Play({ visit, talk, update, open }) {
  const { scene, phase, halt } = update;
  const [looking, look] = useState(phase !== "over");
  const cover = () => {
    if (visit.update?.scene.sheet) visit.settle(COVERING_MS);
    look(false);
  };
  useEffect(() => {
    if (phase !== "over") return look(true);
    if (!looking) return;
    const timer = setTimeout(cover, LAST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [phase, looking]);
  const offers = (/** @type {string[]} */ ...ids) =>
    ids.map((id) => visit.offer(id)?.makes && offered(visit, visit.offer(id)));
  const ready = open && offered(visit, visit.offer("ready"), "gold");
  if (phase === "waiting") {
    return html`${waiting(update)}
    ${
      open &&
      html`<footer>
        <div class="row">
          ${button("Invite", () => open("invite"))}
          ${scene.host && button("Settings", () => open("settings"))}
        </div>
        <div class="row">${offers("fill", "start")}${ready}</div>
      </footer>`
    }`;
  }
  if (scene.sheet && !looking) {
    return html`<section class="scrolls results">${closing(scene.sheet, scene.own_name)}</section>
      ${open && html`<footer><div class="row">${offers("start")}${ready}</div></footer>`}`;
  }
  const results = scene.sheet && button("See the results", cover, { look: "gold" });
  return html`${h(OWN_SKINS[update.game] ?? BoardGame, { key: update.table, visit, talk, update, results })}
  ${
    halt &&
    html`<div class="halt">
      <div class="tile stack">
        <p role="alert">${halt.message}</p>
        ${offers("resume", "hand_over", "claim")}
      </div>
    </div>`
  }`;
}

/** @param {Props} props */
export function Table({ visit, talk, update }) {
  const [name, open] = useState("");
  const panel = panelNamed(name, { visit, talk, update, open });
  if (name === "chat") talk.unread = 0;
  const claims = update.scene.offers.filter(({ id }) => id.startsWith("give_back:"));
  const claiming = update.seat === null && update.claims.includes(visit.welcome?.name ?? "");
  const turn = isTurn(update);
  const look = classes({ table: true, [update.game]: true, "your-turn": turn });
  return html`<main class=${look} data-phase=${update.phase}>
    <header>
      <h1>${headline(visit, update)}</h1>
      <button class="plain" aria-label="Chat" onClick=${() => open("chat")}>
        ${icon("chat")}${talk.unread > 0 && html`<i class="unread">${talk.unread}</i>`}
      </button>
      <button class="plain" aria-label="Menu" onClick=${() => open("menu")}>${icon("menu")}</button>
    </header>
    ${claims.map((offer) => html`<div class="row claim">${offered(visit, offer, "gold")}</div>`)}
    ${claiming && html`<p class="claim">The host has been asked to give you your seat back.</p>`}
    ${h(Play, { visit, talk, update, open })}
    ${
      panel &&
      h(
        Panel,
        { title: panel.title, close: () => open("") },
        html`${turn && button("It is your turn", () => open(""), { look: "gold" })}
          <div key=${name} class="stack">${panel.body}</div>`,
      )
    }
  </main>`;
}
