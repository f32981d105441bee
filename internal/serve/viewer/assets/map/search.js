// Finds provinces and countries by name.

import { byID, h } from "../dom.js";
import { selectCountry, selectProvince } from "../select.js";
import { observe, state, update } from "../state.js";

/** @typedef {{scope: "province" | "country", id: string, name: string, remote: boolean}} Place Remote is sea, or landless. */

/** @type {{text: string, places: Place[], at: number} | null} */
let search = null;

observe((change) => {
  const place = search?.places[search.at];
  if (change.edition || (place && ("province" in change || "country" in change) && state[place.scope] !== place.id)) {
    search = null;
  }
});

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", "’": "'" };

/** @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => plainLetters[letter] ?? letter);
}

/**
 * Goes to what has an ID or a name, or else to what has the text in its name. Asked again, it goes to the next.
 * @param {string} text
 */
export function find(text) {
  const places = text ? matches(fold(text)) : [];
  const at = search?.text === text ? (search.at + 1) % Math.max(places.length, 1) : 0;
  const place = places.at(at);
  search = text ? { text, places, at } : null;
  if (!place) return update({});
  if (state.picking) {
    update({ reveal: { scope: place.scope, id: place.id } });
    byID("map").focus();
  } else if (place.scope === "country") selectCountry(place.id, true);
  else selectProvince(place.id, true);
}

/** @param {string} wanted folded */
function matches(wanted) {
  const { edition, survey } = state;
  if (!edition) return [];
  const landed = new Set(survey?.owners);
  /** @type {Place[]} */
  const places = [];
  for (const { id, name } of edition.countries.values()) {
    places.push({ scope: "country", id, name: name || id, remote: !landed.has(id) });
  }
  for (const { id, name, sea } of edition.atlas.regions) places.push({ scope: "province", id, name, remote: sea });
  const ranked = places.flatMap((place) => {
    const name = fold(place.name);
    const tests = [place.id.toLowerCase() === wanted, name === wanted, name.startsWith(wanted), name.includes(wanted)];
    return tests.includes(true) ? [{ place, rank: tests.indexOf(true) }] : [];
  });
  const isExact = ranked.some(({ place, rank }) => rank === 0 || (rank === 1 && !place.remote));
  return ranked
    .filter(({ rank }) => !isExact || rank < 2)
    .sort((a, b) => Number(a.place.remote) - Number(b.place.remote) || a.rank - b.rank)
    .map(({ place }) => place);
}

/** Describes how the last search went, unless it had a single match. */
export function found() {
  if (!search || search.places.length === 1) return null;
  const { text, places, at } = search;
  const place = places.at(at);
  return h(
    "div",
    { id: "found", key: "found", role: "status" },
    place ? `${place.name}: ${at + 1} of ${places.length}` : `No province or country is called “${text}”.`,
    place && h("button", { click: () => find(text) }, "Next"),
    h("button", { key: "close", "aria-label": "Close the search", click: () => find("") }, "×"),
  );
}
