// The table for the whole room to look at. It follows the room's main table.

import { button } from "./button.js";
import { Looking } from "./looking.js";
import { clauses, qr } from "./parts.js";
import { audible } from "./sound.js";
import { Play, closing, headline } from "./table.js";
import { h, html, useEffect, useRef, useState } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, talk: Talk, stack: SheetStack }} props */
export function Tv({ visit, talk, stack }) {
  const { update: live, connected } = visit;
  // A finished table closes once its people have gone, and its last update is then all there is.
  const results = useRef(/** @type {Update | null} */ (null));
  if (live) results.current = live.phase === "over" ? live : null;
  const update = live ?? results.current;
  const [invitation, invite] = useState(/** @type {Sheets.QrCode | null} */ (null));
  const [, pressed] = useState(0);
  const tables = (visit.lobby?.tables ?? []).filter(({ locked }) => !locked);
  const watched = tables.find(({ table }) => table === (update?.tournament?.id ?? update?.table));
  const main = tables.find((each) => each.main);
  // Results stay up until the next game: one that has begun, or has gathered some people.
  const hasGame = main && (main.phase !== "waiting" || main.here > 1);
  const wanted = update?.phase !== "over" || hasGame ? main?.table : undefined;
  useEffect(() => {
    const isThere = wanted === (live?.tournament?.id ?? live?.table);
    if (wanted && connected && !isThere) visit.join(wanted, true);
  }, [wanted, connected, live === null]);
  // The invitation may have been renewed, so it is asked for again with each hand.
  useEffect(() => {
    visit.ask({ type: "ask_sheet", sheet: "invitation" }).then((answer) => {
      if (answer?.type !== "sheet" || answer.body?.kind !== "report") return;
      invite(answer.body.blocks.find((block) => block.kind === "qr_code") ?? null);
    });
  }, [connected, update?.round, update?.table]);
  // Results that the host has cleared away stay up here until the next game begins.
  const cleared = live?.phase === "waiting" ? live.results : undefined;
  const [earlier, setEarlier] = useState(/** @type {Sheets.Report | null} */ (null));
  useEffect(() => {
    setEarlier(null);
    if (!cleared) return;
    visit.ask({ type: "ask_sheet", sheet: "ledger", about: cleared }).then((answer) => {
      if (answer?.type === "sheet" && answer.body?.kind === "report") setEarlier(answer.body);
    });
  }, [cleared, connected]);

  const room = !live || (watched?.free ?? 0) > 0 || live.tournament?.late_entry;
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
  const props = { visit, talk, stack, update };
  const showsResults = update.phase === "over" || Boolean(cleared && earlier);
  const kept = cleared ? earlier : null;
  const phase = kept ? "over" : update.phase;
  return html`<main class="table ${update.game}" data-phase=${phase}>
      <header>
        <h1>${headline(visit, update)}</h1>
        ${!audible() && button("Sound on", () => pressed(1), { look: "small" })}
        ${tables.length > 1 && button("Next table", () => visit.join(next.table, true), { look: "small" })}
      </header>
      ${kept ? closing(props, kept) : h(Play, props)}
    </main>
    ${
      (phase !== "over" || !live) &&
      (code || outlook.length > 0) &&
      html`<aside class=${showsResults ? "slim" : ""}>
        ${outlook.map((line) => line && html`<p class="tile">${clauses(line)}</p>`)} ${code}
      </aside>`
    }`;
}
