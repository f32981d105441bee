// Fetches what the map shows.

import { api } from "../api.js";
import { state, update } from "../state.js";
import { follow } from "../sync.js";

follow("map", 300, ["mode"], fetchSurvey);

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
