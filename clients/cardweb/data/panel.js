// The panel that opens over the table or the lobby, and the top sheet of the stack inside it.

import { button } from "./button.js";
import { Form } from "./form.js";
import { Menu } from "./menu.js";
import { notices } from "./notices.js";
import { Ticking, classes, icon, minutes } from "./parts.js";
import { Replay } from "./poker/replay.js";
import { Report } from "./report.js";
import { h, html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { OpenSheet } from "./sheet.js" */
/** @import { SheetStack } from "./stack.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @param {string} name
 * @param {string} spoken
 * @param {() => void} press
 */
const iconButton = (name, spoken, press) =>
  button(icon(name), press, { key: name, look: "plain", spoken, safe: true });

/**
 * A panel hides the table's clock, so the way back to the table shows the time that is left.
 * @param {Visit} visit
 * @param {() => void} press
 */
function turnButton(visit, press) {
  const due = visit.update?.due_ms ?? null;
  const text = () => (due === null ? "Your turn" : `Your turn ${minutes(due - visit.clockMs)}`);
  const traits = { key: "turn", look: "call", spoken: "Your turn", safe: true };
  return button(h(Ticking, { text }), press, traits);
}

/**
 * The browser's Back closes whatever uses this. That takes one extra entry in its history, which
 * is used again the next time.
 * @param {() => void} shut
 */
export function useBack(shut) {
  useLayoutEffect(() => {
    if (!history.state) history.pushState("panel", "");
    addEventListener("popstate", shut);
    return () => removeEventListener("popstate", shut);
  }, []);
}

/**
 * @param {object} props
 * @param {Visit} props.visit
 * @param {string} props.title
 * @param {() => void} props.close
 * @param {() => void} [props.back]
 * @param {(() => void) | false} [props.turn] While the table waits for this player, the way to it.
 * @param {Markup} props.notice
 * @param {Markup} [props.tool] One more button for its top line.
 * @param {string} [props.look]
 * @param {Markup} [props.children]
 */
export function Panel({ visit, title, close, back, turn, notice, tool, look, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useBack(() => dialog.current?.close());
  // The second half of a double tap on what opened the panel must not close it again.
  const outside = (/** @type {MouseEvent} */ event) =>
    event.target === dialog.current && event.detail < 2 && close();
  return html`<dialog
    ref=${dialog}
    class="prose ${look ?? ""} ${turn ? "calling" : ""}"
    aria-label=${title}
    onClose=${close}
    onClick=${outside}
  >
    <header>
      ${back && iconButton("back", "Back", back)}
      <h2>${title}</h2>
      ${turn && turnButton(visit, turn)} ${tool}${iconButton("close", "Close", close)}
    </header>
    ${notice}${children}
  </dialog>`;
}

/**
 * All of a sheet but its title, by the renderer for its kind.
 * @param {SheetStack} stack
 * @param {OpenSheet} sheet
 */
export function drawSheet(stack, sheet) {
  const body = /** @type {Sheets.Sheet} */ (sheet.body);
  return html`<p class="muted">${body.subtitle}</p>
    ${body.kind === "report" && h(Report, { stack, sheet, report: body })}
    ${body.kind === "form" && h(Form, { stack, sheet, form: body })}
    ${body.kind === "menu" && h(Menu, { stack, sheet, menu: body })}${drawPages(stack, sheet, body)}`;
}

/**
 * @param {SheetStack} stack
 * @param {OpenSheet | null} sheet
 * @param {Sheets.Sheet} body
 */
export const drawPages = (stack, sheet, { pages }) =>
  pages.length > 0 &&
  html`<div class="row">${pages.map((page) => stack.button(sheet, page, { turns: true }))}</div>`;

/** @param {{ stack: SheetStack, sheet: OpenSheet }} props It is drawn afresh for each sheet. */
function Scroller({ stack, sheet }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => element.current?.focus(), []);
  useLayoutEffect(() => element.current?.scrollTo(0, sheet.scrollTop), [sheet.about]);
  const note = () => (sheet.scrollTop = element.current?.scrollTop ?? 0);
  return html`<div ref=${element} class="body" tabindex="-1" onScroll=${note}>
    ${drawSheet(stack, sheet)}
  </div>`;
}

/** @param {{ visit: Visit, talk: Talk, stack: SheetStack, turn: boolean }} props */
export function SheetPanel({ visit, talk, stack, turn }) {
  const { top: sheet, replay, sheets, trouble } = stack;
  const [, redraw] = useState({});
  if (!sheet?.body) return null;
  const back = () => stack.back();
  // Only something that is being read is worth coming back to.
  const toTurn = () => (sheet.body?.kind === "report" ? stack.setAside() : stack.dismiss());
  const frame = {
    visit,
    close: () => stack.dismiss(),
    turn: turn && toTurn,
    notice: notices(visit, talk),
  };
  if (replay) {
    const title = [`Hand ${replay.number}`, replay.game].filter(Boolean).join(" · ");
    const steps = h(Replay, { visit, replay, changed: () => redraw({}) });
    return h(Panel, { ...frame, title, back, look: "replaying" }, steps);
  }
  const { body } = sheet;
  // A panel that grew and shrank would move its tabs from under the finger.
  const look = classes({ tall: body.kind === "report" && body.tabs.length > 0 });
  const options = () => stack.open("options");
  const tool = sheet.name === "menu" && button("Options", options, { look: "small", safe: true });
  return h(
    Panel,
    { ...frame, title: body.title, back: sheets.length > 1 ? back : undefined, tool, look },
    trouble && html`<p class="warning trouble" role="alert">${trouble}</p>`,
    h(Scroller, { key: `${sheets.length} ${sheet.name}`, stack, sheet }),
  );
}
