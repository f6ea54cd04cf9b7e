// What takes the place of a round table when a deal has ended: the result, the scores, and any
// hands that have been turned up.
//
// The end of a deal is quiet. The end of the game has its winners' faces, rays and confetti, and on
// the TV it first has the whole screen for a moment, as poker's champion does.

import { button, offered } from "./button.js";
import { durationMs, isStill } from "./design.js";
import { classes, useAfter } from "./parts.js";
import { drawChart, drawResult } from "./plates.js";
import { confetti, drawMoment, drawPortraits } from "./tv/moments.js";
import { html } from "./vendor/preact.js";

/** @import { Props } from "./plates.js" */

/** With more hands than this turned up, the TV draws them smaller. */
const FEW_HANDS = 3;

/** @param {Props & { shown: Markup[] }} props `shown` are the hands that have been turned up. */
export function Outcome({ visit, stack, update, shown }) {
  const { result, charts } = update.scene.picture;
  const faces = result?.winners.flatMap((seat) => update.scene.players[seat] ?? []) ?? [];
  const decided = faces.length > 0;
  const crowned = useAfter(decided, visit.tv && !isStill() ? 1.5 * durationMs("beat") : 0);
  if (result && decided && !crowned) {
    const title = faces.length > 1 ? "Winners" : "Winner";
    return drawMoment({ kind: "champion", title, line: result.title, detail: "", faces });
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
  const look = classes({ summing: true, "many-hands": shown.length > FEW_HANDS });
  return html`<div class="play on-board outcome ${classes({ decided })}">
    ${
      decided &&
      html`<div class="fanfare">
        <div class="rays" />
        ${confetti()}
      </div>`
    }
    <div class="scrolls">
      <div class=${look}>
        <div class="upshot">${decided && drawPortraits(faces)}${result && drawResult(result)}</div>
        <div class="charts">${charts.map((each) => drawChart(update, each))}</div>
        ${shown.length > 0 && html`<div class="shown">${shown}</div>`}
      </div>
    </div>
    ${!visit.tv && footer}
  </div>`;
}
