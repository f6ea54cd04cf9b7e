// The sheets that are open, one on top of another, and what a press on any of their offers does.
//
// Only the top one is shown and kept up to date. Beneath them all lies the table, or else the
// lobby, which is a sheet too.

import { button, traitsOf } from "./button.js";
import { OpenSheet } from "./sheet.js";

/** @import { Traits } from "./button.js" */
/** @import { Visit } from "./visit.js" */

/**
 * A page that is served over plain HTTP has no `navigator.clipboard`, so this uses a selection.
 * @param {string} text
 */
function copy(text) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  document.execCommand("copy");
  box.remove();
}

export class SheetStack {
  /** @type {OpenSheet[]} */
  sheets = [];
  /** @type {Replayed | null} A hand that lies over them all. */
  replay = null;
  /** @type {{ sheets: OpenSheet[], replay: Replayed | null } | null} What was left for a turn. */
  aside = null;
  /** Why the sheet that was last asked for is not shown. */
  trouble = "";
  /** @type {OpenSheet | null} One that goes on top as soon as it has been answered. */
  #coming = null;
  #atTable = false;
  /** The night whose results were last opened by themselves. */
  #resultsShown = "";
  /** The last night that was seen to end with no money at stake. */
  #endedForPlay = "";
  #visit;
  #listener;

  /**
   * @param {Visit} visit
   * @param {{ changed(): void, told(text: string): void }} listener
   */
  constructor(visit, listener) {
    this.#visit = visit;
    this.#listener = listener;
    this.lobby = this.#make("lobby");
  }

  /** @returns {OpenSheet | undefined} */
  get top() {
    return this.sheets[this.sheets.length - 1];
  }

  /** @param {string} name */
  open(name, about = "") {
    this.aside = null;
    this.#coming?.rest();
    this.#coming = this.#make(name);
    this.#coming.ask(about);
  }

  back() {
    if (this.replay) this.replay = null;
    else this.sheets.pop()?.rest();
    this.trouble = "";
    this.top?.refresh();
    this.#listener.changed();
  }

  /** The player closes every sheet. Results that they close have been put away. */
  dismiss() {
    const night = this.#visit.update?.results;
    if (night && this.top?.name === "results") this.#visit.send({ type: "put_away", night });
    this.close();
  }

  close() {
    for (const sheet of [...this.sheets.splice(0), this.#coming]) sheet?.rest();
    this.replay = this.#coming = null;
    this.trouble = "";
    this.#listener.changed();
  }

  /** Closes every sheet so that the player can take their turn, and keeps their place. */
  setAside() {
    this.aside = { sheets: [...this.sheets], replay: this.replay };
    this.close();
  }

  takeUpAgain() {
    Object.assign(this, this.aside, { aside: null });
    this.top?.refresh();
    this.#listener.changed();
  }

  /**
   * The night whose results outlast Play again. They make way for a later closing screen, and
   * at once if the night was for play and was seen to end.
   */
  get keptResults() {
    const { update } = this.#visit;
    if (!update?.results || (update.phase === "over" && update.ledger)) return null;
    return update.results === this.#endedForPlay ? null : update.results;
  }

  /** To be called when the table or the lobby has changed, or the link is back. */
  follow() {
    const { update, lobby } = this.#visit;
    if (this.#atTable !== (update !== null)) {
      this.#atTable = update !== null;
      this.#resultsShown = "";
      this.aside = null;
      this.close();
      this.lobby.rest();
      this.lobby.about = "";
    }
    if (!this.replay) this.top?.refresh();
    if (update?.phase === "over" && update.ledger && !update.ledger.currency) {
      this.#endedForPlay = update.ledger.night;
    }
    // The room is told of those that made way, or a reload would bring them back.
    const passed = update?.results === this.#endedForPlay ? this.#endedForPlay : "";
    if (passed && passed !== this.#resultsShown && !this.#visit.tv) {
      this.#resultsShown = passed;
      this.#visit.send({ type: "put_away", night: passed });
    }
    const night = this.keptResults;
    if (night && night !== this.#resultsShown && !this.#visit.tv) {
      this.#resultsShown = night;
      this.open("results", night);
    }
    // The room sends the lobby's first page unasked.
    if (this.lobby.about) this.lobby.refresh();
    else this.lobby.body = lobby?.scene ?? null;
  }

  /**
   * A button for an offer in a sheet.
   * @param {OpenSheet | null} from Null for a report that came with the table's own scene.
   * @param {Offer} offer
   * @param {Traits & { label?: Markup, turns?: boolean }} [more]
   *   One that `turns` is a tab or a page, which takes the place of its own sheet.
   */
  button(from, offer, { label = offer.label, turns = false, ...traits } = {}) {
    const open = offer.makes && this.#visit.connected;
    const press = open ? () => this.#take(from, offer, turns) : undefined;
    return button(label, press, { ...traitsOf(offer), ...traits });
  }

  /**
   * @param {OpenSheet | null} from
   * @param {Offer} offer
   * @param {boolean} turns
   */
  #take(from, offer, turns) {
    const made = /** @type {Wire} */ (offer.makes);
    const about = String(made.about ?? "");
    this.trouble = "";
    if (offer.id === "copy" && from?.body?.kind === "report") copy(from.body.to_copy);
    if (made.type === "ask_sheet" && from && turns) from.ask(about);
    else if (made.type === "ask_sheet") this.open(String(made.sheet), about);
    else if (made.type === "fill_in" && from) from.submit(made);
    else if (made.type === "ask_hand") {
      // The coach's rows are called "decision:HAND:MOVE".
      const [kind, , move] = offer.id.split(":");
      this.replay = {
        number: Number(made.number),
        move: kind === "decision" ? +move : null,
        step: null,
        game: "",
      };
      this.top?.rest();
      this.#listener.changed();
    } else if (from?.name === "tab") {
      this.#changeTab(from, made);
    } else {
      this.#visit.sendChosen({ ...made, seq: (from ?? this.#visit.update)?.seq });
      this.close();
    }
  }

  /**
   * The tab stays open, to show what has come of it.
   * @param {OpenSheet} tab
   * @param {Wire} request
   */
  async #changeTab(tab, request) {
    const answer = await this.#visit.ask(request);
    if (answer?.type === "error") this.trouble = answer.message;
    if (tab === this.top) tab.ask();
  }

  /** @param {string} name */
  #make(name) {
    /** @type {OpenSheet} */
    const sheet = new OpenSheet(this.#visit, name, {
      changed: () => this.#show(sheet),
      refused: (why) => this.#drop(sheet, why),
      done: (sentence) => {
        // Payments are ticked off one after another, so the tab stays open.
        if (name === "paid") this.back();
        else this.close();
        this.#listener.told(sentence);
      },
    });
    return sheet;
  }

  /** @param {OpenSheet} sheet It has been answered. */
  #show(sheet) {
    if (sheet === this.#coming) {
      this.top?.rest();
      this.sheets.push(sheet);
      this.#coming = null;
    }
    this.#listener.changed();
  }

  /**
   * @param {OpenSheet} sheet
   * @param {string} why A panel would hide a passing notice, so an open one shows this itself.
   */
  #drop(sheet, why) {
    if (sheet === this.top) this.back();
    if (this.top) this.trouble = why;
    else this.#listener.told(why);
    this.#listener.changed();
  }
}
