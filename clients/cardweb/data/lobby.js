// Before a table: giving a name, and the room's list of tables.

import { keep, kept } from "./kept.js";
import { Invite, Leaders } from "./night.js";
import { Panel, button, face, fan, submit, typed } from "./parts.js";
import { h, html, useState } from "./vendor/preact.js";

/** @import { Visit } from "./visit.js" */

const FACES = "fox bear panda cat owl rabbit frog dog penguin tabby".split(" ");

/** @param {{ named: () => void }} props */
export function Door({ named }) {
  const [name, setName] = useState(kept.name);
  const [chosen, choose] = useState(kept.face);
  const enter = () => {
    keep({ name: name.trim(), face: chosen });
    named();
  };
  const portrait = (/** @type {string} */ animal, /** @type {number} */ n) =>
    html`<button
      type="button"
      class="plain"
      aria-label=${animal}
      aria-pressed=${animal === chosen}
      onClick=${() => choose(animal)}
    >
      ${face({ face: animal, ground: n % 8 })}
    </button>`;
  return html`<main class="door">
    <div class="crest" aria-hidden="true">
      ${fan(["Ac", "Kd", "Qs", "Jh"].map((card) => ({ card })))}
      <h1>cardd</h1>
    </div>
    <form onSubmit=${submit(enter)}>
      <label for="name">Your name</label>
      <input
        id="name"
        autofocus
        maxlength="12"
        autocomplete="nickname"
        enterkeyhint="go"
        value=${name}
        onInput=${(/** @type {Event} */ event) => setName(typed(event))}
      />
      <div class="faces" role="group" aria-label="Your face">${FACES.map(portrait)}</div>
      <button class="gold" disabled=${!name.trim()}>Join</button>
    </form>
  </main>`;
}

/** @param {{ enter: (password: string) => void }} props */
function Password({ enter }) {
  const [password, set] = useState("");
  return html`<form class="row" onSubmit=${submit(() => enter(password))}>
    <input
      type="password"
      aria-label="The table's password"
      onInput=${(/** @type {Event} */ event) => set(typed(event))}
    />
    <button class="gold">Join</button>
  </form>`;
}

/** @param {{ visit: Visit, lobby: Lobby["scene"], rename: () => void }} props */
export function Hall({ visit, lobby, rename }) {
  const [panel, open] = useState(/** @type {[string, Markup] | null} */ (null));
  const join = (/** @type {Listing} */ { table, locked, yours }, /** @type {boolean} */ watch) => {
    const enter = (/** @type {string} */ password) => visit.join(table, watch, password);
    if (locked && !yours) open(["The table's password", h(Password, { enter })]);
    else visit.join(table, watch);
  };
  const tables = lobby.tables.map(
    ({ listing, title, state }) =>
      html`<li class="tile">
        <h3>${title}</h3>
        <p>${listing.people.join(", ")}</p>
        <p class="muted">${state}</p>
        <div class="row">
          ${!listing.yours && button("Watch", () => join(listing, true))}
          ${
            (listing.yours || listing.free > 0) &&
            button(listing.yours ? "Back to your seat" : "Sit down", () => join(listing, false), {
              look: "gold",
            })
          }
        </div>
      </li>`,
  );
  const openings = lobby.openings.map(({ title, about, makes }) =>
    button(html`<b>${title}</b><small>${about}</small>`, () => visit.send(makes), { look: "tile" }),
  );
  return html`<main class="hall">
    <header>
      <h1>${visit.welcome?.room || "cardd"}</h1>
      <button aria-label="Change your name" onClick=${rename}>${visit.welcome?.name}</button>
    </header>
    <h2>Tables</h2>
    ${
      tables.length
        ? html`<ul class="tiles">
            ${tables}
          </ul>`
        : html`<p class="muted">Nobody is playing yet.</p>`
    }
    <div class="row">
      ${button("The club", () => open(["The club", h(Leaders, { visit })]))}
      ${button("Invite", () => open(["Invite a friend", h(Invite, { visit })]))}
    </div>
    <h2>Open a table</h2>
    <div class="tiles">${openings}</div>
    ${panel && h(Panel, { title: panel[0], close: () => open(null) }, panel[1])}
  </main>`;
}
