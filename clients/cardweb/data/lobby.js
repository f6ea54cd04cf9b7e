// The two screens before a table: the door, with the form for a name, and the room's lobby.

import { button } from "./button.js";
import { drawSheet } from "./panel.js";
import { fan } from "./parts.js";
import { OpenSheet } from "./sheet.js";
import { html, useState } from "./vendor/preact.js";

/** @import { SheetStack } from "./stack.js" */
/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, stack: SheetStack, named: () => void }} props */
export function Door({ visit, stack, named }) {
  const [, redraw] = useState({});
  const [sheet] = useState(() => {
    const changed = () => redraw({});
    const form = new OpenSheet(visit, "name", { changed, refused: changed, done: named });
    form.ask();
    return form;
  });
  return html`<main class="door">
    <div class="crest" aria-hidden="true">
      ${fan(["Ac", "Kd", "Qs", "Jh"].map((card) => ({ card })))}
      <h1>${sheet.body?.title}</h1>
    </div>
    ${sheet.body && drawSheet(stack, sheet)}
  </main>`;
}

/** @param {{ visit: Visit, stack: SheetStack, rename: () => void }} props */
export function Hall({ visit, stack, rename }) {
  return html`<main class="hall">
    <header>
      <h1>${stack.lobby.body?.title}</h1>
      ${button("Options", () => stack.open("options"), { safe: true })}
      ${button(visit.welcome?.name, rename, { spoken: "Change your name" })}
    </header>
    ${drawSheet(stack, stack.lobby)}
  </main>`;
}
