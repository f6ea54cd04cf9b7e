// Nobody can scroll a TV. This shows as much of a long list as fits, and turns the pages itself.

import { useBox } from "../measure.js";
import { html, useEffect, useLayoutEffect, useState } from "../vendor/preact.js";

const PAGE_MS = 8_000;

/**
 * Hides the parts that are not on the page which begins at `first`. Returns how many are on it.
 * @param {HTMLElement} frame
 * @param {HTMLElement[]} parts
 * @param {number} first
 */
function showFrom(frame, parts, first) {
  const content = /** @type {HTMLElement} */ (frame.firstElementChild);
  for (const part of parts) part.hidden = true;
  let count = 0;
  for (const part of parts.slice(first)) {
    part.hidden = false;
    if (count > 0 && content.offsetHeight > frame.clientHeight) {
      part.hidden = true;
      // A heading goes with what follows it.
      if (count > 1 && parts[first + count - 1].matches("h3")) parts[first + --count].hidden = true;
      break;
    }
    count++;
  }
  return count;
}

/** @param {{ parts: string, children?: Markup }} props `parts` selects what is never cut in two. */
export function Paged({ parts: selector, children }) {
  const { ref } = useBox();
  const [first, turn] = useState(0);
  const [page, keep] = useState({ count: 0, total: 0 });
  useLayoutEffect(() => {
    const frame = /** @type {HTMLElement} */ (ref.current);
    const parts = /** @type {HTMLElement[]} */ ([...frame.querySelectorAll(selector)]);
    if (first > 0 && first >= parts.length) return turn(0);
    const [count, total] = [showFrom(frame, parts, first), parts.length];
    if (count !== page.count || total !== page.total) keep({ count, total });
  });
  const { count, total } = page;
  useEffect(() => {
    if (count >= total) return;
    const timer = setTimeout(() => turn(first + count), PAGE_MS);
    return () => clearTimeout(timer);
  }, [first, count, total]);
  return html`<div class="paged">
    <div ref=${ref} class="frame"><div>${children}</div></div>
    <small>${count < total && (first + count < total ? "More follows…" : "The last page")}</small>
  </div>`;
}
