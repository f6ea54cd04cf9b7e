// The buttons with which a board's moves are sent, where a press on the board is not enough.

import { button } from "./button.js";
import { classes } from "./parts.js";

/** @import { Choice } from "./choice.js" */
/** @import { Visit } from "./visit.js" */

/**
 * A finger cannot be sure of one small piece, so an amount has buttons for less and more.
 * @param {Choice} choice
 * @param {string} label
 * @param {Amount | undefined} offer Undefined until a row has been chosen.
 */
function amountButtons(choice, label, offer) {
  const amount = offer ? choice.amount(offer) : 0;
  const step = (/** @type {string} */ sign, /** @type {string} */ spoken, by = 0) =>
    button(sign, offer && choice.counter(offer, amount + by), {
      key: spoken,
      look: "narrow",
      safe: true,
      spoken,
    });
  const text = offer ? `${label} ${amount + offer.base}` : label;
  const send = button(text, offer && choice.sender(offer), {
    key: "amount",
    look: "gold",
    meaning: label,
  });
  return [step("−", "One fewer", -1), send, step("+", "One more", 1)];
}

/**
 * @param {Visit} visit
 * @param {Move} move
 */
export const needsButton = (visit, { offer, zone, confirm }) =>
  confirm || !zone || visit.offer(offer)?.kind === "amount";

/** @param {Choice} choice The buttons for the moves that can be made just now. */
export function moveButtons(choice) {
  const { visit, board, marks } = choice;
  const open = board.moves.filter((move) => visit.offer(move.offer)?.makes);
  const rows = open.filter((move) => move.zone && visit.offer(move.offer)?.kind === "amount");
  const buttons = open.map((move) => {
    const offer = /** @type {Amount} */ (visit.offer(move.offer));
    if (rows.includes(move) || !needsButton(visit, move)) return null;
    if (offer.kind === "amount") return amountButtons(choice, offer.label, offer);
    const look = classes({ gold: true, hinted: choice.hint?.offer === offer.id });
    const style = { key: offer.id, look, doubt: offer.doubt };
    return button(offer.label, choice.sender(offer), style);
  });
  const counted = /** @type {Amount | undefined} */ (visit.offer(marks.offer));
  return [rows.length > 0 && amountButtons(choice, rows[0].verb, counted), buttons];
}
