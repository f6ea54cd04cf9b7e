// The table for the whole room to look at. It finds a game by itself.

import { button } from "./button.js";
import { Looking } from "./looking.js";
import { clauses, qr } from "./parts.js";
import { audible } from "./sound.js";
import { Play, headline } from "./table.js";
import { h, html, useEffect, useState } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, talk: Talk, stack: SheetStack }} props */
export function Tv({ visit, talk, stack }) {
  const { update, connected } = visit;
  const [invitation, invite] = useState(/** @type {Sheets.QrCode | null} */ (null));
  const [, pressed] = useState(0);
  const tables = (visit.lobby?.tables ?? []).filter(({ locked }) => !locked);
  const watched = tables.find(({ table }) => table === update?.table);
  const [busiest] = tables
    .filter(({ phase }) => phase !== "over")
    .sort((a, b) => b.people.length - a.people.length);
  const deserted = watched?.people.length === 0 && busiest?.people.length > 0;
  const done = !update || update.phase === "over" || deserted;
  const wanted = done ? (busiest ?? (update ? null : tables[0]))?.table : null;
  useEffect(() => {
    if (wanted && connected && wanted !== update?.table) visit.join(wanted, true);
  }, [wanted, connected]);
  // The invitation may have been renewed, so it is asked for again with each hand.
  useEffect(() => {
    visit.ask({ type: "ask_sheet", sheet: "invitation" }).then((answer) => {
      if (answer?.type !== "sheet" || answer.body?.kind !== "report") return;
      invite(answer.body.blocks.find((block) => block.kind === "qr_code") ?? null);
    });
  }, [connected, update?.round, update?.table]);

  const room = !update || (watched?.free ?? 0) > 0 || update.tournament?.late_entry;
  const code =
    invitation &&
    room &&
    html`<div class="scan">
      ${qr(invitation)}
      <p>Scan to join</p>
    </div>`;
  if (!update) {
    return html`<main class="notice">
      <h1>${visit.welcome?.room || "cardd"}</h1>
      ${code}
      ${connected ? html`<p class="muted">The game shows here once somebody opens a table.</p>` : h(Looking, null)}
    </main>`;
  }
  const playing = update.game === "poker" && !["waiting", "over"].includes(update.phase);
  const outlook =
    playing && update.tournament ? /** @type {PokerUpdate} */ (update).scene.picture.outlook : [];
  const next = tables[(tables.findIndex((each) => each === watched) + 1) % tables.length];
  return html`<main class="table ${update.game}" data-phase=${update.phase}>
      <header>
        <h1>${headline(visit, update)}</h1>
        ${!audible() && button("Sound on", () => pressed(1), { look: "small" })}
        ${tables.length > 1 && button("Next table", () => visit.join(next.table, true), { look: "small" })}
      </header>
      ${h(Play, { visit, talk, stack, update })}
    </main>
    ${
      update.phase !== "over" &&
      (code || outlook.length > 0) &&
      html`<aside>
        ${outlook.map((line) => line && html`<p class="tile">${clauses(line)}</p>`)} ${code}
      </aside>`
    }`;
}
