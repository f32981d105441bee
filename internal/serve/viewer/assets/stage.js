// Joins the map to the rest of the page.

import { byID, h, patch } from "./dom.js";
import { number } from "./format.js";
import "./map/survey.js";
import { MapView } from "./map/view.js";
import { selectProvince } from "./select.js";
import { countryName, nameOf, observe, state } from "./state.js";

/** @import { Value } from "./shapes.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byID("map"));
const tooltip = byID("tooltip");
const view = new MapView(canvas, selectProvince, showTooltip);

byID("zoom-in").addEventListener("click", () => view.move({ zoom: 1.6 }));
byID("zoom-out").addEventListener("click", () => view.move({ zoom: 1 / 1.6 }));
byID("zoom-fit").addEventListener("click", () => view.fit());

observe((change) => {
  const { edition, survey, province } = state;
  if (edition && survey) view.show(edition.atlas, survey.coloring.colors, survey.owners, edition.countries, province);
  if (change.reveal?.scope === "province") view.reveal(change.reveal.id);
});

/** @param {{x: number, y: number, index: number} | null} hover */
function showTooltip(hover) {
  const { edition, survey } = state;
  tooltip.hidden = !hover || !survey;
  if (!hover || !edition || !survey) return;
  const owner = survey.owners[hover.index];
  patch(
    tooltip,
    h("strong", {}, edition.atlas.regions[hover.index]?.name),
    h("div", {}, owner ? countryName(owner) : "No owner"),
    survey.mode.by !== "owner" && h("div", {}, `${survey.mode.title}: ${describe(survey.values[hover.index])}`),
  );
  const x = Math.max(0, Math.min(hover.x + 14, canvas.clientWidth - tooltip.offsetWidth - 4));
  const below = hover.y + 18 + tooltip.offsetHeight < canvas.clientHeight;
  tooltip.style.translate = `${x}px ${below ? hover.y + 18 : hover.y - tooltip.offsetHeight - 8}px`;
}

/** @param {Value} value */
function describe(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value ? nameOf("terrain", value) : "none";
}
