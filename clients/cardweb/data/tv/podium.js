// How a tournament ended, on a TV: its first three places stand on steps, with the winner in the
// middle. Those who share a place each have a step of the same height.

import { fitted } from "../measure.js";
import { face } from "../parts.js";
import { html } from "../vendor/preact.js";

const LOWEST_PLACE = 3;
const MOST_STEPS = 5;

/** @param {Sheets.Row} row */
const placeOf = (row) => Number(row.cells[0].text);

/**
 * The rows that have a step. A place that too many share has none, so that they are treated alike.
 * @param {Sheets.Row[]} rows
 */
export function onPodium(rows) {
  const crowdedOut = rows.length > MOST_STEPS ? placeOf(rows[MOST_STEPS]) : Infinity;
  return rows.filter((row) => placeOf(row) <= LOWEST_PLACE && placeOf(row) < crowdedOut);
}

/** @param {Sheets.Row[]} rows From the first place down. */
export function drawPodium(rows) {
  const step = (/** @type {Sheets.Row} */ row, /** @type {number} */ n) => {
    const [, who, ...figures] = row.cells;
    const result = figures[figures.length - 1]?.text;
    const joint = rows.some((other) => other !== row && placeOf(other) === placeOf(row));
    // Each stands further out than the one before, on the left and the right by turns.
    const style = { order: n % 2 ? -n : n, "--from-last": rows.length - 1 - n };
    return html`<li class="place${placeOf(row)}" style=${style} aria-label=${row.spoken}>
      ${who.face && face(who.face)}
      <b>${fitted(who.face?.name ?? who.text)}</b>
      <div class="step">
        <strong>${joint && html`<small>joint </small>`}${placeOf(row)}</strong>
        ${result && result !== "–" && html`<span>${fitted(result)}</span>`}
      </div>
    </li>`;
  };
  return html`<ol class="podium" style=${{ "--steps": Math.max(3, rows.length) }}>
    ${rows.map(step)}
  </ol>`;
}
