// The coach's review of the night, which fills in as the room gets through its hands.
import { button, classes, fan } from "./parts.js";
import { html, useEffect, useState } from "./vendor/preact.js";
/** @import { Visit } from "./visit.js" */

const ROWS_AT_ONCE = 30;

/**
 * Asks about each hand in turn, from the latest, for as long as it is wanted.
 * @param {Visit} visit
 * @param {(change: Partial<Coached>) => void} tell
 * @param {() => boolean} wanted
 */
async function askAll(visit, tell, wanted) {
  const list = await visit.ask({ type: "ask_hands", most: 1 });
  if (list?.type === "error") tell({ trouble: list.message, total: 0 });
  if (list?.type !== "hands") return;
  const { count } = list;
  /** @type {Point[]} */
  let points = [];
  tell({ total: count, answered: 0, points });
  for (let number = count; number > 0 && wanted(); number--) {
    const answer = await visit.ask({ type: "ask_review", number });
    if (!answer || !wanted()) return;
    const answered = count - number + 1;
    if (answer.type === "error") tell({ answered, trouble: answer.message });
    else if (answer.type === "reviewed") {
      const { scene } = answer;
      points = [...points, ...scene.points];
      tell({ answered, points, standing: scene.standing, habits: scene.habits });
    }
  }
}

/** @param {Point} point */
function row({ hand, move, cards, board, made, grade, graded, cost, why }) {
  const faces = (/** @type {Card[]} */ codes) => fan(codes.map((card) => ({ card })));
  return html`<article key="${hand}:${move}" class="tile verdict" data-grade=${grade}>
    <h3><span>Hand ${hand}: ${made}</span><b>${cost}</b></h3>
    <span class="past">${faces(cards)}${faces(board)}</span>
    <p><b>${graded}.</b> ${why}</p>
  </article>`;
}

/** @param {{ visit: Visit }} props */
export function Coach({ visit }) {
  const blank = { total: -1, answered: 0, points: [], standing: [], habits: [], trouble: "" };
  const [known, keep] = useState(/** @type {Coached} */ (blank));
  const [costliest, sort] = useState(visit.update?.phase === "over");
  const [most, show] = useState(ROWS_AT_ONCE);
  useEffect(() => {
    let open = true;
    askAll(
      visit,
      (change) => keep((before) => ({ ...before, ...change })),
      () => open,
    );
    return () => (open = false);
  }, [visit.connected]);
  const { total, answered, standing, habits, trouble } = known;
  const points = costliest
    ? known.points.filter(({ grade }) => grade !== "good").sort((a, b) => b.hand_lost - a.hand_lost)
    : known.points;
  const tab = (/** @type {string} */ label, /** @type {boolean} */ by) =>
    button(label, () => sort(by), { look: classes({ gold: by === costliest }) });
  const none = known.points.length
    ? "The coach found nothing to mend."
    : "You have not made a decision in a finished hand yet.";
  return html`${
      answered !== total &&
      html`<progress aria-label="Hands reviewed" max=${Math.max(total, 1)} value=${answered} />`
    }
    ${trouble && html`<p class="warning" role="alert">${trouble}</p>`}
    ${standing.map((line) => html`<p>${line}</p>`)}
    ${habits.map((line) => html`<p class="habit">${line}</p>`)}
    <div class="row">${tab("Costliest", true)}${tab("Every decision", false)}</div>
    ${points.slice(0, most).map(row)}
    ${answered === total && !points.length && !trouble && html`<p class="muted">${none}</p>`}
    ${points.length > most && button("More", () => show(most + ROWS_AT_ONCE))}`;
}
