import { h, withValue } from "../dom.js";
import { number } from "../format.js";
import { state, update } from "../state.js";
import { bar, optionRow } from "./option.js";
import { group, hint } from "./parts.js";
import { absence, heading } from "./province.js";

/** @import { Amounts, Option, Province } from "../shapes.js" */

const pageSize = 40;

/** Describes what the owner of the selected province can do there, and why not the rest. */
export function buildPanel() {
  const { province, country, options } = state.details;
  if (province?.id !== state.province) return absence();
  if (!province.owner) return [heading(province), hint("Only a province with an owner can build.")];
  const barred = bar(province.owner);
  if (barred || !country || !options) return [heading(province), barred];

  /** @param {string} type */
  const ofType = (type) => options.filter(({ command }) => command.type === type);
  const cancels = ofType("cancel").flatMap((one) => {
    const order = one.kind ? province.orders[one.kind] : province.construction;
    return order ? [optionRow(one, {}, `due ${order.due}`)] : [];
  });
  return [
    heading(province),
    group("Under construction", cancels.length ? cancels : [h("li.option.idle", {}, "Nothing")]),
    catalogue(ofType("build"), province, country.goods),
    group(
      "Actions",
      ofType("act").map((one) => optionRow(one, country.goods)),
    ),
    group(
      "Standing",
      ofType("demolish").map((one) => optionRow(one, {}, `level ${levelOf(province, one)}`)),
    ),
  ];
}

/**
 * @param {Province} province
 * @param {Option} option
 */
function levelOf(province, { kind, command }) {
  return (kind ? province.has[kind] : province.buildings)?.[command.building ?? ""];
}

/**
 * Lists buildings by name, and not by whether they are allowed, so that rows stay
 * where they are while the game plays.
 * @param {Option[]} options
 * @param {Province} province
 * @param {Amounts} stocks
 */
function catalogue(options, province, stocks) {
  const wanted = state.search.trim().toLowerCase();
  const found = options
    .filter(({ allowed }) => allowed || !state.onlyAllowed)
    .filter(({ name, command }) => `${name} ${command.building}`.toLowerCase().includes(wanted))
    .sort((a, b) => a.name.localeCompare(b.name));
  const listed = state.pages * pageSize;
  const more = () => update({ pages: state.pages + 1 });
  const possible = options.filter(({ allowed }) => allowed).length;
  return h(
    "div.group",
    { key: "catalogue" },
    h("h3", {}, "Buildings", h("small", {}, `${number(possible)} of ${number(options.length)} possible`)),
    h(
      "div.row",
      {},
      h("input", {
        type: "search",
        "aria-label": "Filter buildings",
        placeholder: "Filter by name",
        value: state.search,
        input: withValue((search) => update({ search, pages: 1 })),
      }),
      h(
        "button",
        { "aria-pressed": String(state.onlyAllowed), click: () => update({ onlyAllowed: !state.onlyAllowed }) },
        "Only possible",
      ),
    ),
    h(
      "ul.catalogue",
      { "aria-label": "Buildings" },
      found.slice(0, listed).map((one) => {
        const level = levelOf(province, one);
        return optionRow(one, stocks, level ? `now level ${level}` : "");
      }),
      found.length > listed && h("li.hint", {}, h("button", { click: more }, `Show more of ${number(found.length)}`)),
      found.length === 0 && h("li.hint", {}, "No building matches."),
    ),
  );
}
