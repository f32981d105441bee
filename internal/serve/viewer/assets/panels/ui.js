// What the user chose within the panels. After a change, update({}) redraws.

import { observe, state } from "../state.js";

export const ui = {
  /** Whether to show what mods mark as hidden. */
  showAll: false,
  /** Whether a catalogue leaves out what is refused. */
  onlyAllowed: false,
  /** @type {Map<string, number>} How much is shown of each list that was lengthened. */
  lengths: new Map(),
  /** @type {Map<string, string>} The text of each search box. */
  searches: new Map(),
  /** @type {Map<string, string[]>} For each kind of entity, the "after" of each page that was turned to. */
  cursors: new Map(),
  /** @type {string | null} The country on the pages of held kinds, if it was reached from its own page. */
  visited: null,
};

/**
 * Calls a function when the panel turns to something else: another tab, holder, date, player or game.
 * @param {() => void} forget
 */
export function onTurn(forget) {
  let { edition } = state;
  let last = subject();
  observe(() => {
    if (last === subject() && edition === state.edition) return;
    [last, edition] = [subject(), state.edition];
    forget();
  });
}

/** Returns a text that differs for each thing that a panel may be about. */
export function subject() {
  const { tab, province, country, entity, player, past } = state;
  return JSON.stringify([tab, province, country, entity, player, past, ui.visited]);
}

onTurn(() => {
  ui.lengths.clear();
  ui.cursors.clear();
});
