// The one way to select something, from a link or from the map.

import { state, update } from "./state.js";

/**
 * Selects a province and its owner, and opens a tab that shows one of them. The country's tab stays open
 * for the first click on a foreign land.
 * @param {string | null} province
 * @param {boolean} [reveal] whether the map brings it into view
 */
export function selectProvince(province, reveal = false) {
  const owner = state.survey?.owners[state.edition?.atlas.indexes.get(province ?? "") ?? -1];
  const isForeign = owner && owner !== state.country && owner !== state.player;
  const stays = !province || state.tab === "build" || (state.tab === "country" && isForeign && !reveal);
  update({ province, entity: null, country: owner ?? state.country, tab: stays ? state.tab : "province", armed: null });
  if (reveal && province) update({ reveal: { scope: "province", id: province } });
}

/**
 * @param {string} country
 * @param {boolean} [reveal] whether the map brings its land into view
 */
export function selectCountry(country, reveal = false) {
  update({ country, tab: "country", armed: null });
  if (reveal) update({ reveal: { scope: "country", id: country } });
}

/**
 * @param {string} entity its full ID, such as "march:army/1"
 * @param {string | null} [location] a province for the map to bring into view
 */
export function selectEntity(entity, location = null) {
  update({ entity, tab: "entity", armed: null });
  if (location) update({ reveal: { scope: "province", id: location } });
}
