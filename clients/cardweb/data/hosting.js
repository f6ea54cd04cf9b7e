// The host's panels: the table's settings, and what may be done about its players.

import { button, face, money, submit, typed } from "./parts.js";
import { h, html, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

/**
 * What is no plain number goes as it was typed, so that the room can say what is wrong with it.
 * @param {string} text
 */
const number = (text) =>
  /^(\d{1,3}(,\d{3})+|\d+)(\.\d+)?$/.test(text) ? Number(text.replaceAll(",", "")) : text;

/**
 * @param {Field} field
 * @param {string} text
 */
function read({ depth }, text) {
  const words = text.trim().split(/,?\s+/).filter(Boolean);
  if (!words.length || words[0].toLowerCase() === "automatic") return depth ? [] : null;
  if (depth === 2) return words.map((word) => word.split("/").map(number));
  return depth ? words.map(number) : number(words.join(" "));
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {(value: unknown) => void} set
 */
function control(field, value, set) {
  const { choices, many } = field;
  if (typeof field.value === "boolean") {
    return html`<input type="checkbox" checked=${value} onChange=${() => set(!value)} />`;
  }
  if (!choices.length) {
    const change = (/** @type {Event} */ event) => set(read(field, typed(event)));
    const mode = field.depth ? "text" : "decimal";
    return html`<input
      key=${field.shown}
      inputmode=${mode}
      defaultValue=${field.shown}
      onInput=${change}
    />`;
  }
  const picked = [value].flat();
  const change = (/** @type {Event} */ event) => {
    const { selectedOptions } = /** @type {HTMLSelectElement} */ (event.currentTarget);
    const values = [...selectedOptions].map(({ index }) => choices[index][0]);
    set(many ? values : values[0]);
  };
  return html`<select multiple=${many} onChange=${change}>
    ${choices.map(([each, label]) => html`<option selected=${picked.includes(each)}>${label}</option>`)}
  </select>`;
}

/** @param {{ visit: Visit }} props Changes go together, since one may need another. */
export function Settings({ visit }) {
  const [draft, setDraft] = useState(/** @type {Wire} */ ({}));
  const [refusal, refuse] = useState("");
  const [sentAt, sent] = useState(/** @type {number | undefined} */ (undefined));
  const saved = !refusal && sentAt !== undefined && sentAt !== visit.update?.seq;
  const save = async () => {
    refuse("");
    sent(visit.update?.seq);
    const answer = await visit.ask({ type: "configure", settings: draft });
    if (answer?.type === "error") refuse(answer.message);
  };
  const fields = visit.form.map((field) => {
    const set = (/** @type {unknown} */ value) => {
      setDraft({ ...(saved ? {} : draft), [field.key]: value });
      sent(undefined);
    };
    const value = field.key in draft ? draft[field.key] : field.value;
    return html`<label key=${field.key} class="field">
      <b>${field.title}</b>${control(field, value, set)}<small>${field.about}</small>
    </label>`;
  });
  return html`<form class="stack" onSubmit=${submit(save)}>
    ${fields}
    <div class="pinned stack">
      ${refusal && html`<p class="warning" role="alert">${refusal}</p>`}
      <button class="gold" disabled=${saved || !Object.keys(draft).length}>
        ${saved ? "✓ Saved" : "Save"}
      </button>
    </div>
  </form>`;
}

/** @param {{ visit: Visit, seat: number, name: string }} props */
function Correction({ visit, seat, name }) {
  const [text, setText] = useState("");
  const [refusal, refuse] = useState("");
  const correct = async () => {
    setText("");
    refuse("");
    const answer = await visit.ask({ type: "correct", seat, stack: number(text.trim()) });
    if (answer?.type === "error") refuse(answer.message);
  };
  return html`<form class="row" onSubmit=${submit(correct)}>
      <input
        inputmode="numeric"
        aria-label="The right stack for ${name}"
        placeholder="The right stack"
        value=${text}
        onInput=${(/** @type {Event} */ event) => setText(typed(event))}
      />
      <button disabled=${!text.trim()}>Correct</button>
    </form>
    ${refusal && html`<p class="warning" role="alert">${refusal}</p>`}`;
}

/** @param {{ visit: Visit, update: Update }} props */
export function Players({ visit, update }) {
  const { scene, game, tournament, phase } = update;
  const cash = game === "poker" && !tournament && !["waiting", "over"].includes(phase);
  const stack = (/** @type {number} */ seat) =>
    /** @type {PokerUpdate} */ (update).scene.picture.seats[seat].cash;
  const act = (/** @type {Offer} */ offer) =>
    button(offer.label, () => visit.take(offer), { key: offer.id, doubt: "Press again" });
  return scene.players.map(
    (player, seat) =>
      player &&
      html`<div key=${player.name} class="tile stack">
        <h3>
          ${face(player)} ${player.name} ${cash && html`<small>${money(stack(seat))}</small>`}
        </h3>
        ${scene.over_players[seat] && html`<div class="stack">${scene.over_players[seat].map(act)}</div>`}
        ${cash && h(Correction, { visit, seat, name: player.name })}
      </div>`,
  );
}
