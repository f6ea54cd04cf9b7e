// The page's one button. Everything that can be pressed is made here, but for Speed's stacks.
//
// It takes a press only if the guard allows that, and asks for a second one where there is a doubt.

import { guard } from "./guard.js";
import { h, html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

/** How long a button waits for its second press. */
const DOUBT_MS = 4_000;

/**
 * @typedef {object} Traits
 * @property {string} [key]
 * @property {string} [id] For a label that presses it.
 * @property {string} [look] Its classes.
 * @property {string} [spoken] Its name for a screen reader, where the label will not do.
 * @property {boolean} [chosen] For one that stays down: whether it is.
 * @property {string} [doubt] What it says at the first press, where only a second counts.
 * @property {boolean} [safe] A press costs nothing, so it is never held up.
 * @property {unknown} [meaning] What a press would do. Unless this is given, its words say that.
 * @property {boolean} [submits] Enter in a field of its form presses it.
 */

/** @param {Traits & { label: Markup, press?: () => void }} props */
function Button({ id, label, press, look, spoken, chosen, doubt, safe, meaning, submits }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  // After a first press, what that was meant for, and the height that the button must keep.
  const [asked, ask] = useState(/** @type {{ about: string, height: number } | null} */ (null));
  const about = JSON.stringify([meaning, doubt]);
  const asking = asked?.about === about && press !== undefined;
  useEffect(() => {
    const timer = asked ? setTimeout(() => ask(null), DOUBT_MS) : 0;
    return () => clearTimeout(timer);
  }, [asked]);
  useLayoutEffect(() => {
    const own = /** @type {HTMLElement} */ (element.current);
    const words = meaning === undefined ? (spoken ?? own.textContent) : "";
    if (safe && !doubt) guard.forget(own);
    else guard.watch(own, `${words} ${about} ${asking}`);
  });
  useLayoutEffect(() => {
    const own = /** @type {HTMLElement} */ (element.current);
    return () => guard.forget(own);
  }, []);

  const click = (/** @type {MouseEvent} */ event) => {
    event.preventDefault(); // A form is never sent by the browser.
    if (guard.isHasty(event)) return;
    if (doubt && !asking) return ask({ about, height: element.current?.offsetHeight ?? 0 });
    ask(null);
    press?.();
  };
  // eslint-disable-next-line no-restricted-syntax -- This is that button.
  return html`<button
    ref=${element}
    id=${id}
    type=${submits ? "submit" : "button"}
    class=${asking ? "doubting" : look}
    style=${asking ? { minHeight: `${asked.height}px` } : undefined}
    disabled=${!press}
    aria-label=${asking ? undefined : spoken}
    aria-pressed=${chosen}
    onClick=${click}
  >
    ${asking ? doubt : label}
  </button>`;
}

/**
 * @param {Markup} label
 * @param {(() => void) | undefined} press Without it, the button is disabled.
 * @param {Traits} [traits]
 */
export const button = (label, press, traits) => h(Button, { label, press, ...traits });

/**
 * What any button for an offer has.
 * @param {Offer} offer
 * @param {unknown} [occasion] The same offer means something new whenever this changes.
 * @returns {Traits}
 */
export const traitsOf = ({ id, label, makes, doubt, safe }, occasion) => ({
  key: id,
  doubt,
  safe,
  meaning: [label, makes, occasion],
});

/**
 * A button for one of the table's offers.
 * @param {Visit} visit
 * @param {Offer | undefined} offer
 * @param {string} [look]
 * @param {unknown} [occasion] By default, the offer means something new in each round.
 */
export function offered(visit, offer, look, occasion = visit.update?.round) {
  if (!offer) return null;
  const press = offer.makes && visit.connected ? () => visit.take(offer) : undefined;
  // The two presses of a rebuy mean the same, even if a hand is dealt between them.
  return button(offer.label, press, { ...traitsOf(offer, offer.doubt ? null : occasion), look });
}
