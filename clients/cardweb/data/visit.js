// One stay in the room: coming in, the table, and the way back to it after a break in the link.

import { keep, kept, token } from "./kept.js";
import { Link } from "./link.js";

const PROTOCOL = 1;
/** After these there is no use in dialling again. */
const FINAL = ["invitation_needed", "too_many_passwords", "banned", "kicked", "bad_protocol"];
/** The `id` of a request from a sheet, whose refusal is always shown. */
const CHOSEN = "chosen";

/** @type {(value: unknown) => value is Wire} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A scene's picture is the one that everybody is sent. This lays the viewer's own part over it.
 * @param {Update} update
 * @returns {Update}
 */
function withOwnPicture(update) {
  const picture = /** @type {Wire} */ ({ .../** @type {Wire} */ (update.scene.picture) });
  for (const [key, own] of Object.entries(update.scene.own_picture ?? {})) {
    const shared = picture[key];
    if (Array.isArray(shared) && isRecord(own)) {
      // An object in the place of a list holds some of its items, by their index.
      picture[key] = shared.map((item, index) => {
        if (!(index in own)) return item;
        return isRecord(item) && isRecord(own[index]) ? { ...item, ...own[index] } : own[index];
      });
    } else picture[key] = own;
  }
  return { ...update, scene: { ...update.scene, picture } };
}

export class Visit {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {Update | null} */
  update = null;
  connected = false;
  /** Why the room will not have this browser. */
  refusal = "";
  /** Whether a seat has been asked for, so that the lobby need not flash by. */
  seeking = false;

