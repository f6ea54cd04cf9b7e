// A night around the hands: the invitation, the ledger, the club and earlier hands.

import { Felt } from "./felt.js";
import { button, classes, face, fan, money, qr, useAnswer } from "./parts.js";
import { h, html, useLayoutEffect, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

const HANDS_AT_ONCE = 20;
/** As many as the style sheet has colours for. */
const MOST_LINES = 10;
/** Nobody can scroll a TV, so the style sheet shows no more payments there. */
const MOST_ON_TV = 9;

/** @param {Visit} visit Play goes on beneath a panel, and its figures follow. */
const moment = ({ update }) => update?.seq;

/** @param {{ visit: Visit }} props */
export function Invite({ visit }) {
  const [skipped, skip] = useState(0);
  const show = (/** @type {Invitation} */ { scene }) => {
    const codes = [scene, ...scene.others];
    const code = codes[skipped % codes.length];
    return html`<div class="invitation stack">
      ${qr(code.qr)}
      <p>Point a phone's camera at this, or open <span class="link">${code.link}</span></p>
      <p>On a TV, open <span class="link">${code.tv}</span></p>
      ${codes.length > 1 && button("Try another address", () => skip(skipped + 1))}
      <p class="muted">${scene.warning}</p>
    </div>`;
  };
  return useAnswer(visit, { type: "invite" }, show);
}

/** @param {Sheet["graph"]} graph */
function chart({ hands, lines }) {
  if (hands.length < 2) return null;
  const shown = lines.slice(0, MOST_LINES);
  const all = shown.flatMap(({ chips }) => chips);
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (/** @type {number} */ n) =>
    (100 * (hands[n] - hands[0])) / (hands[hands.length - 1] - hands[0]);
  const y = (/** @type {number} */ chips) => (100 * (high - chips)) / (high - low);
  const points = (/** @type {number[]} */ chips) =>
    chips.map((sum, n) => `${x(n)},${y(sum)}`).join(" ");
  return html`<figure class="tile chart" aria-hidden="true">
    <small>${money(high)}</small>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path d="M0 ${y(0)}H100" />
      ${shown.map(({ chips }, n) => html`<polyline class="ink${n}" points=${points(chips)} />`)}
    </svg>
    <small>${money(low)}</small>
    <figcaption>${shown.map(({ name }, n) => html`<b class="ink${n}">${name}</b>`)}</figcaption>
  </figure>`;
}

/**
 * @param {Sheet} sheet
 * @param {string} own The viewer's name.
 */
export function closing(sheet, own) {
  const main = sheet.headings.includes("Result")
    ? sheet.headings.indexOf("Result")
    : sheet.headings.length - 1;
  const rows = sheet.rows.map((row) => {
    const rest = sheet.headings.map((heading, n) => `${heading}\u00a0${row.cells[n]}`);
    const detail = rest.filter((_, n) => n !== main && row.cells[n] !== "–").join(" · ");
    const sign = sheet.headings[main] === "Result" ? Math.sign(row.net) : 0;
    return html`<li class=${classes({ yours: row.name === own, first: row.place === 1 })}>
      <i>${row.place}</i>${face(row)}
      <span><b>${row.name}</b><small>${detail}</small></span>
      <strong class=${classes({ good: sign > 0, warning: sign < 0 })}>${row.cells[main]}</strong>
    </li>`;
  });
  const payments = sheet.payments.map(
    ([payer, payee, sum]) =>
      html`<p class=${classes({ payment: true, yours: [payer, payee].includes(own) })}>
        <span>${payer} pays ${payee}</span><b>${sum}</b>
      </p>`,
  );
  const look = {
    closing: true,
    long: rows.length > 6,
    crowded: rows.length > 7,
    "many-payments": payments.length > 6,
  };
  return html`<div class=${classes(look)}>
    <hgroup>
      <h2>${sheet.title}</h2>
      <p class="muted">${sheet.subtitle}</p>
    </hgroup>
    <ol class="ranks">
      ${rows}
    </ol>
    <div class="stack">
      <div class="tile">
        <h3>Settling up</h3>
        ${payments}
        ${payments.length > MOST_ON_TV && html`<p class="muted rest">The rest are on the phones.</p>`}
        <p class="muted">${sheet.unsettled}</p>
      </div>
      ${chart(sheet.graph)}
    </div>
    <div class="stories">
      ${sheet.stories.map(([heading, story]) => html`<p class="tile"><b>${heading}.</b> ${story}</p>`)}
    </div>
  </div>`;
}

/** @param {{ visit: Visit, night?: string }} props */
export function Ledger({ visit, night }) {
  const show = (/** @type {{ scene: Sheet }} */ { scene }) =>
    closing(scene, visit.welcome?.name ?? "");
  return useAnswer(visit, { type: "ask_ledger", night }, show, night ?? moment(visit));
}

/** @param {{ visit: Visit }} props */
export function Leaders({ visit }) {
  const [night, open] = useState("");
  const [skip, setSkip] = useState(0);
  const board = (title = "", /** @type {Rank[]} */ ranks, /** @type {string[]} */ nets) =>
    ranks.length > 0 &&
    html`<h3>${title}</h3>
      <ol class="ranks">
        ${ranks.map(
          ({ name, nights, wins, yours }, n) =>
            html`<li class=${classes({ yours, first: n === 0 })}>
              <i>${n + 1}</i><span><b>${name}</b><small>Won ${wins} of ${nights}</small></span>
              <strong>${nets[n]}</strong>
            </li>`,
        )}
      </ol>`;
  const past = (/** @type {Club["past"][number]} */ each) => {
    const label = html`<b>${each.date} · ${each.winner}</b><small>${each.title}</small>`;
    return button(label, () => open(each.night), { look: "tile" });
  };
  const club = useAnswer(visit, { type: "ask_club", skip }, (/** @type {Club} */ answer) =>
    answer.past.length
      ? html`${board(answer.season, answer.this_season, answer.scene.nets[0])}
          ${board("All time", answer.all_time, answer.scene.nets[1])}
          <h3>Past nights</h3>
          ${answer.past.map(past)}
          ${answer.more && button("Earlier", () => setSkip(skip + answer.past.length))}`
      : html`<p class="muted">No night of poker has been finished here yet.</p>`,
  );
  return night ? [button("Back", () => open("")), h(Ledger, { visit, night })] : club;
}

/** @param {{ visit: Visit, number: number, back: () => void }} props */
function Replay({ visit, number, back }) {
  const [at, go] = useState(0);
  // The table needs a wider panel than the list of hands does.
  useLayoutEffect(() => {
    const panel = document.querySelector("dialog");
    panel?.classList.add("replaying");
    return () => panel?.classList.remove("replaying");
  }, []);
  const show = (/** @type {{ scene: { steps: Step[] } }} */ { scene: { steps } }) => {
    const { picture, players, seat, told } = steps[at];
    const last = steps.length - 1;
    return html`<div class="replay poker">${h(Felt, { picture, players, seat, ring: true })}</div>
      <p class="told" role="status">${told}</p>
      <div class="row">
        ${button("List", back)} ${button("Back", at > 0 ? () => go(at - 1) : undefined)}
        ${button("Next", at < last ? () => go(at + 1) : undefined, { look: "gold" })}
        ${button("End", at < last ? () => go(last) : undefined)}
      </div>`;
  };
  return useAnswer(visit, { type: "ask_hand", number }, show);
}

/** @param {{ visit: Visit }} props */
export function PastHands({ visit }) {
  const [number, open] = useState(0);
  const [skip, setSkip] = useState(0);
  const cards = (/** @type {Card[]} */ codes) => fan(codes.map((card) => ({ card })));
  const show = (/** @type {Hands} */ { hands, count, scene }) => {
    const rows = hands.map((hand, n) => {
      const label = html`<b>${hand.number}. ${scene.outcomes[n]}</b>
        <span class="past">${cards(hand.cards)}${cards(hand.board)}</span>`;
      return button(label, () => open(hand.number), { look: "tile" });
    });
    return html`${skip > 0 && button("Later", () => setSkip(skip - HANDS_AT_ONCE))}
    ${count ? rows : html`<p class="muted">No hand has been finished yet.</p>`}
    ${skip + hands.length < count && button("Earlier", () => setSkip(skip + HANDS_AT_ONCE))}`;
  };
  const list = useAnswer(
    visit,
    { type: "ask_hands", skip, most: HANDS_AT_ONCE },
    show,
    moment(visit),
  );
  return number ? h(Replay, { visit, number, back: () => open(0) }) : list;
}
