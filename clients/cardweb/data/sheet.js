// One sheet that is open: a report, a form or a menu, and the asking that keeps it up to date.
//
// The room words every sheet, so this knows only its name. A sheet that is `live` is asked for
// again when the table has changed, and one with `again_ms` after that time. What is typed into a
// form is kept as text, and sent for the room to read.

import { OWN_SHEETS } from "./options.js";

/** @import { Visit } from "./visit.js" */

/** A live sheet is asked for no more often than this, however fast the table plays. */
const REST_MS = 200;

/**
 * @typedef {object} Owner
 * @property {() => void} changed
 * @property {(sentence: string) => void} done A form has been carried out.
 * @property {(why: string) => void} refused The room will not give this sheet, or not any more.
 */

export class OpenSheet {
  /** @type {Sheets.Sheet | null} Null until the first answer. */
  body = null;
  /** Which page or tab is on show. */
  about = "";
  /** @type {number | undefined} The update that was on screen when `body` was asked for. */
  seq;
  /** @type {Record<string, string>} By key, the text of each field that has been touched. */
  edits = {};
  /** How often the form has come back from being sent, with an error in it. */
  rejections = 0;
  /** How far down it was scrolled, for when it is come back to. */
  scrollTop = 0;

  /** Only the answer to the latest question counts. */
  #questions = 0;
  /** Whether a question is on its way or has only just been answered. */
  #busy = false;
  /** Whether the table has changed meanwhile. */
  #behind = false;
  #submitting = false;
  /** Whether a field was edited while the form was being sent. */
  #draftDue = false;
  /** @type {number[]} */
  #timers = [];
  #visit;
  #owner;

  /**
   * @param {Visit} visit
   * @param {string} name
   * @param {Owner} owner
   */
  constructor(visit, name, owner) {
    this.name = name;
    this.#visit = visit;
    this.#owner = owner;
  }

  /** Whether the page answers it at once, without the room. */
  get isOwn() {
    return this.name in OWN_SHEETS;
  }

  /** Whether it can be answered just now. */
  get reachable() {
    return this.#visit.connected || this.isOwn;
  }

  /** Asks for a page or a tab, or again for the one on show. */
  ask(about = this.about) {
    return this.#put({ type: "ask_sheet", sheet: this.name, about });
  }

  /** To be called when the table or the lobby has changed, or the sheet is uncovered. */
  refresh() {
    if (!this.body?.live && !this.body?.again_ms) return;
    if (this.#busy) this.#behind = true;
    else this.ask();
  }

  /** Asks how the form looks with its edits, since one value can bring in other fields. */
  draft() {
    if (this.#submitting) this.#draftDue = true;
    else this.#fillIn({ draft: true });
  }

  /** @param {Wire} [ready] The request of one of the form's own offers, to send instead. */
  async submit(ready = {}) {
    if (this.#submitting) return;
    const rejections = this.rejections;
    [this.#submitting, this.#draftDue] = [true, false];
    await this.#fillIn(ready);
    this.#submitting = false;
    if (this.#draftDue && this.rejections > rejections) this.draft();
  }

  /** It asks no more, and ignores any answer that is on its way. */
  rest() {
    this.#questions++;
    this.#busy = this.#behind = false;
    this.#timers.splice(0).forEach(clearTimeout);
  }

  /** @param {Wire} more */
  #fillIn(more) {
    const { name: sheet, about, edits: values, seq = this.#visit.update?.seq } = this;
    return this.#put({ type: "fill_in", sheet, about, values, seq, ...more });
  }

  /** @param {Wire} request */
  async #put(request) {
    this.rest();
    this.#busy = true;
    const [question, seq] = [this.#questions, this.#visit.update?.seq];
    const answer = OWN_SHEETS[this.name]?.(request) ?? (await this.#visit.ask(request));
    if (question !== this.#questions) return;
    if (answer?.type === "error") return this.#owner.refused(answer.message);
    this.#timers.push(setTimeout(() => this.#catchUp(), REST_MS));
    if (answer?.type !== "sheet") return; // The link broke. Its return is a change like any other.
    if (!answer.body) return this.#owner.done(answer.done);
    if (answer.about !== this.about) this.scrollTop = 0;
    if (request.type === "fill_in" && !request.draft) this.rejections++;
    [this.body, this.about, this.seq] = [answer.body, answer.about, seq];
    if (this.body.again_ms) this.#timers.push(setTimeout(() => this.ask(), this.body.again_ms));
    this.#owner.changed();
  }

  #catchUp() {
    this.#busy = false;
    if (this.#behind) this.refresh();
  }
}
