// The table for the whole room to look at.

import { button } from "../button.js";
import { Looking } from "../looking.js";
import { notices } from "../notices.js";
import { classes, fan, icon } from "../parts.js";
import { Break } from "../poker/break.js";
import { hasFaceOff } from "../poker/face_off.js";
import { useBreak } from "../poker/poker.js";
import { audible } from "../sound.js";
import { Play, headline } from "../table.js";
import { h, html, useState } from "../vendor/preact.js";
import { Finale, Standings } from "./finale.js";
import { useFloor, useMainTable, useReport } from "./following.js";
import { drawMoment, useMoment } from "./moments.js";
import { Rail, drawInvitation } from "./rail.js";

/** @import { SheetStack } from "../stack.js" */
/** @import { Talk } from "../talk.js" */
/** @import { Visit } from "../visit.js" */

/**
 * @param {Visit} visit
 * @param {Talk} talk
 * @param {Sheets.QrCode | null} code
 */
const emptyRoom = (visit, talk, code) =>
  html`<main class="notice welcome">
    <div class="crest">
      <span aria-hidden="true"
        >${fan(
          ["Ac", "Kd", "Qs", "Jh"].map((card) => ({ card })),
          { courts: true },
        )}</span
      >
      <h1>${visit.welcome?.room || "cardd"}</h1>
      ${visit.connected ? html`<p class="muted">The game shows here once somebody opens a table.</p>` : h(Looking, null)}
      ${notices(visit, talk)}
    </div>
    ${drawInvitation(code)}
  </main>`;

/** @param {{ visit: Visit, talk: Talk, stack: SheetStack }} props */
export function Tv({ visit, talk, stack }) {
  const { update: live } = visit;
  const { update, tables, watched } = useMainTable(visit);
  const [, pressed] = useState(0);
  const begun = update?.game === "poker" && update.phase !== "waiting";
  const poker = begun ? /** @type {PokerUpdate} */ (update) : null;
  const playing = update?.phase === "over" ? null : poker;
  const { moment, pending } = useMoment(poker);
  const floor = useFloor(visit, playing, pending);
  const onBreak = useBreak(playing);
  const standings = useReport(visit, "ledger", onBreak ? "" : null);
  // The invitation may have been renewed, so it is asked for again with each hand.
  const invitation = useReport(visit, "invitation", "", `${update?.table} ${update?.round}`);
  // Results that the host has cleared away stay up here until the next game begins.
  const cleared = live?.phase === "waiting" ? stack.keptResults : null;
  // An update has only the first page of a long ledger.
  const paged = (update?.scene.sheet?.pages.length && update.ledger?.night) || null;
  const ledger = useReport(visit, "ledger", cleared ?? paged);

  const found = invitation?.blocks.find((block) => block.kind === "qr_code");
  const code = found?.kind === "qr_code" ? found : null;
  if (!update) return emptyRoom(visit, talk, code);

  const closing = (/** @type {Sheets.Report} */ report) =>
    h(Finale, { stack, sheet: null, report: ledger ?? report });
  const stage = () => {
    if (cleared && ledger) return closing(ledger);
    if (!onBreak) return h(Play, { visit, talk, stack, update, closing });
    return html`<div class="interval">
      ${h(Break, { visit, update })}${standings && h(Standings, { stack, sheet: null, report: standings })}
    </div>`;
  };
  const phase = cleared && ledger ? "over" : update.phase;
  const takenOver = playing && !onBreak && hasFaceOff(playing.scene.picture);
  const hasRoom = phase === "over" || (watched?.free ?? 0) > 0 || update.tournament?.late_entry;
  const outlook = playing?.tournament ? playing.scene.picture.outlook : [];
  const next = tables[(tables.findIndex((each) => each === watched) + 1) % tables.length];
  const small = { look: "small", safe: true };
  return html`<div class=${classes({ show: true, filling: phase === "waiting" })}>
    <main class="table ${update.game}" data-phase=${phase}>
      <header>
        ${notices(visit, talk, !stack.top)}
        <h1>${headline(visit, update)}</h1>
        ${!audible() && button("Sound on", () => pressed(1), small)}
        ${tables.length > 1 && button("Next table", () => visit.join(next.table, true), small)}
        ${button(icon("settings"), () => stack.open("options"), { ...small, spoken: "Options" })}
      </header>
      ${stage()}
    </main>
    ${!takenOver && h(Rail, { outlook: onBreak ? outlook.slice(0, 2) : outlook, floor: onBreak ? null : floor, code: hasRoom ? code : null })}
    ${moment && drawMoment(moment)}
  </div>`;
}
