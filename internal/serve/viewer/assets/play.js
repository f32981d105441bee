// Taking a country from the AI, and giving it back.

import { api } from "./api.js";
import { selectCountry } from "./select.js";
import { state, update } from "./state.js";
import { attempt } from "./sync.js";

/**
 * Plays a country on this page, and shows its land. One that the page played before stays a player's.
 * @param {string} country
 */
export async function play(country) {
  const known = state.edition?.countries.get(country);
  if (known?.ai && !(await attempt(api.command({ type: "control", country, ai: false })))) return;
  if (known) known.ai = false;
  update({ player: country, picking: null });
  selectCountry(country, true);
}

/**
 * Gives a country back to the AI.
 * @param {string} country
 */
export function giveBack(country) {
  return attempt(api.command({ type: "control", country, ai: true }));
}
