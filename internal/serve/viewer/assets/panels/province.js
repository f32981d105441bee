import { h } from "../dom.js";
import { number } from "../format.js";
import { nameOf, provinceName, state } from "../state.js";
import { modifiers, stats, variables } from "./condition.js";
import { countryLink, fact, group, hint } from "./parts.js";

/** @import { Province } from "../shapes.js" */

/** Describes the selected province. */
export function provincePanel() {
  const { province } = state.details;
  if (province?.id !== state.province) return absence();
  const { buildings, construction, goods } = province;
  return [
    heading(province),
    stats(province),
    group("Buildings", [
      ...Object.entries(buildings).map(([id, level]) => fact(id, nameOf("building", id), `level ${level}`)),
      construction && fact("", nameOf("building", construction.building), h("small", {}, `due ${construction.due}`)),
    ]),
    group(
      "Trade goods",
      Object.entries(goods).map(([id, amount]) => fact(id, nameOf("good", id), `${number(amount)} a month`)),
    ),
    modifiers(province),
    variables(province),
  ];
}

/** Describes a panel that has no province to show, or not yet. */
export function absence() {
  if (state.province) return h("h2", {}, provinceName(state.province));
  return [hint("Pick a province on the map, or find one by name."), hint("Drag to pan. Scroll or pinch to zoom.")];
}

/** @param {Province} province */
export function heading({ id, name, owner, terrain, development }) {
  return h(
    "div.heading",
    {},
    h("h2", {}, name || id, name && name !== id && h("small", {}, ` ${id}`)),
    h(
      "p.traits",
      {},
      owner ? countryLink(owner) : h("span", {}, "No owner"),
      h("span", {}, nameOf("terrain", terrain)),
      h("span", {}, `Development ${number(development)}`),
    ),
  );
}
