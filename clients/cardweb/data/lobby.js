// The two screens before a table: the door, with the form for a name, and the room's lobby.

import { button } from "./button.js";
import { kept } from "./kept.js";
import { drawSheet } from "./panel.js";
import { fan } from "./parts.js";
import { OpenSheet } from "./sheet.js";
import { html, useEffect, useRef, useState } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Visit } from "./visit.js" */

/**
 * Asks a newcomer's name. Where the room has people, one of them can be picked instead.
 * @param {{ visit: Visit, stack: SheetStack, named: () => void }} props `named` closes it.
 */
export function Door({ visit, stack, named }) {
  const [, redraw] = useState({});
  const changed = () => redraw({});
  const [changing, change] = useState(false);
  const [who] = useState(
    () => new OpenSheet(visit, "who", { changed, refused: changed, done() {} }),
  );
  const [sheet] = useState(() => {
    const done = () => {
      const { name = kept.name, face = kept.face, new_pin: pin = "" } = form.edits;
      visit.introduce({ name: name.trim(), face, pin: pin.trim() });
      named();
    };
    /** @type {OpenSheet} */
    const form = new OpenSheet(visit, "name", { changed, refused: changed, done });
    if (visit.welcome?.known) form.edits.name = visit.welcome.name;
    form.ask(visit.welcome?.known ? "" : "new");
    return form;
  });
  const asks = visit.connected && visit.welcome?.sheet === "who";
  const refusal = visit.welcome?.known ? "" : visit.whyNotNew;
  const warning = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    warning.current?.scrollIntoView({ block: "center" });
  }, [refusal]);
  const watch = async () => {
    const { rejections } = sheet;
    await sheet.submit();
    visit.onlyWatches = sheet.rejections === rejections;
  };
  // It is asked for again once a form that lay over it has closed, since that may have changed it.
  useEffect(() => {
    if (asks && !stack.top) who.ask();
    change(false);
    return () => who.rest();
  }, [asks, stack.top]);
  // The page has a form of its own in the place of the first group, which is "I'm new".
  if (who.body?.kind === "menu") who.body.groups = who.body.groups.slice(-1);
  // The menu asks to be fetched again only while this browser waits for somebody's word.
  if (asks && who.body?.again_ms && !changing) {
    const [headline, ...more] = who.body.subtitle.split(". ");
    const items = who.body.kind === "menu" ? who.body.groups[0].items : [];
    const prove = items.find(({ offer }) => offer.id === "prove")?.offer;
    return html`<main class="notice patient">
      <h1 role="status">${headline.replace(/\.$/, "")}</h1>
      <p>Keep this page open. It goes on by itself.</p>
      <p class="muted advice">${more.join(". ")}</p>
      ${prove && stack.button(who, prove)} ${button("Give another name", () => change(true))}
    </main>`;
  }
  return html`<main class="door prose">
    <div class="crest" aria-hidden="true">
      ${
        !asks &&
        fan(
          ["Ac", "Kd", "Qs", "Jh"].map((card) => ({ card })),
          { courts: true },
        )
      }
      <h1>${sheet.body?.title}</h1>
    </div>
    ${asks && who.body && html`<section class="known">${drawSheet(stack, who)}</section>`}
    <section class="newcomer">
      ${asks && who.body && html`<h3>I'm new</h3>`}
      ${refusal && html`<p class="warning" role="alert" ref=${warning}>${refusal}</p>`}
      ${sheet.body && drawSheet(stack, sheet)}
    </section>
    ${asks && button("Just watch", watch, { key: "watch", look: "small" })}
    ${visit.welcome?.known && button("Cancel", named, { key: "cancel", look: "small", safe: true })}
  </main>`;
}

/** @param {{ visit: Visit, stack: SheetStack, rename: () => void }} props */
export function Hall({ visit, stack, rename }) {
  return html`<main class="hall prose">
    <header>
      <h1>${stack.lobby.body?.title}</h1>
      ${button("Options", () => stack.open("options"), { safe: true })}
      ${button(visit.welcome?.name, rename, { spoken: "Change your name" })}
    </header>
    ${drawSheet(stack, stack.lobby)}
  </main>`;
}
