// Fetches what the open tab shows.

import { api } from "../api.js";
import { mayCommand, state, update } from "../state.js";
import { follow } from "../sync.js";

/** @import { Holder } from "../shapes.js" */
/** @import { Details } from "../state.js" */

follow("panel", 400, ["tab", "province", "country", "entity", "explained"], fetchPanel);

async function fetchPanel() {
  const wish = () => JSON.stringify([state.tab, state.province, state.country, state.past === null]);
  const wished = wish();
  const details = await fetchDetails();
  if (wish() === wished) update({ details });
}

/** @returns {Promise<Details>} */
async function fetchDetails() {
  const { tab, past } = state;
  if (tab === "game") return state.status?.admin ? api.saves() : {};
  if (tab === "country" && state.country) {
    const [country, history, options] = await Promise.all([
      api.country(state.country, past),
      api.history(state.country),
      fetchOptions(state.country, null),
    ]);
    return { country, history, options, explanations: await fetchExplanations(country) };
  }
  if ((tab === "province" || tab === "build") && state.province) {
    const province = await api.province(state.province, past);
    if (tab === "province") return { province, explanations: await fetchExplanations(province) };
    if (!province.owner) return { province };
    const [country, options] = await Promise.all([
      api.country(province.owner, past),
      fetchOptions(province.owner, province.id),
    ]);
    return { province, country, options };
  }
  return {};
}

/**
 * @param {string} country
 * @param {string | null} province
 */
async function fetchOptions(country, province) {
  return mayCommand(country) ? (await api.options(country, province)).options : [];
}

/** @param {Holder} holder */
function fetchExplanations(holder) {
  const stats = state.explained.filter((stat) => stat in holder.stats);
  return Promise.all(stats.map((stat) => api.explain(holder.id, stat, state.past)));
}
