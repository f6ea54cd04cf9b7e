// Where the seats and the middle lie on a table of any size.
//
// Seats stand in rows and columns, so none can cover another. Every length is in ems of the table's
// own text, whose size is the largest at which it all fits. seat.css draws a seat to these sizes.

/**
 * @typedef {object} Form One way to draw a seat.
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} leastCard The smallest board card that goes with it.
 * @property {number} leastText Under this many rems, a plainer form does better.
 */

/** @type {Form[]} From the fullest to the plainest. A bare seat goes without its cards. */
const FORMS = [
  { name: "wide", width: 10, height: 8.2, leastCard: 3.5, leastText: 0.82 },
  { name: "narrow", width: 6.6, height: 6.9, leastCard: 2.3, leastText: 0.76 },
  { name: "narrow bare", width: 6.6, height: 4.7, leastCard: 2.3, leastText: 0 },
];
/** On an upright screen: by the number of other seats, how many stand at each side. */
const TALL_SIDES = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];
/** The height of the words above and below the board. */
const MIDDLE_WORDS = 5.4;
/** The width of five cards in a row, and the height of one, in widths of a card. */
const BOARD_WIDTH = 5.5;
const BOARD_HEIGHT = 1.5;
/** The width that the rail takes at both sides, and the radius of an upright table's corners. */
const RAILS = 3;
const TALL_CORNER = 7;
/** A seat at the side stands this far in from the screen's edge. */
const EDGE = 0.2;
const LARGEST_CARD = 5;
const LARGEST_TEXT = 1.3;

/**
 * How many seats stand along the bottom, each side and the top.
 * @param {number} count
 * @param {boolean} ring Whether the bottom is theirs too, rather than the viewer's.
 * @param {boolean} wide
 */
function sides(count, ring, wide) {
  if (ring && wide) {
    const side = count > 4 ? 1 : 0;
    const bottom = Math.floor(count / 2) - side;
    return { bottom, side, top: count - bottom - 2 * side };
  }
  const bottom = Math.min(count, Number(ring));
  const others = count - bottom;
  const side = wide ? Math.floor((others + 1) / 4) : TALL_SIDES[others];
  return { bottom, side, top: others - 2 * side };
}

/**
 * The centres of some things that are spread evenly over a length.
 * @param {number} count
 * @param {number} from
 * @param {number} to
 */
const spread = (count, from, to) =>
  Array.from({ length: count }, (_, n) => from + ((n + 0.5) * (to - from)) / count);

/**
 * @param {{ width: number, height: number, rem: number }} box In pixels.
 * @param {object} table
 * @param {number} table.count How many seats are drawn.
 * @param {boolean} table.ring
 * @param {number} table.boards How many rows of common cards there are.
 * @param {boolean} table.mayBeBare Whether the seats' cards say nothing, and may be left out.
 */
export function arrange(box, { count, ring, boards, mayBeBare }) {
  const wide = box.width > 1.25 * box.height;
  const { bottom, side, top } = sides(count, ring, wide);
  const rows = Math.sign(top) + Math.sign(bottom);
  // Upright, a lone seat at each side stands above the middle, which then has the whole width.
  const above = !wide && side === 1 && !bottom;

  const textSize = (/** @type {Form} */ { width, height, leastCard }) => {
    const middleHeight = MIDDLE_WORDS + Math.sign(boards) * BOARD_HEIGHT * leastCard;
    const middleWidth = BOARD_WIDTH * leastCard + (side && !above ? 2 * width : 0);
    const band = above ? height + middleHeight : Math.max(side * height, middleHeight);
    const across = Math.max(Math.max(top, bottom, 2 * Math.sign(side)) * width, middleWidth);
    return Math.min(box.width / across, box.height / (rows * height + band));
  };
  const forms = mayBeBare ? FORMS : FORMS.slice(0, -1);
  const form =
    forms.find((each) => textSize(each) >= each.leastText * box.rem) ?? forms[forms.length - 1];
  const unit = Math.min(textSize(form), LARGEST_TEXT * box.rem);

  const [width, height] = [box.width / unit, box.height / unit];
  const [halfWide, halfHigh] = [form.width / 2, form.height / 2];
  const bandTop = top ? form.height : 0;
  const bandFoot = bottom ? height - form.height : height;
  const row = (/** @type {number} */ seats) => {
    const margin = Math.min(side ? 0.8 * form.width : halfWide, (width - seats * form.width) / 2);
    return spread(seats, margin, width - margin);
  };
  const column = spread(side, bandTop, above ? bandTop + form.height : bandFoot);
  // Clockwise, from the right of the bottom row.
  const places = [
    ...row(bottom).reverse().map((x) => ({ x, y: height - halfHigh, below: true })),
    ...[...column].reverse().map((y) => ({ x: halfWide + EDGE, y, below: false })),
    ...row(top).map((x) => ({ x, y: halfHigh, below: false })),
    ...column.map((y) => ({ x: width - halfWide - EDGE, y, below: false })),
  ]; // prettier-ignore

  const middleTop = above ? bandTop + form.height : bandTop;
  const middle = {
    x: width / 2,
    y: (middleTop + bandFoot) / 2,
    width: side && !above ? width - 2 * form.width : width,
    height: bandFoot - middleTop,
  };
  const byHeight = (middle.height - MIDDLE_WORDS) / (BOARD_HEIGHT * Math.max(1, boards));
  const card = Math.min(
    LARGEST_CARD,
    Math.min(middle.width, width - RAILS) / BOARD_WIDTH,
    byHeight,
  );
  // The rail runs under the seats at the sides, unless the board needs the whole width.
  const rail = {
    inset: side && !above ? 0.3 * form.width : 0.2,
    corner: wide ? height : TALL_CORNER,
  };
  const potY = middle.y + (boards * BOARD_HEIGHT * card) / 2 + 1;
  return { form, unit, places, middle: { ...middle, potY }, card, rail, height };
}
