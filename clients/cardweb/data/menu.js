// Draws any menu. An item that is closed keeps its place, as a disabled button.
//
// A group whose items have much to show is a list of wide tiles. Any other is a grid of buttons.

import { face, fan } from "./parts.js";
import { html } from "./vendor/preact.js";

/** @import { OpenSheet } from "./sheet.js" */
/** @import { SheetStack } from "./stack.js" */

/** @param {Sheets.Item[]} items */
const needsTiles = (items) =>
  items.every(({ detail }) => detail) ||
  items.some((item) => item.beside || item.face || item.cards.length);

/** @param {{ stack: SheetStack, sheet: OpenSheet, menu: Sheets.Menu }} props */
export function Menu({ stack, sheet, menu }) {
  const drawButton = (/** @type {Sheets.Item} */ { offer, detail }) =>
    stack.button(sheet, offer, {
      label: html`${offer.label} ${detail && html`<small>${detail}</small>`}`,
    });
  const drawTile = (/** @type {Sheets.Item} */ { offer, detail, beside, ...pictures }) => {
    const emblem = pictures.cards.length > 0 && fan(pictures.cards.map((card) => ({ card })));
    const label = html`${pictures.face && face(pictures.face)}
      <span>
        <b>${offer.label}</b>
        ${" "}${emblem && html`<span class="emblem" aria-hidden="true">${emblem}</span>`}
        <small>${detail}</small>
      </span>`;
    return html`<div key=${offer.id} class="choice">
      ${stack.button(sheet, offer, { label, look: "tile" })}
      ${beside && stack.button(sheet, beside, { look: "beside", spoken: beside.spoken || undefined })}
    </div>`;
  };
  return menu.groups.map(
    ({ title, note, items }) =>
      html`<section key=${title} class="group">
        ${title && html`<h3>${title}</h3>`}
        <p class="muted">${note}</p>
        ${
          needsTiles(items)
            ? html`<div class="tiles">${items.map(drawTile)}</div>`
            : html`<div class="grid">${items.map(drawButton)}</div>`
        }
      </section>`,
  );
}
