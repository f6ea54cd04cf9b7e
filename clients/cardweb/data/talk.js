// What has been said: chat, words at the seats, passing notices, and news for a screen reader.

import { note, tab } from "./tab.js";

const BUBBLE_MS = 4_000;
const MOST_KEPT = 100;

export class Talk {
  /** @type {Said[]} */
  chat = tab.chat;
  unread = 0;
  /** @type {Map<number, { text: string }>} By seat. */
  bubbles = new Map();
  /** @type {{ key: number, text: string }[]} */
  toasts = [];
  /** @type {{ key: number, text: string }[]} */
  news = [];
  #remark = { seat: -1, text: "" };
  #keys = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {Update} update
   * @param {Remark[]} remarks Those of its remarks that are made on this screen.
   */
  hear({ scene, seat: own, game, phase, table, tournament }, remarks) {
    const place = tournament?.id ?? table;
    if (place !== tab.chatAt) {
      this.chat = [];
      this.unread = 0;
      this.bubbles.clear();
    }
    this.chat = [...this.chat, ...scene.chat].slice(-MOST_KEPT);
    if (place !== tab.chatAt || scene.chat.length) note({ chat: this.chat, chatAt: place });
    this.unread += scene.chat.filter((line) => line.seat !== own || own === null).length;
    const news = scene.news.map((text) => ({ key: ++this.#keys, text }));
    this.news = [...this.news, ...news].slice(-MOST_KEPT);
    for (const { seat, text } of remarks.slice(-1)) {
      // Computers talk a lot, and a bubble covers a name. So only the last to speak has one.
      if (this.bubbles.get(this.#remark.seat) === this.#remark)
        this.bubbles.delete(this.#remark.seat);
      this.#remark = this.#bubble(seat, text);
    }
    for (const { seat, name, text } of scene.chat) {
      if (seat !== null && game === "poker" && phase !== "waiting") this.#bubble(seat, text);
      else this.toast(`${name}: ${text}`);
    }
    if (phase !== "waiting" && !scene.chat.length) this.toast(scene.notes.join(" "));
  }

  /** @param {string} text It stays for as long as it takes to read. */
  toast(text) {
    if (!text) return;
    const toast = { key: ++this.#keys, text };
    this.toasts = [...this.toasts.filter((each) => each.text !== text).slice(-1), toast];
    setTimeout(
      () => {
        this.toasts = this.toasts.filter((each) => each !== toast);
        this.#changed();
      },
      2_000 + 45 * text.length,
    );
    this.#changed();
  }

  /**
   * @param {number} seat
   * @param {string} text
   */
  #bubble(seat, text) {
    const bubble = { seat, text };
    this.bubbles.set(seat, bubble);
    setTimeout(() => {
      if (this.bubbles.get(seat) === bubble) this.bubbles.delete(seat);
      this.#changed();
    }, BUBBLE_MS);
    return bubble;
  }
}
