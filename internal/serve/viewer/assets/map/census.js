// Fetches the entities that the map shows.

import { definitionsOf, state, update } from "../state.js";
import { follow } from "../sync.js";
import { fetchEntities, fetchTraveller, kindOf } from "./routes.js";

/** @import { Listing } from "../shapes.js" */
/** @import { Entity, Traveller } from "./routes.js" */

/** @typedef {{past: number | null, entities: Entity[], selected: Traveller | null}} Census */

/** @type {Census} */
const empty = { past: null, entities: [], selected: null };
/** @type {WeakMap<object, Census>} By edition, so that another world's is never shown. */
const latest = new WeakMap();
/** @type {Map<string, boolean>} The kinds that the user has switched. */
const switched = new Map();

const refetch = follow("markers", 300, ["entity", "picking"], async () => {
  const { edition, past, entity, picking } = state;
  const kinds = definitionsOf("entity").filter((kind) => isOn(kind) || kind.id === picking?.scope);
  if (!edition || !definitionsOf("entity").length) return;
  const [selected, lists] = await Promise.all([
    entity ? fetchTraveller(entity, past) : null,
    Promise.all(kinds.map(({ id }) => fetchEntities(id, past))),
  ]);
  const entities = lists.flat();
  if (selected && !kinds.some(({ id }) => id === kindOf(selected.id))) entities.push(selected);
  latest.set(edition, { past, entities, selected });
  update({});
});

export function census() {
  return (state.edition && latest.get(state.edition)) ?? empty;
}

/** Reports whether the markers are those of another date than the slider's. */
export function censusLags() {
  return definitionsOf("entity").length > 0 && census().past !== state.past;
}

/** @param {Listing} kind */
export function isOn(kind) {
  return switched.get(kind.id) ?? kind.data?.marker !== false;
}

/** @param {Listing} kind */
export function toggle(kind) {
  switched.set(kind.id, !isOn(kind));
  refetch();
}
