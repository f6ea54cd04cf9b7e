// The panels that open over a table.

import { followAwakeOption } from "./awake.js";
import { sizer } from "./betting.js";
import { Coach } from "./coach.js";
import { Players, Settings } from "./hosting.js";
import { keep, kept } from "./kept.js";
import { Invite, Leaders, Ledger, PastHands } from "./night.js";
import { button, submit, typed, useAnswer } from "./parts.js";
import { followSoundOptions } from "./sound.js";
import { h, html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{ visit: Visit, talk: Talk, update: Update, open: (panel: string) => void }} Props */

/** @type {Record<string, string>} The offers that the menu holds, and any need to ask twice. */
const IN_MENU = {
  advice: "",
  sit_out: "",
  straddle: "",
  run_twice: "",
  wait: "",
  split_icm: "",
  split_chips: "",
  add_computer: "",
  pause: "",
  resume: "",
  restart: "Press again to begin afresh",
  new_game: "Press again to begin afresh",
  finish: "Press again to end it",
};

/** @param {Props} props */
function Menu({ visit, update, open }) {
  const poker = update.game === "poker";
  const to = (/** @type {string} */ label, /** @type {string} */ name) =>
    button(label, () => open(name));
  const take = (/** @type {Offer} */ offer) => () => {
    visit.take(offer);
    open("");
  };
  const offers = Object.keys(IN_MENU)
    .flatMap((id) => visit.offer(id) ?? [])
    .filter(({ makes }) => makes?.type)
    .map((offer) => button(offer.label, take(offer), { key: offer.id, doubt: IN_MENU[offer.id] }));
  const begun = update.phase !== "waiting";
  const seated = update.seat !== null && begun && update.phase !== "over";
  return html`<div class="grid">
      ${offers}${visit.offer("top_up") && to("Top up", "top_up")}
      ${update.scene.host && [to("Settings", "settings"), to("Players", "players")]}
    </div>
    <div class="grid">
      ${poker && begun && [to("The ledger", "ledger"), to("Earlier hands", "hands")]}
      ${poker && begun && to("The coach", "coach")} ${poker && to("The club", "club")}
      ${update.tournament && to("The tournament", "tournament")}
      ${update.game === "patience" && to("High scores", "scores")} ${to("Statistics", "stats")}
      ${to("Invite", "invite")}${to("Options", "options")}${to("Help", "help")}
    </div>
    ${button("Leave the table", () => visit.send({ type: "leave" }), {
      doubt: seated ? "Press again to give up your seat" : "",
    })}`;
}

/** @param {Props} props */
function Chat({ visit, talk, update, open }) {
  const [text, setText] = useState("");
  const latest = talk.chat[talk.chat.length - 1];
  const lines = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => lines.current?.scrollTo(0, lines.current.scrollHeight), [latest]);
  const say = () => {
    visit.send({ type: "chat", text });
    setText("");
  };
  const react = (/** @type {Offer} */ offer) =>
    button(offer.label, () => {
      visit.take(offer);
      open("");
    });
  return html`<div class="chat" ref=${lines}>
      ${talk.chat.map((line) => html`<p><b>${line.name}</b> ${line.text}</p>`)}
    </div>
    <div class="row">
      ${update.scene.offers.filter(({ id }) => id.startsWith("react_")).map(react)}
    </div>
    <form class="row" onSubmit=${submit(say)}>
      <input
        aria-label="Say something"
        placeholder="Say something"
        maxlength="300"
        enterkeyhint="send"
        value=${text}
        onInput=${(/** @type {Event} */ event) => setText(typed(event))}
      />
      <button class="gold" disabled=${!text.trim() || !visit.connected}>Send</button>
    </form>`;
}

function Options() {
  const [, changed] = useState(0);
  const option = (
    /** @type {"sound" | "loud" | "awake" | "cover" | "four_colours"} */ key,
    label = "",
  ) => {
    const flip = () => {
      keep({ [key]: !kept[key] });
      document.documentElement.classList.toggle("four", kept.four_colours);
      followSoundOptions();
      followAwakeOption();
      changed(performance.now());
    };
    return html`<label class="field">
      <b>${label}</b><input type="checkbox" checked=${kept[key]} onChange=${flip} />
    </label>`;
  };
  return [
    option("sound", "Sound"),
    navigator.audioSession && option("loud", "Sound even when the phone is on silent"),
    option("awake", "Keep the screen on"),
    option("cover", "Keep my cards face down among friends"),
    option("four_colours", "A colour for each suit"),
  ];
}

/** @param {string[]} lines */
const sentences = (lines) => lines.map((line) => html`<p>${line}</p>`);

/** @param {{ visit: Visit, request: Wire }} props */
function Report({ visit, request }) {
  const show = (/** @type {{ scene?: { said: string[] } }} */ { scene }) =>
    sentences(scene?.said ?? []);
  return useAnswer(visit, request, show);
}

/** @param {Props} props */
function topUp({ visit, open }) {
  const offer = /** @type {Amount | undefined} */ (visit.offer("top_up"));
  if (!offer?.makes) return html`<p>You can top up between hands.</p>`;
  return sizer(
    visit,
    offer,
    (sum) => `Top up by ${sum}`,
    () => open(""),
  );
}

/** @type {Record<string, string>} What the room cannot know: how a game is played by touch. */
const TOUCH = {
  poker: "Press your cards to look at them. In a draw, press those that you would throw away.",
  speed: "Press a card to play it. Press a gap to move a card into it.",
  patience: "Press a lit place to put the card there. Later, press two cards to swap them.",
  heaps: "Press a match to mark it and those after it, and then press Take.",
};

/**
 * @param {string} name
 * @param {Props} props
 */
export function panelNamed(name, props) {
  const { visit, update } = props;
  const { scene, game, settings } = update;
  const report = (/** @type {Wire} */ request) => h(Report, { visit, request });
  /** @type {Record<string, [string, () => Markup]>} */
  const panels = {
    menu: ["Menu", () => h(Menu, props)],
    chat: ["Chat", () => h(Chat, props)],
    options: ["Options", () => h(Options, null)],
    help: ["Help", () => sentences([scene.how_to_play, TOUCH[game]])],
    invite: ["Invite a friend", () => h(Invite, { visit })],
    settings: ["Settings", () => h(Settings, { visit })],
    players: ["Players", () => h(Players, { visit, update })],
    ledger: ["The ledger", () => h(Ledger, { visit })],
    club: ["The club", () => h(Leaders, { visit })],
    hands: ["Earlier hands", () => h(PastHands, { visit })],
    coach: ["The coach", () => h(Coach, { visit })],
    tournament: ["The tournament", () => sentences(scene.tournament ?? [])],
    top_up: ["Top up", () => topUp(props)],
    stats: ["Statistics", () => report({ type: "ask_stats" })],
    scores: ["High scores", () => report({ type: "ask_scores", game, board: settings.mode })],
  };
  return name ? { title: panels[name][0], body: panels[name][1]() } : null;
}
