import { h, withValue } from "../dom.js";
import { number, plural } from "../format.js";
import { countryName, definitionsOf, nameOf, state, update } from "../state.js";
import { chart } from "./chart.js";
import { modifiers, stats, variables } from "./condition.js";
import { bar, optionRow } from "./option.js";
import { flag, group, hint } from "./parts.js";

/** @import { History, Realm } from "../shapes.js" */

/** Describes the selected country. */
export function countryPanel() {
  if (!state.country) return hint("This world has no countries.");
  const { country, history, options = [] } = state.details;
  const ids = [...(state.edition?.countries.keys() ?? [])].sort((a, b) => countryName(a).localeCompare(countryName(b)));
  const menu = h(
    "h2.row",
    {},
    flag(state.country),
    h(
      "select",
      { "aria-label": "Country", value: state.country, change: withValue((id) => update({ country: id })) },
      ids.map((id) => h("option", { key: id, value: id }, countryName(id))),
    ),
  );
  if (country?.id !== state.country || !history) return menu;
  const traits = [
    plural(country.provinces.length, "province"),
    `Development ${number(country.development)}`,
    country.ai ? "AI" : "Player",
  ];
  return [
    menu,
    h(
      "p.traits",
      {},
      traits.map((trait) => h("span", {}, trait)),
    ),
    stocks(country, history),
    stats(country),
    bar(country.id) ||
      group(
        "Actions",
        options.map((one) => optionRow(one, country.goods)),
      ),
    modifiers(country),
    variables(country),
  ];
}

/**
 * @param {Realm} country
 * @param {History} history
 */
function stocks(country, history) {
  const goods = definitionsOf("good")
    .map(({ id }) => id)
    .filter((id) => country.goods[id] || history.goods[id]?.some(Boolean));
  const shown = goods.find((id) => id === state.good) ?? goods[0];
  if (!shown) return hint("It has nothing in stock.");
  return h(
    "div.group",
    { key: "stocks" },
    h("h3", {}, "Stocks"),
    chart(nameOf("good", shown), history, history.goods[shown] ?? history.ticks.map(() => 0)),
    h(
      "div.stocks",
      {},
      goods.map((good) =>
        h(
          "button.fact",
          { key: good, "aria-pressed": String(good === shown), click: () => update({ good }) },
          h("span", {}, nameOf("good", good)),
          h("b", {}, number(country.goods[good] ?? 0)),
        ),
      ),
    ),
  );
}
