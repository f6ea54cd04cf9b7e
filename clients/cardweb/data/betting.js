// Folding, calling and raising, now or before one's turn.

import { button, money, offered, submit, typed } from "./parts.js";
import { h, html, useLayoutEffect, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

const SLIDER_STOPS = 100;

/** @param {{ visit: Visit, offer: Amount, label: (sum: string, amount: number) => string, done: () => void }} props */
function Sizer({ visit, offer, label, done }) {
  const { least, most, base, presets } = offer;
  const [text, setText] = useState(String(base + (offer.id === "wager" ? least : presets[0][1])));
  const amount = /^\$?(\d{1,3}(,\d{3})+|\d+)$/.test(text.trim())
    ? Number(text.replace(/\D/g, "")) - base
    : NaN;
  const allowed = least <= amount && amount <= most;
  const set = (/** @type {number} */ sum) =>
    setText(String(base + Math.max(least, Math.min(most, sum))));
  // Small sums get more of the slider, and all are rounded as a player would say them.
  const slide = (/** @type {Event} */ event) => {
    const part = Number(typed(event)) / SLIDER_STOPS;
    const sum = base + least + (most - least) * part ** 2;
    const unit = Math.max(1, 10 ** Math.floor(Math.log10(sum)) / 10);
    set(part === 1 ? most : part === 0 ? least : Math.round(sum / unit) * unit - base);
  };
  const stop =
    allowed && most > least ? SLIDER_STOPS * Math.sqrt((amount - least) / (most - least)) : 0;
  const confirm = () => {
    if (!allowed) return;
    visit.take(offer, { [offer.into]: amount });
    done();
  };
  return html`<form class="sizer stack" onSubmit=${submit(confirm)}>
    <div class="row slim">
      ${presets.map(
        ([name, sum]) =>
          html`<button type="button" aria-pressed=${sum === amount} onClick=${() => set(sum)}>
            ${name}
          </button>`,
      )}
    </div>
    <div class="row">
      <input
        type="range"
        aria-label="Slide the amount"
        aria-valuetext=${text}
        max=${SLIDER_STOPS}
        value=${stop}
        onInput=${slide}
      />
      <input
        class="sum"
        aria-label="Amount"
        inputmode="numeric"
        value=${text}
        onFocus=${(/** @type {{ target: HTMLInputElement }} */ { target }) => target.select()}
        onInput=${(/** @type {Event} */ event) => setText(typed(event))}
      />
    </div>
    <div class="row">
      ${button("Back", done, { look: "narrow" })}
      <button class="gold" disabled=${!allowed || !visit.connected}>
        ${allowed ? label(money(base + amount), amount) : `${money(base + least)} to ${money(base + most)}`}
      </button>
    </div>
  </form>`;
}

/**
 * @param {Visit} visit
 * @param {Amount} offer
 * @param {(sum: string, amount: number) => string} label
 * @param {() => void} done
 */
export const sizer = (visit, offer, label, done) => h(Sizer, { visit, offer, label, done });

/** @param {{ visit: Visit, update: PokerUpdate, sized: (open: boolean) => void }} props */
export function Betting({ visit, update, sized }) {
  const { offers } = update.scene;
  const controls = /** @type {PokerControls} */ (update.scene.picture.controls);
  const { owed } = update.view;
  const [sizing, size] = useState(false);
  const [early, choose] = useState(
    /** @type {{ id: string, moment: string, owed: number | null } | null} */ (null),
  );
  const holds = early?.moment === String(controls.moment) && (early.owed ?? owed) === owed;
  const turn = update.legal.length > 0;
  useLayoutEffect(() => {
    if (holds && turn) visit.take(visit.offer(controls.early_moves[early.id] ?? ""));
    if (turn || !holds) choose(null);
    if (!turn) size(false);
  }, [update]);
  const open = sizing && turn;
  useLayoutEffect(() => {
    sized(open);
    return () => sized(false);
  }, [open]);

  if (!turn) {
    const choice = (/** @type {PokerControls["early"][number]} */ { id, label, any_price }) => {
      const on = holds && early.id === id;
      const flip = () =>
        choose(on ? null : { id, moment: String(controls.moment), owed: any_price ? null : owed });
      return html`<button key=${id} class="early" aria-pressed=${on} onClick=${flip}>
        ${label}
      </button>`;
    };
    return html`<div key="early" class="row" role="group" aria-label="Before your turn">
      ${controls.early.map(choice)}
    </div>`;
  }
  const wager = /** @type {Amount | undefined} */ (visit.offer("wager"));
  const stay = visit.offer("check")?.makes ? "check" : "call";
  const raises = offers.filter(({ id, makes }) => id.startsWith("raise_") && makes);
  const raising = raises.map((each) => offered(visit, each));
  const label = (/** @type {string} */ sum, /** @type {number} */ by) =>
    `${by === controls.all_in_by ? "All in" : wager?.label.replace(/ by$/, "")} ${sum}`;
  return html`${sizing && wager?.makes && sizer(visit, wager, label, () => size(false))}
    ${raises.length > 1 && html`<div class="row slim">${raising}</div>`}
    <div key="turn" class="row" role="group" aria-label="Your move" inert=${sizing}>
      ${offered(visit, visit.offer("fold"))}${offered(visit, visit.offer(stay), "gold")}
      ${wager && button(`${wager.label.split(" ")[0]}…`, wager.makes ? () => size(true) : undefined)}
      ${raises.length === 1 && raising}
    </div>`;
}
