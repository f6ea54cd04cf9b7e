// The table's chat, for a panel: what has been said, the quick reactions, and a line to type.

import { button, traitsOf } from "./button.js";
import { typed } from "./parts.js";
import { html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */

/** @param {{ visit: Visit, talk: Talk, update: Update, close: () => void }} props */
export function Chat({ visit, talk, update, close }) {
  const [text, setText] = useState("");
  const latest = talk.chat[talk.chat.length - 1];
  const lines = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => lines.current?.scrollTo(0, lines.current.scrollHeight), [latest]);
  const say = () => {
    visit.send({ type: "chat", text });
    setText("");
  };
  const react = (/** @type {Offer} */ offer) => {
    const press = () => {
      visit.take(offer);
      close();
    };
    return button(offer.label, press, traitsOf(offer));
  };
  const send = text.trim() && visit.connected ? say : undefined;
  return html`<div class="body">
    <div class="chat" ref=${lines}>
      ${talk.chat.map((line) => html`<p><b>${line.name}</b> ${line.text}</p>`)}
    </div>
    <div class="row">
      ${update.scene.offers.filter(({ id }) => id.startsWith("react_")).map(react)}
    </div>
    <form class="row">
      <input
        aria-label="Say something"
        placeholder="Say something"
        maxlength="300"
        enterkeyhint="send"
        value=${text}
        onInput=${(/** @type {Event} */ event) => setText(typed(event))}
      />
      ${button("Send", send, { look: "gold", safe: true, submits: true })}
    </form>
  </div>`;
}
