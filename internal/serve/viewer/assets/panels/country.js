import { h, pressed, withValue } from "../dom.js";
import { number, plural } from "../format.js";
import { play } from "../play.js";
import { selectCountry } from "../select.js";
import { countryName, definitionsOf, mayCommand, state, update } from "../state.js";
import { actions, offers } from "./actions.js";
import { chart } from "./chart.js";
import { modifiers, stats } from "./condition.js";
import { view } from "./details.js";
import { holdings } from "./held.js";
import { isShown, label, link } from "./names.js";
import { bar } from "./option.js";
import { flag, group, hint, indexed, loading } from "./parts.js";
import { hiddenSwitch, listed, members, variables, whereabouts } from "./values.js";

/** @import { History } from "../shapes.js" */
/** @import { Realm } from "./shapes.js" */

/** Describes the selected country. */
export function countryPanel() {
  if (!state.country) return hint("This world has no countries.");
  const { country, history, options = [], explanations = [] } = view;
  const ids = [...(state.edition?.countries.keys() ?? [])].sort((a, b) => countryName(a).localeCompare(countryName(b)));
  const menu = h(
    "h2.row",
    {},
    flag(state.country),
    h(
      "select",
      { "aria-label": "Country", value: state.country, change: withValue((id) => selectCountry(id)) },
      ids.map((id) => h("option", { key: id, value: id }, countryName(id))),
    ),
  );
  if (!country || !history) return [menu, loading()];
  const traits = [
    plural(country.provinces.length, "province"),
    `Development ${number(country.development)}`,
    country.id === state.player ? "You play it" : country.ai ? "AI" : "Player",
  ];
  return [
    menu,
    h(
      "p.traits",
      {},
      traits.map((trait) => h("span", {}, trait)),
    ),
    country.id !== state.player &&
      mayCommand(country.id) &&
      h("p.hint", {}, h("button", { id: "play-country", ...pressed(() => play(country.id)) }, "Play this country")),
    ...indexed([
      ...offers(view),
      stocks(country, history),
      stats(country, explanations),
      !view.offers?.length && bar(country.id),
      actions("Actions", options, country.goods),
      holdings("country", country),
      modifiers(country),
      variables(country),
      ...members(view.members, whereabouts),
      group("Land", [
        country.provinces.length > 0 && listed("land", "Provinces", country.provinces, (id) => link("province", id)),
      ]),
    ]),
    hiddenSwitch(),
  ];
}

/**
 * @param {Realm} country
 * @param {History} history
 */
function stocks(country, history) {
  const goods = definitionsOf("good")
    .map(({ id }) => id)
    .filter((id) => isShown("good", id))
    .filter((id) => country.goods[id] || history.goods[id]?.some(Boolean));
  const shown = goods.find((id) => id === state.good) ?? goods[0];
  if (!shown) return hint("It has nothing in stock.");
  return h(
    "div.group",
    { key: "stocks", "data-group": "Stocks" },
    h("h3", {}, "Stocks"),
    chart(label("good", shown), history, history.goods[shown] ?? history.ticks.map(() => 0)),
    h(
      "div.stocks",
      {},
      goods.map((good) =>
        h(
          "button.fact",
          { key: good, "aria-pressed": String(good === shown), click: () => update({ good }) },
          h("span", {}, label("good", good)),
          h("b", {}, number(country.goods[good] ?? 0)),
        ),
      ),
    ),
  );
}
