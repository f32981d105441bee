import { h } from "../dom.js";
import { state } from "../state.js";
import { actions, offers } from "./actions.js";
import { modifiers, stats } from "./condition.js";
import { view } from "./details.js";
import { heldOrders, holdings } from "./held.js";
import { journey } from "./move.js";
import { definition, label, link } from "./names.js";
import { bar } from "./option.js";
import { countryLink, hint, loading } from "./parts.js";
import { kindOf } from "./routes.js";
import { hiddenSwitch, variables } from "./values.js";

/** Describes the selected entity. */
export function entityPanel() {
  if (!state.entity) return hint("Pick one on the map, or from the page of a province or a country.");
  const { entity, gone, options = [], stocks = {}, explanations = [] } = view;
  const kind = kindOf(state.entity);
  const name = h("h2", {}, label(kind, state.entity));
  if (gone) return [name, hint(state.past === null ? "It has been destroyed." : "It does not exist on this date.")];
  if (!entity) return [name, loading()];
  const { owner, location } = entity;
  return [
    h(
      "div.heading",
      {},
      name,
      h(
        "p.traits",
        {},
        h("span", { title: definition("entity", kind)?.description }, label("entity", kind)),
        owner ? countryLink(owner) : h("span", {}, "No owner"),
        location && h("span", {}, "in ", link("province", location)),
      ),
    ),
    owner && bar(owner),
    journey(entity),
    variables(entity),
    actions("Actions", options, stocks),
    ...offers(view),
    stats(entity, explanations),
    holdings(kind, entity),
    modifiers(entity),
    ...heldOrders(kind, entity, options, stocks),
    hiddenSwitch(),
  ];
}
