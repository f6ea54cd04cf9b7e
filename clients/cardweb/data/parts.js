// Small things that every screen is made of.

import { h, html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

/** @type {Record<string, string>} */
const NAMES = {
  A: "ace", K: "king", Q: "queen", J: "jack", T: "10",
  s: "spades", h: "hearts", d: "diamonds", c: "clubs",
}; // prettier-ignore

/** @param {Record<string, unknown>} names Those that are true become classes. */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {number} sum */
export const money = (sum) => `${sum < 0 ? "−" : ""}$${Math.abs(sum).toLocaleString("en")}`;

/** @param {number} ms */
export function minutes(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} line It is broken, if it must be, only where it has a dot. */
export const clauses = (line) =>
  line.split(/ +· +/).map((part) => html`<span class="clause">${part}</span>`);

/** @param {string} name */
export const icon = (name) =>
  html`<svg class="icon" aria-hidden="true"><use href="/icons.svg#${name}" /></svg>`;

/** @param {Omit<Person, "name">} person */
export const face = (person) =>
  html`<svg class="face" aria-hidden="true">
    <use href="/faces.svg#ground${person.ground}" />
    <use href="/faces.svg#${person.face}" />
  </svg>`;

/** @param {Card} code */
export const cardName = ([rank, suit]) => `${NAMES[rank] ?? rank} of ${NAMES[suit]}`;

/** @param {CardPicture} picture A card of null lies face down. */
export function card({ card: code, lit, faded, hidden }) {
  if (!code) return html`<span class="card back" aria-hidden="true" />`;
  const [rank, suit] = code;
  const look = classes({ card: true, [suit]: true, lit, faded: faded && !lit, private: hidden });
  return html`<span key=${code} class=${look} role="img" aria-label=${cardName(code)}>
    <b class=${classes({ ten: rank === "T" })}>${rank === "T" ? "10" : rank}</b>
    ${icon(suit)}${icon(suit)}
  </span>`;
}

/** @param {CardPicture[]} cards They overlap as far as they must. */
export const fan = (cards) =>
  html`<span class="fan">
    ${cards.map((each) => html`<span class=${each.card ? "up" : "down"}>${card(each)}</span>`)}
  </span>`;

/** @param {string[]} rows */
export function qr(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  return html`<svg class="qr" role="img" aria-label="QR code" viewBox="-4 -4 ${side} ${side}">
    <path d=${dark.join("")} />
  </svg>`;
}

/** @param {{ text: () => Markup }} props Text that follows a clock. */
export function Ticking({ text }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), 200);
    return () => clearInterval(timer);
  }, []);
  return text();
}

/** @param {{ label: Markup, doubt?: string, look?: string, held?: boolean, spoken?: string, press?: () => void }} props */
function Button({ label, doubt, look = "", held, spoken, press }) {
  const [asking, ask] = useState(false);
  useEffect(() => {
    const timer = asking ? setTimeout(() => ask(false), 4_000) : 0;
    return () => clearTimeout(timer);
  }, [asking]);
  const click = () => {
    if (held) return;
    ask(Boolean(doubt) && !asking);
    if (!doubt || asking) press?.();
  };
  return html`<button
    type="button"
    class=${asking && doubt ? "doubting" : look}
    disabled=${!press}
    aria-label=${spoken}
    aria-disabled=${held || undefined}
    onClick=${click}
  >
    ${(asking && doubt) || label}
  </button>`;
}

/**
 * @param {Markup} label
 * @param {(() => void) | undefined} press
 * @param {{ doubt?: string, look?: string, held?: boolean, spoken?: string, key?: string }} [more]
 *   With a `doubt`, only a second press counts. One that is `held` looks the same, and waits.
 */
export const button = (label, press, more) => h(Button, { label, press, ...more });

/**
 * @param {Visit} visit
 * @param {Offer | undefined} offer
 * @param {string} [look]
 */
export function offered(visit, offer, look) {
  if (!offer) return null;
  const press = offer.makes && visit.connected ? () => visit.take(offer) : undefined;
  const held = visit.unsettled && !offer.safe;
  return button(offer.label, press, { key: offer.id, doubt: offer.doubt, look, held });
}

/** @param {{ title: string, close: () => void, children?: Markup }} props */
export function Panel({ title, close, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const outside = (/** @type {Event} */ event) => event.target === dialog.current && close();
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${close} onClick=${outside}>
    <header>
      <h2>${title}</h2>
      <button class="plain" aria-label="Close" onClick=${close}>${icon("close")}</button>
    </header>
    <div class="body">${children}</div>
  </dialog>`;
}

/**
 * Asks the room, and again whenever the question or the `moment` changes or the link comes back.
 * @template Answer
 * @param {Visit} visit
 * @param {Wire} request
 * @param {(answer: Answer) => Markup} show
 * @param {unknown} [moment]
 */
export function useAnswer(visit, request, show, moment) {
  const [answer, keep] = useState(/** @type {Notice | null} */ (null));
  useEffect(() => {
    visit.ask(request).then((got) => got && keep(got));
  }, [JSON.stringify(request), visit.connected, moment]);
  if (!answer) return html`<p class="muted">Asking the room…</p>`;
  if (answer.type === "error") return html`<p class="warning" role="alert">${answer.message}</p>`;
  return show(/** @type {Answer} */ (answer));
}

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @param {() => void} then */
export const submit = (then) => (/** @type {Event} */ event) => {
  event.preventDefault();
  then();
};
