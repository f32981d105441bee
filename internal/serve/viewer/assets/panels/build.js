import { h } from "../dom.js";
import { number } from "../format.js";
import { update } from "../state.js";
import { actions } from "./actions.js";
import { view } from "./details.js";
import { filter, heldOrders, underWay } from "./held.js";
import { fold, isShown } from "./names.js";
import { bar, nameOfOption, optionRow } from "./option.js";
import { cut, group, hint } from "./parts.js";
import { absence, heading } from "./province.js";
import { ui } from "./ui.js";

/** @import { Amounts } from "../shapes.js" */
/** @import { Option, Province } from "./shapes.js" */

const pageSize = 40;

/** Describes what the owner of the selected province can do there, and why not the rest. */
export function buildPanel() {
  const { province, options, stocks = {} } = view;
  if (!province) return absence();
  if (!province.owner) return [heading(province), hint("Only a province with an owner can build.")];
  const barred = bar(province.owner);
  if (barred || !options) return [heading(province), barred];

  const { construction, buildings } = province;
  const own = options.filter(({ kind }) => !kind);
  /** @param {string} type */
  const ofType = (type) =>
    own.filter(({ command }) => command.type === type && isShown("building", command.building ?? ""));
  const builds = ofType("build");
  return [
    heading(province),
    builds.length > 0 &&
      h(
        "div.site",
        {},
        group("Under construction", [
          construction ? underWay("building", construction, own) : h("li.option.idle", {}, "Nothing"),
        ]),
      ),
    builds.length > 0 && catalogue(builds, province, stocks),
    actions("Actions", own, stocks),
    group(
      "Standing",
      ofType("demolish").map((one) => optionRow(one, {}, `level ${buildings[one.command.building ?? ""]}`)),
    ),
    ...heldOrders("province", province, options, stocks),
    options.every(({ command }) => command.type === "cancel") && hint("This game has no orders for a province."),
  ];
}

/**
 * Lists buildings by name, and not by whether they are allowed, so that rows stay
 * where they are while the game plays.
 * @param {Option[]} options
 * @param {Province} province
 * @param {Amounts} stocks
 */
function catalogue(options, province, stocks) {
  const wanted = fold(ui.searches.get("building") ?? "");
  const found = options
    .filter(({ allowed }) => allowed || !ui.onlyAllowed)
    .filter((one) => !wanted || fold(`${nameOfOption(one)} ${one.command.building}`).includes(wanted))
    .sort((a, b) => a.name.localeCompare(b.name));
  const possible = options.filter(({ allowed }) => allowed).length;
  function click() {
    ui.onlyAllowed = !ui.onlyAllowed;
    update({});
  }
  return h(
    "div.group",
    { key: "catalogue" },
    h("h3", {}, "Buildings", h("small", {}, `${number(possible)} of ${number(options.length)} possible`)),
    h(
      "div.row",
      {},
      filter("building"),
      h("button", { "aria-pressed": String(ui.onlyAllowed), click }, "Only possible"),
    ),
    h(
      "ul.catalogue",
      { "aria-label": "Buildings" },
      cut("buildings", found, pageSize, (one) => {
        const level = province.buildings[one.command.building ?? ""];
        return optionRow(one, stocks, level ? `now level ${level}` : "");
      }),
      found.length === 0 && h("li.hint", {}, "No building matches."),
    ),
  );
}
