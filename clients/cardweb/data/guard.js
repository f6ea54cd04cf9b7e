// The guard against hasty presses.
//
// A press is meant for what its maker saw. So a button that has just appeared, moved or changed
// its meaning ignores presses for a moment, and one that has stayed as it was never does. To be
// enabled, or to be uncovered as a panel closes, counts as appearing.
//
// Each button tells the guard what it means. Whenever the page changes, the guard looks at where
// they all are. It marks those that are waiting with `aria-disabled`, and they look no different.

/** A button that shifts by no more than this is still under the same finger. */
const SLACK_PX = 8;

/**
 * @typedef {object} Watched
 * @property {string} meaning
 * @property {number[] | null} box Where it was last seen. Null if it could not be pressed.
 * @property {number} freeAt When it stops ignoring presses.
 * @property {number} timer
 */

/**
 * The edges of an element, which neither scrolling nor an animation changes.
 * @param {HTMLElement} element
 */
function boxOf(element) {
  let [left, top] = [0, 0];
  for (let at = element; at; at = /** @type {HTMLElement} */ (at.offsetParent)) {
    left += at.offsetLeft;
    top += at.offsetTop;
  }
  return [left, top, left + element.offsetWidth, top + element.offsetHeight];
}

class Guard {
  /** Longer than the gap within a double tap, and than it takes to stop a finger on its way. */
  momentMs = 400;
  /** @type {Map<HTMLElement, Watched>} */
  #watched = new Map();
  /** @type {PointerEvent | null} The finger's landing that the next click will be from. */
  #landing = null;

  constructor() {
    const survey = () => this.#survey();
    const attributeFilter = ["class", "disabled", "open", "style"];
    const changes = { childList: true, characterData: true, subtree: true, attributeFilter };
    new MutationObserver(survey).observe(document.documentElement, changes);
    addEventListener("resize", survey);
    addEventListener("pointerdown", (event) => (this.#landing = event), true);
    addEventListener("click", () => (this.#landing = null));
  }

  /**
   * @param {HTMLElement} button
   * @param {string} meaning
   */
  watch(button, meaning) {
    const known = this.#watched.get(button);
    if (known?.meaning === meaning) return;
    const watched = known ?? { meaning, box: null, freeAt: 0, timer: 0 };
    watched.meaning = meaning;
    this.#watched.set(button, watched);
    this.#hold(button, watched);
  }

  /** @param {HTMLElement} button It has gone, or a press on it costs nothing. */
  forget(button) {
    clearTimeout(this.#watched.get(button)?.timer);
    this.#watched.delete(button);
    button.removeAttribute("aria-disabled");
  }

  /**
   * A finger counts from when it landed. A key or a screen reader gives only the click.
   * @param {MouseEvent} click
   */
  isHasty(click) {
    const button = /** @type {HTMLElement} */ (click.currentTarget);
    const watched = this.#watched.get(button);
    const landing = click.detail ? this.#landing : null;
    const landedHere = landing && button.contains(/** @type {Node} */ (landing.target));
    const pressedAt = landedHere ? landing.timeStamp : performance.now();
    return watched !== undefined && pressedAt < watched.freeAt;
  }

  #survey() {
    const panel = document.querySelector("dialog[open]");
    for (const [button, watched] of this.#watched) {
      const inReach = !button.matches(":disabled") && (!panel || panel.contains(button));
      const [was, box] = [watched.box, inReach ? boxOf(button) : null];
      const stayed = was && box?.every((edge, n) => Math.abs(edge - was[n]) <= SLACK_PX);
      if (stayed) continue;
      watched.box = box;
      if (box) this.#hold(button, watched);
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {Watched} watched
   */
  #hold(button, watched) {
    watched.freeAt = performance.now() + this.momentMs;
    button.setAttribute("aria-disabled", "true");
    clearTimeout(watched.timer);
    watched.timer = setTimeout(() => button.removeAttribute("aria-disabled"), this.momentMs);
  }
}

export const guard = new Guard();
