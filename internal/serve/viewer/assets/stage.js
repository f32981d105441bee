// Joins the map to the rest of the page.

import { byID, h, patch } from "./dom.js";
import { censusLags } from "./map/census.js";
import { chooser, offer } from "./map/chooser.js";
import { candidateAt, choose, hover, prompt, wantsEntity } from "./map/picking.js";
import { entitiesShown, sceneOf } from "./map/scene.js";
import { found } from "./map/search.js";
import { surveyLags } from "./map/survey.js";
import { showTooltip } from "./map/tooltip.js";
import { MapView } from "./map/view.js";
import { selectEntity, selectProvince } from "./select.js";
import { observe, state } from "./state.js";

/** @import { Target } from "./map/view.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byID("map"));
const overlay = Object.assign(document.createElement("div"), { id: "overlay" });
canvas.after(overlay);
export const view = new MapView(canvas, tap, point);

/** @type {typeof state.reveal} What to bring into view as soon as there is a map. */
let wanted = null;

byID("zoom-in").addEventListener("click", () => view.move({ zoom: 1.6 }));
byID("zoom-out").addEventListener("click", () => view.move({ zoom: 1 / 1.6 }));
byID("zoom-fit").addEventListener("click", () => view.fit());

observe((change) => {
  const { edition, survey, link } = state;
  const isBusy = link === "open" && (surveyLags() || censusLags());
  canvas.parentElement?.setAttribute("aria-busy", String(isBusy));
  patch(overlay, h("div", { id: "sight" }), prompt(), found(), chooser());

  wanted = change.reveal ?? wanted;
  if (!edition || !survey) return;
  view.show(sceneOf(edition, survey));
  const { atlas } = edition;
  const region = wanted?.scope === "province" && atlas.region(wanted.id);
  if (region) view.reveal(region);
  if (wanted?.scope === "country") view.frame(atlas.regions.filter((_, index) => survey.owners[index] === wanted?.id));
  wanted = null;
  if (change.picking) {
    const candidates = atlas.regions.filter((_, index) => candidateAt(index));
    if (!candidates.some((candidate) => view.sees(candidate))) view.frame(candidates);
  }
});

/**
 * @param {Target} target
 * @param {string} device
 */
function tap(target, device) {
  const { picking, edition } = state;
  const province = edition?.atlas.regions[target.index]?.id ?? null;
  if (picking && !wantsEntity(picking)) {
    const id = candidateAt(target.index);
    if (id) choose(id, device);
    return;
  }
  // Enter picks a province first, and then, pressed again, what stands in it.
  const isForEntities = picking !== null || (device === "key" && province === state.province);
  const group = device === "key" ? undefined : target.group;
  if (group?.isWide && view.approach(group)) return;
  const inside = isForEntities && province ? entitiesShown().filter(({ location }) => location === province) : [];
  const entities = group?.entities ?? inside;
  if (entities.length) offer(target, entities, (id) => (picking ? choose(id) : selectEntity(id)));
  else if (!picking) selectProvince(province);
}

/** @param {Target | null} target */
function point(target) {
  const { picking } = state;
  const entities = target?.group?.entities ?? [];
  const entity = entities.length === 1 ? entities[0].id : null;
  const place = target && candidateAt(target.index);
  const forPlace = picking && !wantsEntity(picking);
  canvas.style.cursor = (forPlace ? place : entities.length) ? "pointer" : "";
  hover(forPlace ? place : entity);
  showTooltip(target);
}
