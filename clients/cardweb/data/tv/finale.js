// The closing screen on a TV. The winner has a moment, the standings come in from last to first,
// and then it all stays: the night's stories, the standings, and who pays whom.
//
// It is the report that a phone scrolls through, with its sections sorted into columns. A
// tournament has a podium in place of the first two columns.

import { durationMs, isStill } from "../design.js";
import { classes, face, useAfter } from "../parts.js";
import { drawBlock, sectionsOf } from "../report.js";
import { h, html } from "../vendor/preact.js";
import { drawMoment } from "./moments.js";
import { Paged } from "./paged.js";
import { drawPodium, onPodium } from "./podium.js";

/** @import { Props } from "../report.js" */

/** With no more players than this, each row of the standings has room for its smaller figures. */
const FEW_PLAYERS = 6;
/** With no more payments than this, they are set larger than anything else. */
const FEW_PAYMENTS = 4;

/**
 * @param {Sheets.Block[]} section
 * @param {Sheets.Block["kind"]} kind
 */
const has = (section, kind) => section.some((block) => block.kind === kind);

/** @param {Sheets.Block} block Each row of the standings is led by a figure, which is its place. */
const isStandings = (block) => block.kind === "rows" && block.columns[0].figures;

/** @param {Sheets.Report} report */
function standingsIn({ blocks }) {
  const found = blocks.find(isStandings);
  return found?.kind === "rows" ? found : null;
}

/** @param {Sheets.Report} report */
function hasOneWinner(report) {
  const [first, second] = standingsIn(report)?.rows ?? [];
  return report.face !== null && first?.cells[0].text !== second?.cells[0].text;
}

/** @param {Props} props */
export function Standings(props) {
  const rows = standingsIn(props.report);
  if (!rows) return null;
  const few = rows.rows.length <= FEW_PLAYERS;
  return html`<section
    class=${classes({ standings: true, few, decided: hasOneWinner(props.report) })}
  >
    <h3>Standings</h3>
    ${h(Paged, { parts: "li" }, drawBlock(rows, props))}
  </section>`;
}

/** @param {Props} props */
export function Finale(props) {
  const { report } = props;
  const crowned = useAfter(true, isStill() || !hasOneWinner(report) ? 0 : 1.5 * durationMs("beat"));
  if (!crowned) {
    const faces = report.face ? [report.face] : [];
    const [line, detail] = [report.title, report.subtitle];
    return drawMoment({ kind: "champion", title: "Champion", line, detail, faces });
  }
  const titled = sectionsOf(report.blocks).filter(
    (section) => section[0].kind === "heading" && !section.some(isStandings),
  );
  const payments = titled.find((section) => has(section, "rows"));
  const others = titled.filter((section) => section !== payments);
  const charts = others.filter((section) => has(section, "chart"));
  const stories = others.filter((section) => !has(section, "chart"));
  // What is owed has its column to itself, so that no turn of a page takes it out of sight.
  const [beside, afterStories] = payments ? [[], charts] : [charts, []];
  const owed = payments?.filter(({ kind }) => kind === "rows") ?? [];
  const few = owed.every((block) => block.kind === "rows" && block.rows.length <= FEW_PAYMENTS);
  const notes = payments?.filter(({ kind }) => kind !== "rows") ?? [];
  const draw = (/** @type {Sheets.Block[]} */ blocks) =>
    blocks.map((block) => drawBlock(block, props));
  const whole = (/** @type {Sheets.Block[]} */ section) =>
    html`<section class="whole">${draw(section)}</section>`;
  // A story may be longer than a page.
  const bySentence = (/** @type {Sheets.Block} */ block) =>
    block.kind === "text"
      ? html`<p>
          ${block.text.match(/.*?\. |.+/g)?.map((each) => html`<span class="story">${each}</span>`)}
        </p>`
      : block.kind === "heading" && html`<h3 class="story">${block.text}</h3>`;
  const settling = (/** @type {Sheets.Block[][]} */ sections) =>
    (payments || sections.length > 0) &&
    html`<section class=${classes({ settling: true, few })}>
      ${draw(notes)} ${h(Paged, { parts: "li, .whole" }, draw(owed), sections.map(whole))}
    </section>`;
  const standings = standingsIn(report);
  const first = standings?.podium ? onPodium(standings.rows) : [];
  if (standings && first.length > 0) {
    const rest = { ...standings, rows: standings.rows.slice(first.length) };
    const below = [
      rest.rows.length > 0 && drawBlock(rest, props),
      payments && stories.flat().map(bySentence),
    ]
      .flat()
      .filter(Boolean);
    return html`<div class="closing finale">
      <div class="ceremony">
        <hgroup>
          <h2>${report.title}</h2>
          <p class="muted">${report.subtitle}</p>
        </hgroup>
        ${drawPodium(first)}
        ${below.length > 0 && html`<section class="standings">${h(Paged, { parts: "li, .story" }, below)}</section>`}
      </div>
      ${settling(payments ? [] : [...charts, ...stories])}
    </div>`;
  }
  return html`<div class="closing finale">
    <div class="stories">
      <hgroup>
        ${report.face && hasOneWinner(report) && face(report.face)}
        <h2>${report.title}</h2>
        <p class="muted">${report.subtitle}</p>
      </hgroup>
      ${h(Paged, { parts: ".story, .whole" }, stories.flat().map(bySentence), afterStories.map(whole))}
    </div>
    ${h(Standings, props)} ${settling(beside)}
  </div>`;
}
