// Heaps: rows of matches, of which some are marked and then taken.

import { button, classes, face, offered } from "./parts.js";
import { html, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, update: HeapsUpdate }} props */
export function Heaps({ visit, update }) {
  const { view, scene, phase, seat } = update;
  const [mark, setMark] = useState({ heaps: "", heap: 0, count: 0 });
  const count = mark.heaps === `${update.round} ${view.heaps}` ? mark.count : 0;
  const offerOf = (/** @type {number} */ heap) => visit.offer(`heap_${heap + 1}`);

  const row = (/** @type {number} */ size, /** @type {number} */ heap) => {
    const match = (/** @type {number} */ n) =>
      html`<button
        class=${classes({ plain: true, match: true, marked: heap === mark.heap && size - n <= count })}
        aria-label="Mark ${size - n} of heap ${heap + 1}"
        disabled=${!offerOf(heap)?.makes}
        onClick=${() => setMark({ heaps: `${update.round} ${view.heaps}`, heap, count: size - n })}
      />`;
    return html`<div class="heap tile" role="group" aria-label=${offerOf(heap)?.spoken}>
      <b>${size}</b>${Array.from({ length: size }, (_, n) => match(n))}
    </div>`;
  };
  const players = scene.players.map(
    (player, n) =>
      player &&
      html`<p class=${classes({ who: true, acting: view.turn === n })}>
        ${face(player)}<b>${player.name}</b><strong>${view.wins[n]}</strong>
      </p>`,
  );
  const take = count ? () => visit.take(offerOf(mark.heap), { count }) : undefined;
  return html`<div class="play">
    <div class="matches">${view.heaps.map(row)}</div>
    <div class="near">
      <div class="row">${players}</div>
      <p class=${classes({ status: true, urgent: update.legal.length })}>${scene.picture.status}</p>
      ${
        seat !== null &&
        html`<footer>
          <div class="row">
            ${
              phase === "playing"
                ? button(count ? `Take ${count}` : "Take", take, {
                    look: "gold",
                    held: visit.unsettled,
                  })
                : offered(visit, visit.offer("ready"), "gold")
            }
          </div>
        </footer>`
      }
    </div>
  </div>`;
}
