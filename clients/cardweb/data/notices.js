// Passing notices, and the state of the link. They take room of their own and cover nothing.
//
// Each screen has one place for them: in an open panel, or in a table's top bar, or at the foot.

import { html } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @param {Visit} visit
 * @param {Talk} talk
 */
function troubleWithLink(visit, talk) {
  if (visit.unanswered) return html`<p key="slow" class="lost">The room has not answered yet…</p>`;
  if (!visit.lost) return null;
  // The page cannot tell whether it is the phone or the room that has gone, and so blames neither.
  const kept = (visit.update?.seat ?? null) !== null && " Your game is kept.";
  const taps = talk.tapsWhileLost;
  return html`<p key=${taps} class=${taps ? "lost nudged" : "lost late"}>
    The room cannot be reached${taps > 0 && ", so nothing is sent"}.${kept} Reconnecting…
  </p>`;
}

/**
 * @param {Visit} visit
 * @param {Talk} talk
 * @param {boolean} here Whether this is the place for them just now.
 */
export function notices(visit, talk, here = true) {
  const { notice } = talk;
  const shown =
    troubleWithLink(visit, talk) ?? (notice && html`<p key=${notice.key}>${notice.text}</p>`);
  return html`<div class="toasts" role="status">${here && shown}</div>`;
}
