// Fetches what the map and the open tab show, when the world or the user's wishes change.

import { api, Problem } from "./api.js";
import { Connection } from "./connection.js";
import { Pacer } from "./pacer.js";
import { mayCommand, observe, state, update } from "./state.js";

/** @import { Holder } from "./shapes.js" */
/** @import { Details } from "./state.js" */

const mapPacer = new Pacer(300, () => guard("map", fetchSurvey));
const panelPacer = new Pacer(400, () => guard("panel", fetchPanel));

const connection = new Connection(() => {
  // The past does not change.
  if (state.past === null || state.faults.map) mapPacer.soon();
  if (state.past === null || state.faults.panel) panelPacer.soon();
});

observe((change) => {
  if (["edition", "past", "mode"].some((name) => name in change)) mapPacer.now();
  if (["edition", "past", "tab", "province", "country", "explained"].some((name) => name in change)) panelPacer.now();
});

/** Fetches everything that may have changed, at once. */
export function refresh() {
  connection.refresh();
  mapPacer.now();
  panelPacer.now();
}

/**
 * Waits for a request that changes the game, and tells the user if it fails.
 * @param {Promise<unknown>} request
 * @param {string} [success] what to tell the user otherwise
 */
export async function attempt(request, success) {
  try {
    await request;
    update({ outcome: success ? { text: success, failed: false } : null });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    update({ outcome: { text: error.message, failed: true } });
  }
  refresh();
}

/**
 * @param {"map" | "panel"} part
 * @param {() => Promise<void>} job
 */
async function guard(part, job) {
  if (!state.edition) return;
  let fault = "";
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fault = error.message;
    if (error.status === 0 || error.status === 401) connection.refresh();
    if (error.status === 429 || error.status === 503) (part === "map" ? mapPacer : panelPacer).soon();
  }
  if (fault !== state.faults[part]) update({ faults: { ...state.faults, [part]: fault } });
}

async function fetchSurvey() {
  const { edition, mode, past } = state;
  try {
    await fetchSurveyBy(mode);
  } catch (error) {
    // A reload may have removed what the mode names. Some map is better than none.
    if (!state.survey) await fetchSurveyBy({ by: "owner", title: "Owner" });
    throw error;
  }

  /** @param {typeof mode} shown */
  async function fetchSurveyBy(shown) {
    const [coloring, held, own] = await Promise.all([
      api.colors(shown.by, past),
      api.values("owner", past),
      shown.by === "owner" ? null : api.values(shown.by, past),
    ]);
    const owners = held.values.map((value) => (typeof value === "string" ? value : null));
    if (edition === state.edition) update({ survey: { mode: shown, coloring, owners, values: own?.values ?? owners } });
  }
}

async function fetchPanel() {
  const wish = () => JSON.stringify([state.tab, state.province, state.country, state.past === null]);
  const wished = wish();
  const [{ choices }, details] = await Promise.all([
    api.choices(state.status?.country ?? null, state.past),
    fetchDetails(),
  ]);
  if (wish() === wished) update({ choices, details });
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
