// A player's half-made move on the board: the places that are marked, or an amount.
//
// The board's moves say which offers are taken up on which zone. A choice lasts only as long as
// the position that it was made in, so nothing stays marked into the next turn. Nor does a hint.

import { useEffect, useRef, useState } from "./vendor/preact.js";

/** @import { Talk } from "./talk.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{ zone: string, marked: number[], offer: string, amount: number }} Marks */
/** @typedef {{ move: Move, offer: Offer }} OpenMove */

/** @type {Marks} */
const NO_MARKS = { zone: "", marked: [], offer: "", amount: 0 };

/** @param {Place} place */
const valueOf = (place) => place.value ?? place.piece;

/**
 * The fields of a move that some picked options fill in.
 * @param {PickOffer} offer
 * @param {unknown[]} picks
 */
function fields({ into, most }, picks) {
  if (typeof into === "string") return { [into]: picks };
  const parts = into.length === most ? picks : /** @type {unknown[]} */ (picks[0]);
  return Object.fromEntries(into.map((name, n) => [name, parts[n]]));
}

export class Choice {
  /**
   * @param {Visit} visit
   * @param {Board} board
   * @param {Marks} marks
   * @param {(marks: Marks) => void} keep
   * @param {(why: string) => void} refuse
   * @param {Advice | null} advice What the computer advises, if it has been asked.
   */
  constructor(visit, board, marks, keep, refuse, advice) {
    this.hint = advice?.intent ?? null;
    this.hintText = advice?.text ?? "";
    this.visit = visit;
    this.board = board;
    this.marks = marks;
    this.keep = keep;
    this.refuse = refuse;
  }

  /**
   * The moves that have a place on a zone, whether or not they can be made just now.
   * @param {Zone} zone
   * @returns {OpenMove[]}
   */
  movesOn(zone) {
    return this.board.moves.flatMap((move) => {
      const offer = this.visit.offer(move.offer);
      return offer && move.zone === zone.id && !this.visit.tv ? [{ move, offer }] : [];
    });
  }

  /**
   * The open picks that could use a place.
   * @param {Zone} zone
   * @param {Place} place
   */
  picksAt(zone, place) {
    const wanted = JSON.stringify(valueOf(place));
    return this.movesOn(zone).flatMap(({ move, offer }) => {
      if (offer.kind !== "pick" || !offer.makes || place.refusal) return [];
      const pick = /** @type {PickOffer} */ (offer);
      const listed = pick.options.some((option) => JSON.stringify(option) === wanted);
      return listed ? [{ move, offer: pick }] : [];
    });
  }

  /**
   * Whether the hint is to pick a place.
   * @param {Zone} zone
   * @param {Place} place
   */
  isHinted(zone, place) {
    const { offer, value } = this.hint ?? {};
    if (!this.picksAt(zone, place).some((each) => each.offer.id === offer)) return false;
    const wanted = JSON.stringify(valueOf(place));
    return Array.isArray(value) && value.some((each) => JSON.stringify(each) === wanted);
  }

  /** Marks the places of a hinted move that is sent by a button, so that only the press is left. */
  markHint() {
    const move = this.board.moves.find(({ offer }) => offer === this.hint?.offer);
    const zone = this.board.zones.find(({ id }) => id === move?.zone);
    const values = this.hint?.value;
    if (!move?.confirm || !zone || !Array.isArray(values)) return;
    /** @type {number[]} */
    const marked = [];
    for (const wanted of values.map((each) => JSON.stringify(each))) {
      const isIt = (/** @type {Place} */ place, /** @type {number} */ number) =>
        !marked.includes(number) && JSON.stringify(valueOf(place)) === wanted;
      marked.push(zone.places.findIndex(isIt));
    }
    if (!marked.includes(-1)) this.keep({ ...NO_MARKS, zone: zone.id, marked });
  }

