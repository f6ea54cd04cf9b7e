// Which table the TV shows, and the reports that it keeps beside that.

import { durationMs } from "../design.js";
import { useAfter } from "../parts.js";
import { OpenSheet } from "../sheet.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";

/** @import { Visit } from "../visit.js" */

/** Longer than any evening. A TV that was left open must not greet next week with old debts. */
const RESULTS_KEPT_MS = 8 * 3600 * 1000;

/**
 * One of the room's reports, once it has come. It stays as it was if the room stops giving it.
 * @param {Visit} visit
 * @param {string} name
 * @param {string | null} about Null while it is not wanted.
 * @param {unknown} [occasion] It is asked for again whenever this changes.
 */
export function useReport(visit, name, about, occasion) {
  const [found, keep] = useState({ about, body: /** @type {Sheets.Sheet | null} */ (null) });
  useEffect(() => {
    if (about === null) return keep({ about, body: null });
    const changed = () => keep({ about, body: sheet.body });
    /** @type {OpenSheet} */
    const sheet = new OpenSheet(visit, name, { changed, refused() {}, done() {} });
    sheet.ask(about);
    return () => sheet.rest();
  }, [about, occasion, visit.connected]);
  return found.about === about && found.body?.kind === "report" ? found.body : null;
}

/**
 * The TV follows the room's main table. Gives the update to show, and the tables to choose from.
 * @param {Visit} visit
 */
export function useMainTable(visit) {
  const { update: live, connected } = visit;
  // A finished table closes once its people have gone, and its last update is then all there is.
  const results = useRef(/** @type {Update | null} */ (null));
  const seenAt = useRef(0);
  if (live) [results.current, seenAt.current] = [live.phase === "over" ? live : null, Date.now()];
  else if (Date.now() - seenAt.current > RESULTS_KEPT_MS) results.current = null;
  const update = live ?? results.current;
  const tables = (visit.lobby?.tables ?? []).filter(({ locked }) => !locked);
  const main = tables.find((each) => each.main);
  // Results stay up until the next game: one that has begun, or has gathered some people.
  const hasGame = main && (main.phase !== "waiting" || main.here > 1);
  const wanted = update?.phase !== "over" || hasGame ? main?.table : undefined;
  useEffect(() => {
    const isThere = wanted === (live?.tournament?.id ?? live?.table);
    if (wanted && connected && !isThere) visit.join(wanted, true);
  }, [wanted, connected, live === null]);
  const watched = tables.find(({ table }) => table === (update?.tournament?.id ?? update?.table));
  return { update, tables, watched };
}

/**
 * Within a tournament it goes to where the action is, once it has shown how a hand ended.
 * Gives the report of every table, while there are several.
 * @param {Visit} visit
 * @param {PokerUpdate | null} update
 * @param {boolean} busy Whether it has something of this table's still to tell.
 */
export function useFloor(visit, update, busy) {
  const several = (update?.tournament?.tables.filter(Boolean).length ?? 0) > 1;
  const floor = useReport(visit, "floor", several ? "" : null, update?.table);
  const ended = Boolean(update?.scene.picture.result);
  const seen = useAfter(ended, durationMs("beat"));
  useEffect(() => {
    const table = floor?.offers[0].makes?.table;
    const free = !busy && !visit.seeking && (seen || !ended);
    if (table && table !== update?.table && free) visit.join(String(table), true);
  }, [floor]);
  return floor;
}
