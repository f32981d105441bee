// Fetches the map's colours and names.

import { api, Problem } from "../api.js";
import { observe, state, update } from "../state.js";
import { follow } from "../sync.js";
import { byOwner, followsSelection, resolve, stripedVar } from "./modes.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Mode } from "../state.js" */

let lastGood = byOwner;
/** @type {number | null} */
let surveyed = null;

const resurvey = follow("map", 300, ["mode"], async () => {
  try {
    await fetchSurvey(state.mode);
  } catch (error) {
    // The mode is mistyped, or a reload removed what it names. The map must still follow the date.
    if (error instanceof Problem && error.status === 422) await fetchSurvey(lastGood).catch(() => fetchSurvey(byOwner));
    throw error;
  }
});

observe((change) => {
  if ("country" in change && followsSelection(state.mode)) resurvey();
});

/** Reports whether the colours are those of another date than the slider's. */
export function surveyLags() {
  return !state.survey || surveyed !== state.past;
}

/** @param {Mode} wanted */
async function fetchSurvey(wanted) {
  const { edition, past } = state;
  const mode = resolve(wanted);
  const striped = mode.by === byOwner.by && stripedVar();
  const [coloring, owners, stripes] = await Promise.all([
    api.colors(mode.by, past),
    fetchCountries("owner", past),
    striped ? fetchCountries(striped.id, past) : [],
  ]);
  if (edition !== state.edition) return;
  [lastGood, surveyed] = [wanted, past];
  update({ survey: { mode, coloring, owners, stripes } });
}

/**
 * @param {string} expression of a province, which gives a country
 * @param {number | null} tick
 */
async function fetchCountries(expression, tick) {
  const { values } = await api.values(expression, tick);
  return values.map((value) => (typeof value === "string" ? value : null));
}

/** @type {WeakMap<Atlas, number>} The count of renamings that each atlas has caught up with. */
const named = new WeakMap();

follow("names", 1000, [], async () => {
  const atlas = state.edition?.atlas;
  const count = state.status?.place_names ?? 0;
  // An atlas is new when this first runs for it.
  if (atlas && !named.has(atlas)) named.set(atlas, count);
  if (!atlas || named.get(atlas) === count) return;
  atlas.rename(await api.map());
  named.set(atlas, count);
  update({});
});
