// The moments that the TV stops for. Each has the whole screen for a beat, one after another.

import { durationMs } from "../design.js";
import { fitted } from "../measure.js";
import { classes, face } from "../parts.js";
import { html, useEffect, useState } from "../vendor/preact.js";

const CONFETTI = 36;

/** Each piece has a place, a delay and a spin of its own, which are spread by the golden ratio. */
export const confetti = () =>
  Array.from({ length: CONFETTI }, (_, n) => {
    const style = { left: `${(100 * (n + 0.5)) / CONFETTI}%`, "--chance": (n * 0.618) % 1 };
    return html`<i class="confetti" style=${style} />`;
  });

/** @param {Omit<Person, "name">[]} faces The more there are, the smaller they are drawn. */
export const drawPortraits = (faces) =>
  html`<div class="portraits" style=${{ "--faces": faces.length || 1 }}>${faces.map(face)}</div>`;

/** @param {Moment} moment */
export const drawMoment = ({ kind, title, line, detail, faces }) =>
  html`<section key=${title + line} class="moment ${kind}" role="status">
    <div class="rays" />
    ${kind === "champion" && confetti()} ${drawPortraits(faces)}
    <h2 class=${classes({ band: true, alarm: kind === "knock_out" })}>${fitted(title)}</h2>
    <p class="line">${line}</p>
    <p class="muted">${detail}</p>
  </section>`;

/**
 * The moment that is on show, if any. Moments wait while an all-in is run out, and then for a beat
 * more, so that the hand which led to them is seen to its end.
 * @param {PokerUpdate | null} update
 */
export function useMoment(update) {
  const [queue, setQueue] = useState(/** @type {Moment[]} */ ([]));
  const [showing, show] = useState(false);
  const { moments = [], face_off: faceOff, result } = update?.scene.picture ?? {};
  useEffect(() => {
    if (moments.length) setQueue((waiting) => [...waiting, ...moments]);
  }, [update?.table, update?.seq]);
  const suspense = Boolean(faceOff && !result);
  const [first] = queue;
  useEffect(() => {
    if (!first || (suspense && !showing)) return;
    const step = () => {
      if (showing) setQueue((waiting) => waiting.slice(1));
      show(!showing || queue.length > 1);
    };
    const waits = showing || result || first.kind === "knock_out";
    const timer = setTimeout(step, waits ? durationMs("beat") : 0);
    return () => clearTimeout(timer);
  }, [first, showing, suspense]);
  return { moment: showing ? first : undefined, pending: queue.length > 0 };
}
