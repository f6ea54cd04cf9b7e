// Poker Patience: the grid, what its lines are worth, and the card to place.

import { Ticking, card, classes, minutes, offered } from "./parts.js";
import { h, html, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, update: PatienceUpdate }} props */
export function Patience({ visit, update }) {
  const { view, scene, phase, seat } = update;
  const { picture } = scene;
  const [first, pick] = useState(/** @type {Cell | null} */ (null));
  const [place, swap, finish] = ["place", "swap", "finish"].map((id) => visit.offer(id));
  const picked = swap?.makes ? String(first) : "";

  const press = (/** @type {Cell} */ [row, column]) => {
    if (visit.unsettled) return;
    if (place?.makes) return visit.take(place, { row, column });
    if (first && picked !== `${row},${column}`) visit.take(swap, { a: first, b: [row, column] });
    pick(first || !swap?.makes ? null : [row, column]);
  };
  const cell = (/** @type {Cell} */ at) => {
    const code = view.grid[at[0]][at[1]];
    const open = picture.open.some((each) => `${each}` === `${at}`);
    return html`<button
      class=${classes({ plain: true, open })}
      aria-label=${picture.cells[at[0]][at[1]]}
      aria-pressed=${swap?.makes ? picked === `${at}` : undefined}
      aria-disabled=${visit.unsettled || undefined}
      onClick=${() => press(at)}
    >
      ${code ? card({ card: code }) : html`<span class="card slot" />`}
    </button>`;
  };
  const worth = (/** @type {[string, number] | undefined} */ line) =>
    html`<span class="worth">${line?.[1] ? html`<b>${line[1]}</b>${line[0]}` : ""}</span>`;
  const columns = view.grid[0].map((_, n) => n);
  const timed = view.deadline_ms > 0 && view.time_ms === null;
  return html`<div class="play">
    <div class="square" style=${{ "--columns": columns.length }}>
      ${view.grid.map((_, row) => [...columns.map((n) => cell([row, n])), worth(picture.rows[row])])}
      ${columns.map((n) => worth(picture.columns[n]))}
    </div>
    <div class="near">
      <div class="tally">
        ${view.card && card({ card: view.card })}
        <p><small>Score</small><b>${view.score}</b></p>
        ${timed && html`<p><small>Time</small><b>${h(Ticking, { text: () => minutes(view.deadline_ms - visit.clockMs) })}</b></p>`}
      </div>
      <p class="status">${picture.status}</p>
      <p class="muted rivals">${picture.rivals.join(" ")}</p>
      ${
        (phase !== "playing" || finish?.makes) &&
        html`<footer>
          <div class="row">
            ${finish?.makes && offered(visit, finish, "gold")}
            ${seat !== null && phase !== "playing" && offered(visit, visit.offer("ready"), "gold")}
          </div>
        </footer>`
      }
    </div>
  </div>`;
}
