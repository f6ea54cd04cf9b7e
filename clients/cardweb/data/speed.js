// Speed: two rows of stacks, and the two piles between them.

import { offered } from "./button.js";
import { Ticking, card, cardName, classes, face } from "./parts.js";
import { Pending } from "./pending.js";
import { play } from "./sound.js";
import { kept } from "./kept.js";
import { h, html, useMemo, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, talk: Talk, update: SpeedUpdate }} props */
export function Speed({ visit, talk, update }) {
  const { view, scene, seat, phase } = update;
  const live = phase === "playing" && seat !== null && visit.connected;
  const [pending] = useState(() => new Pending(update));
  const [, redraw] = useState(0);
  const changed = () => redraw(performance.now());
  useMemo(() => pending.see(update, live, performance.now()), [update, live]);

  const press = async (/** @type {number} */ stack) => {
    const timed = live && pending.press(stack, performance.now());
    changed();
    if (!timed) return void setTimeout(changed, scene.picture.fumble_ms + 5);
    const answering = visit.ask({ type: "act", ...timed });
    if (kept.sound && pending.moves.includes(timed.action)) play("flip");
    const answer = await answering;
    if (answer?.type === "error") talk.toast(answer.message);
    pending.withdraw(timed.action);
    changed();
  };
  const stack = (/** @type {SpeedSide} */ { tops, sizes }, /** @type {number} */ n) =>
    html`${sizes[n] ? card({ card: tops[n] }) : html`<span class="card slot" />`}
      <small aria-hidden="true">${sizes[n] ? `${sizes[n]} left` : ""}</small>`;
  // A finger counts as it lands. A key or a screen reader gives only a click, with no `detail`.
  const own = pending.sight.tops.map(
    (top, n) =>
      // eslint-disable-next-line no-restricted-syntax -- A play in a race is never held up.
      html`<button
        class="plain"
        aria-label=${top ? cardName(top) : "Gap"}
        onPointerDown=${() => press(n)}
        onClick=${(/** @type {PointerEvent} */ event) => event.detail || event.pointerType || press(n)}
      >
        ${stack(pending.sight, n)}
      </button>`,
  );
  const who = (/** @type {number} */ n) => {
    const player = scene.players[n];
    const left = view.seats[n].sizes.reduce((a, b) => a + b);
    return (
      player &&
      html`<p class="who">
        ${face(player)}<b>${player.name}</b><span>${left} left</span
        ><strong>${"★".repeat(view.seats[n].wins)}</strong>
      </p>`
    );
  };
  const [near, far] = seat === 1 ? [1, 0] : [0, 1];
  const flying = pending.moves.map((move) => move.card);
  const piles = pending.sight.piles.map(
    (top) =>
      html`<span class=${classes({ pending: top && flying.includes(top) })}>
        ${top ? card({ card: top }) : html`<span class="card slot" />`}
      </span>`,
  );
  const count = () => Math.max(1, Math.ceil(((view.due_ms ?? 0) - visit.clockMs) / 1000));
  const fumbling = performance.now() < pending.fumblingUntil;
  const { countdown, verdict } = scene.picture;
  const note = fumbling ? "That does not fit" : phase === "playing" && scene.how_to_play;
  return html`<div class="play">
    <div class="rival">
      ${who(far)}
      <div class="stacks">
        ${view.seats[far].tops.map((_, n) => html`<span>${stack(view.seats[far], n)}</span>`)}
      </div>
    </div>
    <div class="piles" role="group" aria-label="Piles">
      <div class="baize" />
      ${piles}
    </div>
    <div class="says prose">
      <p class=${classes({ status: true, urgent: verdict || countdown })}>
        ${verdict || (countdown ? html`${countdown} <b>${h(Ticking, { text: count })}</b>` : note)}
      </p>
      ${seat !== null && ["between", "over"].includes(phase) && html`<div class="row">${offered(visit, visit.offer("ready"), "gold")}</div>`}
    </div>
    <div class="mine">
      <div class=${classes({ stacks: true, fumbling })} role="group" aria-label="Your stacks">
        ${own}
      </div>
      ${who(near)}
    </div>
  </div>`;
}
