// One stay in the room: coming in, the table, and the way back to it after a break in the link.

import { keep, kept, token } from "./kept.js";
import { Link } from "./link.js";
import { note, tab } from "./tab.js";

const PROTOCOL = 1;
/** A page that was opened longer ago than this is no sign that its player has come to play. */
const LEFT_OPEN_MS = 3 * 3600 * 1000;
/** After these there is no use in dialling again. */
const FINAL = ["invitation_needed", "too_many_passwords", "banned", "kicked", "bad_protocol"];
/** The `id` of a request from a sheet, whose refusal is always shown. */
const CHOSEN = "chosen";
/** A move that has had no answer for this long is said to be waiting. */
const SLOW_MS = 1_500;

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
  return { ...update, scene: { ...update.scene, picture, public_picture: update.scene.picture } };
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
  /** The `seq` of a move whose answer is overdue. */
  #overdueAt = -1;
  /** Whether a newcomer said at the door that they have not come to play. */
  onlyWatches = false;
  /** Whether the player is to be taken to the main table, as soon as somebody is at it. */
  #arriving = false;
  /** When the player last came in, by the calendar, which runs on while a phone sleeps. */
  #enteredAt = Date.now();
  /** Whether the player has scanned the code, and seen no table since. */
  #justCame = false;
  /** Whether a new tab has yet to choose between a seat that was kept and the lobby. */
  #choosing = false;
  /** An invitation, or a TV's code, that is kept only if it works. */
  #untried = "";
  /** @type {string | null} The last table's, which a watcher needs again after a break. */
  #password = null;
  /** @type {Wire | null} A request that says who this is, to be made once the room has answered. */
  #introduction = null;
  /** A sheet that the room has offered, which waits until the table or the lobby is on show. */
  #offered = "";
  #listener;
  /** Why the room would not have this browser as the newcomer that it last said it was. */
  whyNotNew = "";

  /**
   * @param {boolean} tv A TV is a guest, so it can never be given a seat or its cards.
   * @param {{ changed(): void, moved(): void, updated(update: Update): void, told(text: string): void, advised(advice: Advice): void, offered(sheet: string): void }} listener
   *   `moved` is called when the table or the lobby may have changed.
   */
  constructor(tv, listener) {
    this.tv = tv;
    this.#listener = listener;
  }

  /** @param {string} invitation It is tried first at the next hello, and then the one kept. */
  present(invitation) {
    // With none to lose, a phone keeps it at once, for a room that it cannot reach just yet.
    if (kept.invitation || this.tv) this.#untried = invitation;
    else keep({ invitation });
  }

  /** @param {boolean} invited Whether to go to the main table. */
  enter(invited) {
    this.#arriving = invited;
    this.#enteredAt = Date.now();
    this.#justCame = invited;
    this.refusal = "";
    this.#lose();
    this.#link.dial();
  }

  /** Whether the player has still to say who they are. */
  get atDoor() {
    if (this.tv || this.update || this.welcome?.known) return false;
    if (this.#introduction && !this.welcome) return false; // The room has yet to be reached.
    return !kept.name || this.welcome?.sheet === "who";
  }

  /**
   * Comes in as somebody new or, if the room knows this browser, under a new name and face.
   * @param {{ name: string, face: string, pin: string }} person
   */
  introduce({ name, face, pin }) {
    const was = this.welcome?.known && this.welcome.name;
    this.#introduction = was
      ? { type: "rename_person", name: was, to: name }
      : { type: "be", new: true, name, pin: pin || null };
    this.whyNotNew = "";
    keep({ face });
    this.enter(!was);
  }

  /**
   * @param {string} name
   * @param {string} code From another device of that person's.
   */
  prove(name, code) {
    this.#introduction = { type: "be", name, pin: code };
  }

  /** Whether the link has broken, and is being dialled again. */
  get lost() {
    return this.welcome !== null && !this.connected && !this.refusal;
  }

  /** Whether a move seems not to have reached the room, although the link has not yet broken. */
  get unanswered() {
    const seq = this.update?.seq;
    return this.connected && this.#movedAt === seq && this.#overdueAt === seq;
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
      const { seq } = this.update;
      this.#movedAt = seq;
      this.send({ type: "act", seq, action: made });
      setTimeout(() => {
        this.#overdueAt = seq;
        if (this.unanswered) this.#listener.changed();
      }, SLOW_MS);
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
   * @param {boolean} unasked Whether the page does this by itself, after no press or scan.
   */
  async join(table, watch, unasked = false) {
    this.seeking = true;
    const answer = await this.ask({
      type: "join",
      table,
      watch,
      unasked,
      password: this.#password,
    });
    if (answer?.type !== "error") return;
    if (answer.code === "table_full" && !watch) {
      this.#listener.told(answer.message);
      await this.join(table, true);
      return;
    }
    if (answer.code === "unknown_table") this.#arriving = !watch;
    else this.#listener.told(answer.message);
    this.#stand();
    this.#listener.changed();
  }

  #greet() {
    const who = this.tv
      ? { name: "TV", screen: true }
      : { name: kept.name, face: kept.face, token: token() };
    const reads = { protocol: PROTOCOL, scenes: true, patches: true };
    this.send({ type: "hello", ...reads, ...who, invitation: this.#untried || kept.invitation });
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
    else if (notice.type === "left" || notice.type === "slowed" || notice.type === "note") {
      if (notice.type === "left") this.#stand();
      if (notice.type === "left" && notice.to) this.seeking = true;
      this.#listener.told(notice.message);
    } else if (notice.type === "advice") {
      const { said, intent } = notice.scene;
      this.#listener.advised({ seq: notice.seq, text: said.join(" "), intent });
    }
    this.#listener.changed();
  }

  /** @param {Welcome} welcome */
  #comeIn(welcome) {
    const again = this.connected;
    const wasStranger = again && !this.welcome?.known;
    this.welcome = welcome;
    this.connected = true;
    this.#movedAt = -1;
    if (this.#untried) this.#keepInvitation();
    if (this.#introduction) {
      this.#introduce(this.#introduction);
      return;
    }
    if (welcome.known && !kept.name) keep({ name: welcome.name });
    if (welcome.sheet === "pin") this.#offered = welcome.sheet;
    if (again && this.update) return; // Only the name has changed.
    if (!this.tv && !welcome.known && (!kept.name || welcome.sheet === "who")) {
      this.update = null;
      return;
    }
    this.#arriving ||= wasStranger;
    const last = this.tv ? (this.update?.table ?? "") : tab.table;
    const watched = this.tv ? last : kept.watching;
    const [seat] = welcome.tables;
    this.#choosing = !this.#arriving && !last && !watched && Boolean(seat);
    if (this.#arriving || this.#choosing) this.update = null;
    else if (watched && !welcome.tables.includes(watched)) this.join(watched, true);
    // A game may have begun while the phone was locked. Its player then sits down again.
    else if (last || seat) this.join(last || seat, false, !this.#justCame);
    else this.update = null;
    this.seeking ||= this.#arriving || this.#choosing;
    this.send({ type: "browse", always: this.tv });
  }

  /** A TV's code works only once, so the TV asks for the invitation that it stood for. */
  async #keepInvitation() {
    keep({ invitation: this.#untried });
    this.#untried = "";
    const answer = this.tv ? await this.ask({ type: "invite" }) : null;
    if (answer?.type === "invitation") keep({ invitation: answer.link.split("#")[1] });
  }

  /** @param {Wire} request If it succeeds, the room sends another welcome. */
  async #introduce(request) {
    this.#introduction = null;
    const answer = await this.ask(request);
    if (answer?.type === "error" && request.new) this.whyNotNew = answer.message;
    else if (answer?.type === "error") this.#listener.told(answer.message);
    if (this.welcome && (answer?.type === "error" || request.type === "rename_person")) {
      this.#comeIn(this.welcome);
    }
    this.#listener.changed();
  }

  #openOffered() {
    if (this.#offered && !this.seeking) this.#listener.offered(this.#offered);
    if (!this.seeking) this.#offered = "";
  }

  /** @param {Lobby} lobby */
  #browse(lobby) {
    this.lobby = lobby;
    this.#listener.moved();
    this.#openOffered();
    if (!this.#arriving && !this.#choosing) return;
    const open = lobby.tables.map(({ table }) => table);
    const own = (this.welcome?.tables ?? []).filter((id) => open.includes(id));
    const inUse = lobby.tables.filter(({ here }) => here > 0);
    const ownInUse = inUse.find(({ yours }) => yours)?.table;
    const main = inUse.find((each) => each.main)?.table;
    // A seat that was kept at a deserted table must not lead anybody away from tonight's.
    let wanted = ownInUse ?? (main ? undefined : own[0]);
    if (this.#arriving) wanted ??= main;
    this.#choosing = this.seeking = false;
    if (!wanted) return this.#openOffered();
    this.#arriving = false;
    const listing = lobby.tables.find(({ table }) => table === wanted);
    // Nobody is bought in to a tournament under way just by turning up, nor to any game for money
    // by a page that was left open.
    const leftOpen = Date.now() - this.#enteredAt > LEFT_OPEN_MS;
    const mustAsk = listing && !listing.yours && (listing.late || (listing.price && leftOpen));
    this.join(wanted, this.onlyWatches || Boolean(mustAsk), !this.#justCame);
  }

  /** @param {Update} update */
  #see(update) {
    if (update.table !== this.update?.table) this.#movedAt = this.#overdueAt = -1;
    this.update = update;
    this.seeking = this.#arriving = this.#justCame = this.onlyWatches = false;
    this.#updatedAt = performance.now();
    this.#remember(update.table, update.seat === null && update.own_seat !== "queued");
    this.#listener.updated(update);
    this.#listener.moved();
    this.#openOffered();
  }

  #stand() {
    this.update = null;
    this.seeking = false;
    this.#remember("", false);
    this.#listener.moved();
    this.send({ type: "browse", always: this.tv });
  }

  /**
   * @param {string} table
   * @param {boolean} onlyWatching
   */
  #remember(table, onlyWatching) {
    if (this.tv) return;
    const watching = onlyWatching ? table : "";
    if (watching !== kept.watching) keep({ watching });
    if (table !== tab.table) note({ table });
  }

  /** @param {Refusal} error */
  #refused(error) {
    const untried = this.#untried;
    if (error.code === "invitation_needed") this.#untried = "";
    if (error.code === "invitation_needed" && untried && kept.invitation) this.#link.dial();
    else if (FINAL.includes(error.code)) {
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
