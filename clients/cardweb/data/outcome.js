// What takes the place of a round table when a deal has ended: the result, the scores, and any
// hands that have been turned up.
//
// A few players each have a row, with their cards beside their score. More have a chart of scores,
// and their hands beneath it.
//
// The end of a deal is quiet. The end of the game has its winners' faces, rays and confetti, and on
// the TV it first has the whole screen for a moment, as poker's champion does.

import { button, offered } from "./button.js";
import { durationMs, isStill } from "./design.js";
import { SelfFitted } from "./measure.js";
import { classes, useAfter } from "./parts.js";
import { BEST, FEW_SCORES, drawChart, drawResult, facesOf } from "./plates.js";
import { confetti, drawMoment, drawPortraits } from "./tv/moments.js";
import { h, html } from "./vendor/preact.js";

/** @import { Props } from "./plates.js" */

/** With more hands than this under a chart, the TV draws them smaller. */
const FEW_HANDS = 3;

/**
 * One line of the scores, with the cards that its seats have shown.
 * @param {BoardUpdate} update
 * @param {ChartEntry} entry
 * @param {Markup[]} hands
 */
function drawReckoning(update, { label, note, value, seats, best }, hands) {
  const first = update.scene.picture.result?.winners.includes(seats[0]);
  return html`<section class=${classes({ reckoning: true, best: best || first })}>
    <div class="holder">
      ${facesOf(update, seats)}
      <span><b>${h(SelfFitted, { text: label })}</b>${best && html`<small>${BEST}</small>`}</span>
    </div>
    <div class="shown">${hands}</div>
    <p class="total"><small>${note}</small><b>${value}</b></p>
  </section>`;
}

/**
 * The scores, and the cards that have been turned up.
 * @param {BoardUpdate} update
 * @param {Zone[]} shown
 * @param {(zone: Zone) => Markup} draw
 * @returns {{ look: string, parts: Markup[] }}
 */
function summary(update, shown, draw) {
  const { charts } = update.scene.picture;
  const entries = charts[0]?.entries ?? [];
  const laidOut = (/** @type {Zone[]} */ zones) =>
    zones.length > 0 && html`<div class="shown">${zones.map(draw)}</div>`;
  const hasOwners = shown.some((zone) => zone.shown_by !== null);
  if (hasOwners && entries.length > 0 && entries.length <= FEW_SCORES) {
    const rows = entries.map((entry) => {
      const own = shown.filter((zone) => entry.seats.includes(zone.shown_by ?? -1));
      return drawReckoning(update, entry, own.map(draw));
    });
    const all = html`<div class="reckonings" style=${{ "--sides": rows.length }}>${rows}</div>`;
    const look = classes({ "by-player": true, several: rows.length > 2 });
    return { look, parts: [all, laidOut(shown.filter((it) => it.shown_by === null))] };
  }
  const scores = html`<div class="charts">${charts.map((each) => drawChart(update, each))}</div>`;
  const look = classes({ "many-hands": shown.length > FEW_HANDS, bare: !charts.length });
  return { look, parts: [charts.length > 0 && scores, laidOut(shown)] };
}

/** @param {Props & { shown: Zone[], draw: (zone: Zone) => Markup }} props */
export function Outcome({ visit, stack, update, shown, draw }) {
  const { result } = update.scene.picture;
  const faces = result?.winners.flatMap((seat) => update.scene.players[seat] ?? []) ?? [];
  const decided = faces.length > 0;
  const crowned = useAfter(decided, visit.tv && !isStill() ? 1.5 * durationMs("beat") : 0);
  if (result && decided && !crowned) {
    const title = faces.length > 1 ? "Winners" : "Winner";
    const line = faces.length > 2 ? result.title : faces.map(({ name }) => name).join(" and ");
    return drawMoment({ kind: "champion", title, line, detail: result.lines[0] ?? "", faces });
  }
  const opener = (/** @type {string} */ label, /** @type {string} */ sheet, about = "") =>
    button(label, () => stack.open(sheet, about), { key: sheet, safe: true });
  const over = update.phase === "over" && update.seat !== null;
  const onward = html`<div class="row slim">
    ${update.scene.host && opener("Another game", "next_game")}
    ${offered(visit, visit.offer("to_lobby"))}
  </div>`;
  const footer = html`<footer>
    <div class="row slim">
      ${visit.offer("score_sheet") && opener("Score sheet", "score_sheet")}
      ${visit.offer("club") && opener("The club", "club", "games")}
    </div>
    ${over && onward}
    <div class="row">${update.seat !== null && offered(visit, visit.offer("ready"), "gold")}</div>
  </footer>`;
  const { look, parts } = summary(update, shown, draw);
  return html`<div class="play on-board outcome ${classes({ decided })}">
    ${
      decided &&
      html`<div class="fanfare">
        <div class="rays" />
        ${confetti()}
      </div>`
    }
    <div class="scrolls">
      <div class="summing ${look}">
        <div class="upshot">${decided && drawPortraits(faces)}${result && drawResult(result)}</div>
        ${parts}
      </div>
    </div>
    ${!visit.tv && footer}
  </div>`;
}
