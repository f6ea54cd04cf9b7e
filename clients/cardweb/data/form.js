// Draws any form. It never reads a value: it keeps the text, and the answer says what is wrong.

import { button } from "./button.js";
import { classes, face, typed } from "./parts.js";
import { html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { OpenSheet } from "./sheet.js" */
/** @import { SheetStack } from "./stack.js" */
/**
 * @typedef {object} Control
 * @property {Sheets.Field} field
 * @property {string} text Its value as it now stands.
 * @property {(text: string) => void} edit Keeps some text that is still being typed.
 * @property {(text: string) => void} finish Keeps some text, and asks how the form then looks.
 */

/** @param {Control} control */
function drawSwitch({ field, text, finish }) {
  const flip = () => finish(text === "on" ? "off" : "on");
  const id = `field-${field.key}`;
  return button("", flip, { id, look: "plain switch", spoken: field.label, chosen: text === "on" });
}

/** @param {Control} control Faces, samples, or choices of which several may be down at once. */
function drawChoices({ field, text, finish }) {
  const all = field.choices.map(({ value }) => value);
  const down = text.split(",");
  const choice = (/** @type {Sheets.Choice} */ { value, label, face: portrait, sample }) => {
    const chosen = down.includes(value);
    const flipped = chosen ? down.filter((each) => each !== value) : [...down, value];
    const several = flipped.filter((each) => all.includes(each)).join(",");
    const press = () => finish(field.kind === "several" ? several : value);
    if (sample) {
      const swatch = html`<i class="swatch" ...${{ [`data-${sample}`]: value }} />${label}`;
      return button(swatch, press, { key: value, chosen, look: "sample" });
    }
    if (!portrait) return button(label, press, { key: value, chosen, look: "small" });
    return button(face(portrait), press, { key: value, chosen, look: "plain", spoken: label });
  };
  const look = field.choices[0]?.face ? "faces" : "several";
  return html`<div class=${look} role="group" aria-label=${field.label}>
    ${field.choices.map(choice)}
  </div>`;
}

/** @param {Control} control */
function drawList({ field, text, finish }) {
  const change = (/** @type {Event} */ event) => finish(typed(event));
  return html`<select id="field-${field.key}" value=${text} onChange=${change}>
    ${field.choices.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}
  </select>`;
}

/** @param {Control} control */
const drawBox = ({ field, text, edit, finish }) =>
  html`<input
    id="field-${field.key}"
    type=${field.kind === "secret" ? "password" : "text"}
    inputmode=${field.kind === "number" ? "decimal" : undefined}
    autocomplete="off"
    placeholder=${field.value ? "" : field.shown}
    aria-invalid=${Boolean(field.error)}
    ...${field.input}
    value=${text}
    onInput=${(/** @type {Event} */ event) => edit(typed(event))}
    onChange=${(/** @type {Event} */ event) => finish(typed(event))}
  />`;

/** @param {Sheets.Field} field */
function controlFor({ kind, choices }) {
  if (kind === "switch") return drawSwitch;
  if (kind === "several" || choices[0]?.face || choices[0]?.sample) return drawChoices;
  return kind === "choice" ? drawList : drawBox;
}

/** @param {{ stack: SheetStack, sheet: OpenSheet, form: Sheets.Form }} props */
export function Form({ stack, sheet, form }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    element.current?.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
  }, [sheet.rejections]);

  const drawField = (/** @type {Sheets.Field} */ field) => {
    const edit = (/** @type {string} */ text) => {
      sheet.edits[field.key] = text;
      // A short form's button names the sum that it will send, and so must keep up with it.
      if (field.kind === "number" && form.groups.length === 1) sheet.draft();
      // Were the error to go only as the field is left, the button would move from under the tap.
      else if (field.error && sheet.isOwn) sheet.draft();
    };
    const finish = (/** @type {string} */ text) => {
      sheet.edits[field.key] = text;
      sheet.draft();
      redraw({});
    };
    const draw = controlFor(field);
    const wide = draw === drawChoices || (draw === drawBox && field.kind !== "number");
    return html`<div
      key=${field.key}
      class=${classes({ field: true, wide, flag: draw === drawSwitch })}
    >
      <label for="field-${field.key}">${field.label}</label>
      ${draw({ field, text: sheet.edits[field.key] ?? field.value, edit, finish })}
      ${field.error && html`<p class="warning" role="alert">${field.error}</p>`}
      ${field.help && html`<small>${field.help}</small>`}
    </div>`;
  };
  const drawGroup = (/** @type {Sheets.Form["groups"][number]} */ { title, fields }) =>
    html`<section key=${title}>
      ${title && html`<h3>${title}</h3>`}${fields.map(drawField)}
    </section>`;
  const send = sheet.reachable ? () => sheet.submit() : undefined;
  return html`<form ref=${element} class="stack">
    ${form.groups.map(drawGroup)}
    <div class="grid">${form.offers.map((offer) => stack.button(sheet, offer))}</div>
    <div class="pinned stack">
      ${form.error && html`<p class="warning" role="alert">${form.error}</p>`}
      ${button(form.submit, send, { look: "gold", doubt: form.doubt, submits: true })}
    </div>
  </form>`;
}
