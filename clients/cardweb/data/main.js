// Starts the page, and chooses the screen.

import { setAtTable } from "./awake.js";
import { button } from "./button.js";
import { designed, followLookOptions } from "./design.js";
import { kept } from "./kept.js";
import { Door, Hall } from "./lobby.js";
import { Looking } from "./looking.js";
import { forgetWidths } from "./measure.js";
import { notices } from "./notices.js";
import { SheetPanel } from "./panel.js";
import { audible, play, speak } from "./sound.js";
import { SheetStack } from "./stack.js";
import { Table, isTurn } from "./table.js";
import { Talk } from "./talk.js";
import { Keypad } from "./tv/keypad.js";
import { followRemote } from "./tv/remote.js";
import { Tv } from "./tv/tv.js";
import { h, html, render, useState } from "./vendor/preact.js";
import { Visit } from "./visit.js";
import { floorRequest, hasTheFloor } from "./voices.js";

const talk = new Talk(draw);
const told = (/** @type {string} */ text) => talk.toast(text);
const visit = new Visit(location.pathname === "/tv", {
  changed: draw,
  moved: () => stack.follow(),
  told,
  advised: (advice) => (visit.update?.game === "speed" ? told(advice.text) : talk.showHint(advice)),
  updated: announce,
  offered: (sheet) => stack.open(sheet),
});
/** @type {SheetStack} */
const stack = new SheetStack(visit, { changed: draw, told });
let wasTurn = false;
let due = false;

/** @param {Update} update */
function announce(update) {
  // Ten phones at one table should not all rattle the same chips, and say the same words.
  const hushed = !visit.tv && visit.accompanied && update.game === "poker";
  talk.hear(update, hushed ? [] : update.scene.remarks);
  const turn = isTurn(update);
  const called = turn && !wasTurn;
  wasTurn = turn;
  if (called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
  const request = visit.tv && floorRequest(update, kept.sound && audible());
  if (request) visit.send(request);
  if (!kept.sound) return;
  if (called) play("turn");
  if (hushed) return;
  update.scene.sounds.filter((sound) => !(called && sound === "turn")).forEach(play);
  if (hasTheFloor(update)) update.scene.remarks.forEach(speak);
}

function Page() {
  const [renaming, rename] = useState(false);
  if (visit.refusal && visit.tv) return h(Keypad, { visit });
  if (visit.refusal) {
    return html`<main class="notice">
      <p role="alert">${visit.refusal}</p>
      ${button("Try again", () => visit.enter(true))}
    </main>`;
  }
  const { update } = visit;
  const panel = h(SheetPanel, { visit, talk, stack, turn: update !== null && isTurn(update) });
  if (visit.tv) return [h(Tv, { visit, talk, stack }), panel];
  const foot = notices(visit, talk, !stack.top);
  if (renaming || visit.atDoor) {
    return [h(Door, { visit, stack, named: () => rename(false) }), panel, foot];
  }
  if (update) return [h(Table, { visit, talk, stack, update }), panel];
  if (stack.lobby.body && !visit.seeking) {
    return [h(Hall, { visit, stack, rename: () => rename(true) }), panel, foot];
  }
  return [html`<main class="notice">${h(Looking, null)}</main>`, null, foot];
}

function draw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    if (!visit.lost) talk.tapsWhileLost = 0;
    if (!visit.update) talk.chatting = false;
    document.title = `${wasTurn && visit.update ? "● Your turn · " : ""}${visit.welcome?.room || "cardd"}`;
    document.documentElement.classList.toggle("tv", visit.tv);
    followLookOptions();
    const page = html`${h(Page, null)}
      <div class="unseen" role="log">
        ${talk.news.map(({ key, text }) => html`<p key=${key}>${text}</p>`)}
      </div>`;
    render(page, document.body);
    setAtTable(!visit.refusal && (visit.tv || visit.update !== null));
  });
}

/** The invitation is taken out of the address so that a reload is no new arrival. */
function arrive() {
  const [invitation = "", ...more] = location.hash.slice(1).split("&");
  const extras = new URLSearchParams(more.join("&"));
  const [name, code] = [extras.get("be"), extras.get("code")];
  if (name && code && !visit.tv) visit.prove(name, code);
  if (invitation) visit.present(invitation);
  history.replaceState(null, "", location.pathname);
  visit.enter(Boolean(invitation) && !visit.tv);
  draw();
}

// Buttons are disabled while the link is down, so a tap is answered by the notice that says so.
addEventListener("pointerdown", () => {
  if (!visit.lost) return;
  talk.tapsWhileLost++;
  draw();
});
// Asked for now, the font comes while the socket is opened, and the table is laid out only once.
// If it does not come, the device's own is used.
for (const weight of [500, 700])
  document.fonts.load(`${weight} 1em ${designed("family")}`).catch(() => {});
document.fonts.addEventListener("loadingdone", () => {
  forgetWidths();
  draw();
});
if (visit.tv) followRemote();
addEventListener("hashchange", arrive);
arrive();
// A panel needs <dialog>, which some browsers lack although they can read all of this.
if (window.HTMLDialogElement) document.documentElement.setAttribute("data-started", "");
