// What has been said: chat, words at the seats, passing notices, and news for a screen reader.

import { note, tab } from "./tab.js";

const BUBBLE_MS = 4_000;
const MOST_KEPT = 100;
/** A longer line of chat does not fit on the table, and passes as a notice. */
const BUBBLE_LENGTH = 40;
/** Of a longer line still, a notice has the beginning and the chat has the rest. */
const NOTICE_LENGTH = 90;

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  return letters.length > NOTICE_LENGTH ? `${letters.slice(0, NOTICE_LENGTH).join("")}…` : text;
}

export class Talk {
  /** @type {Said[]} */
  chat = tab.chat;
  /** Whether the chat's panel is open. */
  chatting = false;
  unread = 0;
  /** @type {Map<number, { seat: number, text: string }>} By seat, the latest last. */
  bubbles = new Map();
  /** @type {{ key: number, text: string } | null} */
  notice = null;
  /** @type {{ key: number, text: string }[]} */
  news = [];
  /** @type {Advice | null} What was last asked for. It stays until the player has moved. */
  hint = null;
  /** How often the screen has been touched since the link was lost. */
  tapsWhileLost = 0;
  #remark = { seat: -1, text: "" };
  #keys = 0;
  #positionKey = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {Update} update
   * @param {Remark[]} remarks Those of its remarks that are made on this screen.
   */
  hear({ scene, seat: own, game, phase, table, tournament, legal }, remarks) {
    const place = tournament?.id ?? table;
    if (place !== tab.chatAt) {
      this.chat = [];
      this.unread = 0;
      this.bubbles.clear();
    }
    this.chat = [...this.chat, ...scene.chat].slice(-MOST_KEPT);
    if (place !== tab.chatAt || scene.chat.length) note({ chat: this.chat, chatAt: place });
    const fresh = scene.chat.filter((line) => line.seat !== own || own === null);
    if (!this.chatting) this.unread += fresh.length;
    if (!legal.length) this.hint = null;
    const news = scene.news.map((text) => ({ key: ++this.#keys, text }));
    this.news = [...this.news, ...news].slice(-MOST_KEPT);
    for (const { seat, text } of remarks.slice(-1)) {
      // Computers talk a lot, so only the last to speak has a bubble.
      if (this.bubbles.get(this.#remark.seat) === this.#remark)
        this.bubbles.delete(this.#remark.seat);
      this.#remark = this.#bubble(seat, text);
    }
    const atPoker = game === "poker" && (phase === "playing" || phase === "between");
    for (const { seat, name, text } of scene.chat) {
      if (seat !== null && atPoker && text.length <= BUBBLE_LENGTH) this.#bubble(seat, text);
      else if (!this.chatting) this.toast(`${name}: ${shortened(text)}`);
    }
    if (phase !== "waiting" && !scene.chat.length) this.toast(scene.notes.join(" "));
  }

  /** @param {boolean} open */
  showChat(open) {
    this.chatting = open;
    this.unread = 0;
    this.#changed();
  }

  /** @param {Advice | null} advice Null puts the hint away. */
  showHint(advice) {
    this.hint = advice;
    this.#changed();
  }

  /** @param {string} text It stays for as long as it takes to read. */
  toast(text) {
    if (!text) return;
    const notice = (this.notice = { key: ++this.#keys, text });
    setTimeout(
      () => {
        if (this.notice === notice) this.notice = null;
        this.#changed();
      },
      2_000 + 45 * text.length,
    );
    this.#changed();
  }

  /** @param {string} text A refusal or a hint, which is true only of the position as it stands. */
  tellOfPosition(text) {
    this.toast(text);
    if (text) this.#positionKey = this.#keys;
  }

  leavePosition() {
    if (this.notice?.key !== this.#positionKey) return;
    this.notice = null;
    this.#changed();
  }

  /**
   * @param {number} seat
   * @param {string} text
   */
  #bubble(seat, text) {
    const bubble = { seat, text };
    this.bubbles.delete(seat);
    this.bubbles.set(seat, bubble);
    setTimeout(() => {
      if (this.bubbles.get(seat) === bubble) this.bubbles.delete(seat);
      this.#changed();
    }, BUBBLE_MS);
    return bubble;
  }
}
