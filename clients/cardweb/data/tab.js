// What this tab remembers over a reload: its table, the chat there, and a move chosen in advance.
//
// It is all in session storage, so it ends with the tab and never turns up at next week's game.

const KEY = "cardd tab";
const FIRST = {
  table: "",
  /** The table or the tournament to which the chat belongs. */
  chatAt: "",
  /** @type {Said[]} */
  chat: [],
  /** @type {{ id: string, moment: string, owed: number | null } | null} */
  early: null,
};

/** @returns {Partial<typeof FIRST>} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const tab = { ...FIRST, ...stored() };

/** @param {Partial<typeof FIRST>} changes */
export function note(changes) {
  Object.assign(tab, changes);
  try {
    sessionStorage.setItem(KEY, JSON.stringify(tab));
  } catch {
    // With storage switched off, all this lasts until the page is reloaded.
  }
}
