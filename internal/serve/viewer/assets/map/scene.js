// Turns the state into what the map shows. A part is the same object for as long as its inputs are.

import { state } from "../state.js";
import { census } from "./census.js";
import { emblems } from "./emblems.js";
import { Markers } from "./markers.js";
import { followsSelection } from "./modes.js";
import { isCandidate, shade, wantsEntity } from "./picking.js";

/** @import { Edition, Survey } from "../state.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Journey } from "./journey.js" */
/** @import { Scene } from "./view.js" */

/**
 * Makes a function that keeps its last result until its inputs change.
 * @template T
 * @returns {(inputs: unknown[], make: () => T) => T}
 */
function keeper() {
  /** @type {{inputs: unknown[], result: T} | null} */
  let last = null;
  return (inputs, make) => {
    if (!last || last.inputs.some((input, i) => input !== inputs[i])) last = { inputs, result: make() };
    return last.result;
  };
}

/** @type {{[Name in "colors" | "stripes" | "markers" | "journey" | "preview"]: ReturnType<typeof keeper<Scene[Name]>>}} */
const keep = { colors: keeper(), stripes: keeper(), markers: keeper(), journey: keeper(), preview: keeper() };

/** Returns the entities that have markers: while one is being picked, the candidates alone. */
export function entitiesShown() {
  const { picking } = state;
  const { entities } = census();
  return picking && wantsEntity(picking) ? entities.filter((entity) => isCandidate(picking, entity)) : entities;
}

/**
 * @param {Edition} edition
 * @param {Survey} survey
 * @returns {Scene}
 */
export function sceneOf({ atlas, countries }, { coloring, owners, stripes }) {
  const { picking, preview, player, entity, country } = state;
  const { entities, selected } = census();
  const traveller = selected?.id === entity ? selected : null;
  const start = traveller?.location ?? null;
  return {
    atlas,
    naming: atlas.naming,
    owners,
    countries,
    player,
    entity,
    marked: state.tab === "country" || followsSelection(state.mode) ? country : null,
    selected: entity ? -1 : (atlas.indexes.get(state.province ?? "") ?? -1),
    colors: keep.colors([coloring, picking], () => (picking ? shade(coloring.colors) : coloring.colors)),
    stripes: keep.stripes([stripes, countries], () =>
      stripes.map((id) => (id ? parseInt(countries.get(id)?.color.slice(1) ?? "0", 16) : null)),
    ),
    markers: keep.markers(
      [atlas, entities, picking, player],
      () => new Markers(atlas, entitiesShown(), emblems(), player),
    ),
    journey: keep.journey([atlas, traveller], () => journeyOf(atlas, start, traveller)),
    preview: keep.preview([atlas, preview, start], () => journeyOf(atlas, start, preview)),
  };
}

/**
 * @param {Atlas} atlas
 * @param {string | null} start
 * @param {{route: string[], arrives?: string} | null} way
 * @returns {Journey | null}
 */
function journeyOf(atlas, start, way) {
  const stops = way?.route.length ? [start, ...way.route].flatMap((id) => atlas.region(id) ?? []) : [];
  return stops.length ? { stops, arrives: way?.arrives } : null;
}
