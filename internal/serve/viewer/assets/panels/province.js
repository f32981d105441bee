import { h } from "../dom.js";
import { number } from "../format.js";
import { provinceName, state } from "../state.js";
import { actions, offers } from "./actions.js";
import { modifiers, stats } from "./condition.js";
import { view } from "./details.js";
import { holdings } from "./held.js";
import { isShown, label } from "./names.js";
import { countryLink, fact, group, hint, indexed, loading } from "./parts.js";
import { allegiance, hiddenSwitch, members, variables } from "./values.js";

/** @import { Province } from "./shapes.js" */

/** Describes the selected province. */
export function provincePanel() {
  const { province, options = [], stocks = {}, explanations = [] } = view;
  if (!province) return absence();
  const { buildings, construction, goods } = province;
  return [
    heading(province),
    ...indexed([
      ...offers(view),
      stats(province, explanations),
      actions("Actions", options, stocks),
      group("Buildings", [
        ...Object.entries(buildings)
          .filter(([id]) => isShown("building", id))
          .map(([id, level]) => fact(id, label("building", id), `level ${level}`)),
        construction && fact("", label("building", construction.building), h("small", {}, `due ${construction.due}`)),
      ]),
      group(
        "Trade goods",
        Object.entries(goods).map(([id, amount]) => fact(id, label("good", id), `${number(amount)} a month`)),
      ),
      modifiers(province),
      variables(province),
      holdings("province", province),
      ...members(view.members, allegiance),
    ]),
    hiddenSwitch(),
  ];
}

/** Describes a panel that has no province to show, or not yet. */
export function absence() {
  if (state.province) return [h("h2", {}, provinceName(state.province)), loading()];
  return [hint("Pick a province on the map, or find one by name."), hint("Drag to pan. Scroll or pinch to zoom.")];
}

/** @param {Province} province */
export function heading({ id, name, owner, terrain, development }) {
  return h(
    "div.heading",
    {},
    h("h2", { "data-id": id }, name || id),
    h(
      "p.traits",
      {},
      owner ? countryLink(owner) : h("span", {}, "No owner"),
      h("span", {}, label("terrain", terrain)),
      h("span", {}, `Development ${number(development)}`),
    ),
  );
}
