// Small things that every screen is made of.

import { html, useEffect, useState } from "./vendor/preact.js";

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

/**
 * @param {number} value A whole number of chips or cents.
 * @param {Notation} notation
 */
export function written(value, { sign, decimals }) {
  // The first call of toLocaleString would cost a phone more than drawing the whole table does.
  const [whole, ...cents] = (Math.abs(value) / 10 ** decimals).toFixed(decimals).split(".");
  const digits = [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...cents].join(".");
  return `${value < 0 ? "−" : ""}${sign}${digits}`;
}

/** @param {number} ms */
export function minutes(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string[]} lines They make one, with a dot between its clauses. */
export const clauses = (...lines) =>
  lines
    .filter(Boolean)
    .flatMap((line) => line.split("·"))
    .map((part) => html`<span class="clause">${part.trim()}</span>`);

/** @param {string} name */
export const icon = (name) =>
  html`<svg class="icon" aria-hidden="true"><use href="/icons.svg#${name}" /></svg>`;

/** @param {Omit<Person, "name">} person */
export const face = (person) =>
  html`<svg class="face" aria-hidden="true">
    <use href="/faces.svg#ground${person.ground}" />
    <use href="/faces.svg#${person.face}" />
    ${person.computer && html`<use href="/icons.svg#computer" />`}
  </svg>`;

/** @param {Card} code */
export const cardName = ([rank, suit]) => `${NAMES[rank] ?? rank} of ${NAMES[suit]}`;

/** @param {Card} code The figure stands both ways up, as on a real card. */
const court = (code) =>
  html`<svg class="court" viewBox="-42 -64 84 128" aria-hidden="true">
    <use href="/courts.svg#${code}" />
    <use href="/courts.svg#${code}" transform="rotate(180)" />
  </svg>`;

/**
 * @param {CardPicture} picture A card of null lies face down.
 * @param {{ courts?: boolean }} [size] A card that is too small for a court figure has its suit.
 */
export function card({ card: code, lit, faded, hidden, order }, { courts = true } = {}) {
  if (!code) return html`<span class="card back" aria-hidden="true" />`;
  const [rank, suit] = code;
  const turning = order !== undefined;
  const looks = { lit, faded: faded && !lit, private: hidden, turning };
  return html`<span
    key=${code}
    class="card ${suit} ${classes(looks)}"
    style=${turning ? { "--order": order } : undefined}
    role="img"
    aria-label=${cardName(code)}
  >
    <b class=${classes({ ten: rank === "T" })}>${rank === "T" ? "10" : rank}</b>
    ${icon(suit)}${courts && "JQK".includes(rank) ? court(code) : icon(suit)}
  </span>`;
}

/**
 * @param {CardPicture[]} cards They overlap as far as they must.
 * @param {{ courts?: boolean }} [size]
 */
export const fan = (cards, { courts = false } = {}) =>
  html`<span class="fan">
    ${cards.map(
      (each, n) =>
        html`<span class=${each.card ? "up" : "down"} style=${{ "--place": n }}>
          ${card(each, { courts })}
        </span>`,
    )}
  </span>`;

/** @param {Sheets.QrCode} code */
export function qr({ rows, spoken }) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  return html`<svg class="qr" role="img" aria-label=${spoken} viewBox="-4 -4 ${side} ${side}">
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

/**
 * Whether a condition has held for so long.
 * @param {boolean} condition
 * @param {number} ms
 */
export function useAfter(condition, ms) {
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    setWaited(false);
    const timer = condition && ms > 0 ? setTimeout(() => setWaited(true), ms) : 0;
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && (waited || ms === 0);
}

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;
