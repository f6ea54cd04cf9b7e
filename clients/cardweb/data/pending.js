// A Speed player's moves between the finger and the room's verdict. They show at once, and each
// update lays those that still apply over the new view.
//
// This is the twin of cardscene/speed/pending.py. Both are tested against tests/speed_cases.json.

/** @typedef {{ seq: number, at: number }} Shown An update, and when it came on the screen. */

export class Pending {
  /** @type {SpeedMove[]} */
  moves = [];
  /** @type {SpeedSide & { piles: (Card | null)[] }} The table if all of those are played. */
  sight = { tops: [], sizes: [], piles: [] };
  fumblingUntil = 0;
  /** @type {Map<string, Shown>} When each of the player's top cards and each pile's appeared. */
  #shown = new Map();
  /** @type {Map<Card | null, number>} When each card was last on top of a pile. */
  #topped = new Map();
  /** @type {Map<number, { card: Card, shown: Shown, at: number }>} By pile: what the rival covered. */
  #covered = new Map();
  #update;
  #latest = { seq: 0, at: 0 };

  /** @param {SpeedUpdate} update */
  constructor(update) {
    this.#update = update;
  }

  /**
   * @param {SpeedUpdate} update
   * @param {boolean} live
   * @param {number} now
   */
  see(update, live, now) {
    for (const card of this.#update.view.piles) this.#topped.set(card, now);
    this.#update = update;
    const rejoined = update.events.some(
      ({ event, seat }) => event === "joined" && seat === update.seat,
    );
    if (rejoined || !live) {
      // What was on its way may never arrive, and the room's clock has stood still.
      this.moves = [];
      this.#shown.clear();
      this.#covered.clear();
    }
    this.#noteCovered(update, now);
    this.#latest = { seq: update.seq, at: now };
    const { piles, seats } = update.view;
    const places = [
      ...seats[update.seat ?? 0].tops.map((card) => `top ${card}`),
      ...piles.map((card) => `pile ${card}`),
    ];
    this.#shown = new Map(
      live ? places.map((key) => [key, this.#shown.get(key) ?? this.#latest]) : [],
    );
    this.#layAgain(this.moves);
  }

  /**
   * @param {SpeedUpdate} update
   * @param {number} now
   */
  #noteCovered({ events, view, seat: own }, now) {
    for (const { event, seat, card, pile } of events) {
      if (event !== "played" || seat === own) continue;
      const cards = view.centre[pile];
      const under = cards[cards.indexOf(card) - 1];
      const shown = this.#shown.get(`pile ${under}`);
      if (shown) this.#covered.set(pile, { card: under, shown, at: now });
    }
  }

  /** @param {SpeedMove} refused It is taken back, with whatever was built on it. */
  withdraw(refused) {
    this.#layAgain(this.moves.filter((move) => move !== refused));
  }

  /**
   * The move that a press on a stack means, timed from the update that made it possible.
   * @param {number} stack
   * @param {number} now
   */
  press(stack, now) {
    const play = this.#play(stack);
    const late = !play && now >= this.fumblingUntil && this.#tooLate(stack, now);
    if (late) return late;
    const move = play ?? this.#fill(stack);
    if (!move && this.#isFumble(this.sight.tops[stack], now)) {
      this.fumblingUntil = now + this.#update.scene.picture.fumble_ms;
    }
    if (!move || now < this.fumblingUntil || !this.#lay(move)) return null;
    const needed = [`top ${move.card}`, move.do === "play" ? `pile ${move.on}` : ""];
    const [since] = needed
      .map((key) => this.#shown.get(key) ?? this.#latest)
      .sort((a, b) => b.seq - a.seq);
    return { action: move, seq: since.seq, after_ms: now - since.at };
  }

  /**
   * @param {Card | null} card
   * @param {Card | null} on
   */
  #fits(card, on) {
    return Boolean(card && on && this.#update.scene.picture.fits[card]?.includes(on));
  }

  /**
   * A card that fits both piles spares the more useful. Of equals, it goes to the nearer.
   * @param {number} stack
   * @returns {SpeedMove | null}
   */
  #play(stack) {
    const { tops, piles } = this.sight;
    const card = tops[stack];
    const uses = (/** @type {number} */ pile) =>
      tops.filter((top) => this.#fits(top, piles[pile])).length;
    const nearerFirst = stack > Math.floor(tops.length / 2) ? [1, 0] : [0, 1];
    const [pile] = nearerFirst
      .filter((n) => this.#fits(card, piles[n]))
      .sort((a, b) => uses(a) - uses(b));
    return card && pile !== undefined ? { do: "play", card, pile, on: piles[pile] ?? "" } : null;
  }

  /**
   * A gap is filled from the tallest stack, and a stack's card goes to the gap nearest to it.
   * @param {number} stack
   * @returns {SpeedMove | null}
   */
  #fill(stack) {
    const { tops, sizes } = this.sight;
    const heights = sizes.map((size, n) => (tops[n] ? size : 0));
    const from = sizes[stack] ? stack : heights.indexOf(Math.max(...heights));
    const gaps = [...sizes.keys()].filter((n) => !sizes[n]);
    const [nearest] = gaps.sort((a, b) => Math.abs(a - stack) - Math.abs(b - stack));
    const card = tops[from];
    return card && gaps.length && sizes[from] > 1 ? { do: "fill", card, stack: nearest } : null;
  }

  /**
   * A play on a card that has just been covered. It is sent only to learn by how much it lost.
   * @param {number} stack
   * @param {number} now
   */
  #tooLate(stack, now) {
    const card = this.sight.tops[stack];
    for (const [pile, { card: on, shown, at }] of this.#covered) {
      if (card && now - at <= this.#update.scene.picture.committed_ms && this.#fits(card, on)) {
        this.#covered.delete(pile);
        /** @type {SpeedMove} */
        const action = { do: "play", card, pile, on };
        return { action, seq: shown.seq, after_ms: now - shown.at };
      }
    }
    return null;
  }

  /**
   * @param {Card | null} card
   * @param {number} now
   */
  #isFumble(card, now) {
    const { view, scene } = this.#update;
    const lately = [...this.#topped].filter(([, at]) => now - at <= scene.picture.forgiven_ms);
    const piles = [...this.sight.piles, ...view.piles, ...lately.map(([on]) => on)];
    return card && view.piles.some(Boolean) && !piles.some((on) => this.#fits(card, on));
  }

  /** @param {SpeedMove[]} moves */
  #layAgain(moves) {
    const { view, seat } = this.#update;
    const { tops, sizes } = view.seats[seat ?? 0];
    this.sight = { tops: [...tops], sizes: [...sizes], piles: [...view.piles] };
    this.moves = [];
    for (const move of moves) this.#lay(move);
  }

  /** @param {SpeedMove} move */
  #lay(move) {
    const { tops, sizes, piles } = this.sight;
    const from = tops.indexOf(move.card);
    if (from < 0) return false;
    if (move.do === "play") {
      if (piles[move.pile] !== move.on) return false;
      piles[move.pile] = move.card;
    } else {
      if (sizes[move.stack] || sizes[from] < 2) return false;
      [tops[move.stack], sizes[move.stack]] = [move.card, 1];
    }
    [tops[from], sizes[from]] = [null, sizes[from] - 1];
    this.moves.push(move);
    return true;
  }
}