  #link = new Link({
    opened: () => this.#greet(),
    heard: (notice) => this.#hear(notice),
    lost: () => this.#lose(),
  });
  /** @type {Map<number, (answer: Notice | null) => void>} */
  #asked = new Map();
  #lastId = 0;
  #updatedAt = 0;
  /** The `seq` at which a move has been sent, so that a double tap makes no second one. */
  #movedAt = -1;
  #arriving = false;
  /** @type {string | null} The last table's, which a watcher needs again after a break. */
  #password = null;
  #listener;

  /**
   * @param {boolean} tv A TV is a guest, so it can never be given a seat or its cards.
   * @param {{ changed(): void, moved(): void, updated(update: Update): void, told(text: string): void }} listener
   *   `moved` is called when the table or the lobby may have changed.
   */
  constructor(tv, listener) {
    this.tv = tv;
    this.#listener = listener;
  }

  /** @param {boolean} invited Whether to sit down at once, if there is only one table. */
  enter(invited) {
    this.#arriving = invited;
    this.refusal = "";
    this.#link.dial();
  }

  /** The table's play clock. */
  get clockMs() {
    if (!this.update) return 0;
    const running = this.connected && this.update.phase !== "paused";
    return this.update.clock_ms + (running ? performance.now() - this.#updatedAt : 0);
  }

  /** How much is left of a pause's countdown. */
  get waitMs() {
    return Math.max(0, (this.update?.halt?.wait_ms ?? 0) - (performance.now() - this.#updatedAt));
  }

  /** Whether other people play here, who may be within sight and earshot. */
  get accompanied() {
    const { players = [], seat = null } = this.update ?? {};
    return players.some((player, n) => player?.kind === "person" && n !== seat);
  }

  /** @param {string} id */
  offer(id) {
    return this.update?.scene.offers.find((offer) => offer.id === id);
  }

  /**
   * @param {Offer | undefined} offer
   * @param {Wire} [values] The fields that the player has filled in.
   */
  take(offer, values = {}) {
    if (!offer?.makes || !this.update || !this.connected) return;
    const made = { ...offer.makes, ...values };
    if (made.type) this.send(made);
    else if (this.#movedAt !== this.update.seq) {
      this.#movedAt = this.update.seq;
      this.send({ type: "act", seq: this.update.seq, action: made });
    }
  }

  /** @param {Wire} request It names the update on the screen, unless it names one already. */
  send(request) {
    this.#link.send({ seq: this.update?.seq, ...request });
  }

  /** @param {Wire} request Its sheet has closed, so the player is told even if it is stale. */
  sendChosen(request) {
    this.send({ ...request, id: CHOSEN });
  }

  /**
   * Gives the answer or the refusal, or null if the link broke first.
   * @param {Wire} request
   * @returns {Promise<Notice | null>}
   */
  ask(request) {
    if (!this.connected) return Promise.resolve(null);
    const { password } = /** @type {Record<string, string>} */ (request.values ?? {});
    this.#password = password ?? this.#password;
    this.send({ ...request, id: ++this.#lastId });
    return new Promise((resolve) => this.#asked.set(this.#lastId, resolve));
  }

  /**
   * @param {string} table
   * @param {boolean} watch
   */
  async join(table, watch) {
    this.seeking = true;
    const answer = await this.ask({ type: "join", table, watch, password: this.#password });
    if (answer?.type !== "error") return;
    if (answer.code === "table_full" && !watch) {
      this.#listener.told(answer.message);
      await this.join(table, true);
      return;
    }
    if (answer.code !== "unknown_table") this.#listener.told(answer.message);
    this.#stand();
    this.#listener.changed();
  }

  #greet() {
    const who = this.tv
      ? { name: "TV", screen: true }
      : { name: kept.name, face: kept.face, token: token() };
    const reads = { protocol: PROTOCOL, scenes: true, patches: true };
    this.send({ type: "hello", ...reads, ...who, invitation: kept.invitation });
  }

  /** @param {Notice} notice */
  #hear(notice) {
    const id = "id" in notice ? Number(notice.id) : 0;
    const asker = this.#asked.get(id);
    this.#asked.delete(id);
    if (notice.type === "error") this.#movedAt = -1;
    if (asker) asker(notice);
    else if (notice.type === "welcome") this.#comeIn(notice);
    else if (notice.type === "lobby") this.#browse(notice);
    else if (notice.type === "update") this.#see(withOwnPicture(notice));
    else if (notice.type === "error") this.#refused(notice);
    else if (notice.type === "left" || notice.type === "slowed") {
      if (notice.type === "left") this.#stand();
      this.#listener.told(notice.message);
    } else if (notice.type === "advice") this.#listener.told(notice.scene.said.join(" "));
    this.#listener.changed();
  }

  /** @param {Welcome} welcome */
  #comeIn(welcome) {
    this.welcome = welcome;
    this.connected = true;
    this.#movedAt = -1;
    const last = this.update?.table ?? "";
    const seat = welcome.tables.includes(last) ? last : welcome.tables[0];
    const watched = this.tv ? last : kept.watching;
    this.#arriving &&= !seat;
    if (seat) this.join(seat, false);
    else if (watched && !this.#arriving) this.join(watched, true);
    else this.update = null;
    this.seeking ||= this.#arriving;
    this.send({ type: "browse", always: this.tv });
  }

  /** @param {Lobby} lobby */
  #browse(lobby) {
    this.lobby = lobby;
    this.#listener.moved();
    if (!this.#arriving) return;
    this.#arriving = this.seeking = false;
    const [only, other] = lobby.tables;
    if (only && !other && !only.locked) this.join(only.table, false);
  }

  /** @param {Update} update */
  #see(update) {
    this.update = update;
    this.seeking = false;
    this.#updatedAt = performance.now();
    this.#remember(update.seat === null ? update.table : "");
    this.#listener.updated(update);
    this.#listener.moved();
  }

  #stand() {
    this.update = null;
    this.seeking = false;
    this.#remember("");
    this.#listener.moved();
    this.send({ type: "browse", always: this.tv });
  }

  /** @param {string} watching */
  #remember(watching) {
    if (!this.tv && watching !== kept.watching) keep({ watching });
  }

  /** @param {Refusal} error */
  #refused(error) {
    if (FINAL.includes(error.code)) {
      this.refusal = error.message;
      this.#link.stop();
    } else if (error.code !== "stale" || error.id === CHOSEN) this.#listener.told(error.message);
  }

  #lose() {
    this.connected = false;
    for (const asker of this.#asked.values()) asker(null);
    this.#asked.clear();
    this.#listener.changed();
  }
}