  /** @param {Zone} zone The numbers of its marked places. */
  markedIn(zone) {
    return this.marks.zone === zone.id ? this.marks.marked : [];
  }

  /**
   * A press on a place marks it or lets it go. If it completes a move, that is sent.
   * @param {Zone} zone
   * @param {number} number
   */
  pick(zone, number) {
    const place = zone.places[number];
    const picks = this.picksAt(zone, place);
    if (!picks.length) return this.refuse(place.refusal || zone.refusal);
    const before = this.markedIn(zone);
    const most = Math.max(...picks.map(({ offer }) => offer.most));
    let marked = most === 1 ? [number] : [...before, number];
    if (before.includes(number)) marked = before.filter((each) => each !== number);
    if (marked.length > most) return this.refuse(`Only ${most} can be marked.`);
    const done = picks.find(({ move, offer }) => !move.confirm && marked.length === offer.most);
    if (done) this.sender(done.offer, { ...NO_MARKS, zone: zone.id, marked })?.();
    this.keep(done ? NO_MARKS : { ...NO_MARKS, zone: zone.id, marked });
  }

  /** @param {Amount} offer */
  amount(offer) {
    return this.marks.offer === offer.id ? this.marks.amount : offer.least;
  }

  /**
   * Gives what sets an offer's amount, unless that amount is not on offer.
   * @param {Amount} offer
   * @param {number} amount
   */
  counter(offer, amount) {
    if (!offer.makes || amount < offer.least || amount > offer.most) return undefined;
    return () => this.keep({ ...NO_MARKS, offer: offer.id, amount });
  }

  /**
   * Gives what takes up an offer with the choice as it stands, unless that would make no move.
   * @param {Offer} offer
   */
  sender(offer, marks = this.marks) {
    if (!offer.makes || !this.visit.connected) return undefined;
    if (offer.kind === "press") return () => this.visit.take(offer);
    if (offer.kind === "amount") {
      const amount = /** @type {Amount} */ (offer);
      return () => this.visit.take(offer, { [amount.into]: this.amount(amount) });
    }
    const pick = /** @type {PickOffer} */ (offer);
    const zone = this.board.zones.find(({ id }) => id === marks.zone);
    const places = zone ? marks.marked.map((number) => zone.places[number]) : [];
    const fit = (/** @type {Place} */ place) =>
      zone && this.picksAt(zone, place).some((each) => each.offer.id === offer.id);
    if (places.length < pick.least || places.length > pick.most || !places.every(fit)) {
      return undefined;
    }
    return () => this.visit.take(offer, fields(pick, places.map(valueOf)));
  }
}

/**
 * @param {Visit} visit
 * @param {BoardUpdate} update
 * @param {Talk} talk
 */
export function useChoice(visit, update, talk) {
  const board = update.scene.picture;
  const position = JSON.stringify([
    update.round,
    board.moves.map(({ offer, zone }) => [
      visit.offer(offer),
      board.zones.find(({ id }) => id === zone),
    ]),
  ]);
  const [kept, keep] = useState({ position, marks: NO_MARKS });
  const marks = kept.position === position ? kept.marks : NO_MARKS;
  const refuse = (/** @type {string} */ why) => talk.tellOfPosition(why);
  useEffect(() => talk.leavePosition(), [position]);

  // Advice that was slow to come may be about a position that has passed.
  const reached = useRef({ position, seq: update.seq });
  if (reached.current.position !== position) reached.current = { position, seq: update.seq };
  const hint = talk.hint && talk.hint.seq >= reached.current.seq ? talk.hint : null;

  const mark = (/** @type {Marks} */ made) => keep({ position, marks: made });
  const choice = new Choice(visit, board, marks, mark, refuse, hint);
  useEffect(() => {
    // A round table tells the hint in its status line, next to the hand.
    talk.tellOfPosition(board.round_table ? "" : choice.hintText);
    choice.markHint();
  }, [hint]);
  return choice;
}
