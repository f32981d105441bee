// Kinds that a holder has in levels, such as technologies and laws.

import { h, withValue } from "../dom.js";
import { addDays, plural } from "../format.js";
import { definitionsOf, state, update } from "../state.js";
import { heldPrefix, keeper, view } from "./details.js";
import { definition, fold, isShown, label, link } from "./names.js";
import { bar, nameOfOption, optionRow, orderButton } from "./option.js";
import { countryLink, cut, group, hint, loading } from "./parts.js";
import { ui } from "./ui.js";
import { listed } from "./values.js";

/** @import { Leaf } from "../dom.js" */
/** @import { Amounts, Construction } from "../shapes.js" */
/** @import { Holder, Option } from "./shapes.js" */

const firstRows = 20;

/** @param {string} scope */
export function heldKinds(scope) {
  return definitionsOf("kind")
    .filter((kind) => kind.scope === scope && isShown("kind", kind.id))
    .sort((a, b) => Number(a.single ?? false) - Number(b.single ?? false));
}

/**
 * Describes the page of a kind that countries hold.
 * @param {string} kind
 */
export function heldPanel(kind) {
  const id = keeper();
  if (!id) return hint("This world has no countries.");
  const { country, options = [], stocks = {} } = view;
  const description = definition("kind", kind)?.description;
  const heading = h(
    "div.heading",
    {},
    h("h2", {}, label("kind", kind)),
    h("p.traits", {}, countryLink(id)),
    description && h("p.description", {}, description),
  );
  if (!country) return [heading, loading()];
  return [
    heading,
    bar(id),
    definitionsOf(kind).length > firstRows && filter(kind),
    ...sections(kind, country, options, stocks),
  ];
}

/**
 * Describes each kind that a province or an entity can be given or has, under its name.
 * @param {string} scope
 * @param {Holder} holder
 * @param {Option[]} options
 * @param {Amounts} stocks
 */
export function heldOrders(scope, holder, options, stocks) {
  return heldKinds(scope)
    .filter(({ id }) => options.some(({ kind }) => kind === id))
    .map(({ id }) =>
      h(
        "div.held",
        { key: id },
        h("h3", {}, label("kind", id)),
        definitionsOf(id).length > firstRows && filter(id),
        sections(id, holder, options, stocks),
      ),
    );
}

/**
 * Describes in brief what a holder has of each kind.
 * @param {string} scope
 * @param {Holder} holder
 */
export function holdings(scope, holder) {
  return group(
    "Holds",
    heldKinds(scope).map(({ id: kind }) => {
      const order = holder.orders[kind];
      /** @type {Leaf[][]} */
      const items = levels(kind, holder).map(([id, level]) => [link(kind, id), level > 1 && ` ${level}`]);
      if (order) items.unshift([link(kind, order.building), h("small", {}, ` due ${order.due}`)]);
      function click() {
        ui.visited = holder.id;
        update({ tab: heldPrefix + kind, armed: null });
      }
      const name = scope === "country" ? h("button.link", { click }, label("kind", kind)) : label("kind", kind);
      return items.length > 0 && listed(kind, name, items, (item) => item);
    }),
  );
}

/**
 * @param {string} kind
 * @param {Holder} holder
 */
function levels(kind, holder) {
  return Object.entries(holder.has[kind] ?? {}).filter(([id]) => isShown(kind, id));
}

/** @param {string} kind */
export function filter(kind) {
  return h("input.filter", {
    type: "search",
    "aria-label": kind === "building" ? "Filter buildings" : `Filter ${label("kind", kind)}`,
    placeholder: "Filter by name",
    value: ui.searches.get(kind) ?? "",
    input: withValue((text) => {
      ui.searches.set(kind, text);
      update({});
    }),
  });
}

/**
 * @param {string} kind
 * @param {Holder} holder
 * @param {Option[]} all the holder's options
 * @param {Amounts} stocks
 * @returns {Leaf[]}
 */
function sections(kind, holder, all, stocks) {
  const options = all.filter((one) => one.kind === kind);
  const [order, has] = [holder.orders[kind], holder.has[kind] ?? {}];
  const wanted = fold(ui.searches.get(kind) ?? "");
  /** @param {string} name */
  const isWanted = (name) => fold(name).includes(wanted);
  const builds = options.filter(({ command }) => command.type === "build");
  const standings = Object.groupBy(
    builds.filter((one) => isShown(kind, one.command.building ?? "") && isWanted(nameOfOption(one))),
    ({ allowed, code, besides, command: { building = "" } }) => {
      const lasting = besides?.code ?? code;
      if (allowed || code === "cannot_afford") return "open";
      if (building === order?.building || lasting === "max_level") return "listed";
      return lasting === "busy" || lasting === "cannot_afford" ? "waiting" : "locked";
    },
  );
  /** @type {(title: string, some?: Option[]) => Leaf} */
  const rows = (title, some = []) =>
    group(
      title,
      cut(`${kind} ${title}`, some, firstRows, (one) => optionRow(one, stocks)),
    );
  const held = cut(
    `${kind} held`,
    levels(kind, holder).filter(([id]) => isWanted(label(kind, id))),
    firstRows / 2,
    ([id, level]) => heldRow(kind, id, level, options),
  );
  const isSingle = definition("kind", kind)?.single;
  const holding = group(isSingle ? "In force" : "Held", held.some(Boolean) ? held : [h("li.option.idle", {}, "None")]);
  const others = builds.length
    ? []
    : definitionsOf(kind).filter(
        ({ id }) => !has[id] && id !== order?.building && isShown(kind, id) && isWanted(label(kind, id)),
      );
  return [
    isSingle && holding,
    group("Under way", [order && underWay(kind, order, options)]),
    rows("Can be ordered", standings.open),
    !isSingle && holding,
    rows("After what is under way", standings.waiting),
    rows("Locked", standings.locked),
    group(
      "Not held",
      cut(`${kind} others`, others, firstRows, ({ id }) => heldRow(kind, id, 0, [])),
    ),
  ];
}

/**
 * @param {string} kind
 * @param {string} id
 * @param {number} level
 * @param {Option[]} options of that kind
 */
function heldRow(kind, id, level, options) {
  /** @param {string} type */
  const find = (type) => options.find(({ command }) => command.type === type && command.building === id);
  const [build, demolish] = [find("build"), find("demolish")];
  const description = build?.description ?? definition(kind, id)?.description;
  return h(
    "li.option.order",
    { key: id, "data-held": level > 0 && id },
    h("div.title", {}, h("strong", {}, label(kind, id)), level > 1 && h("small", {}, ` level ${level}`)),
    demolish && orderButton(demolish),
    h(
      "div.terms",
      {},
      description && h("p.description", {}, description),
      h(
        "ul.effects",
        {},
        build?.effects?.map(({ text }) => h("li", {}, text)),
      ),
    ),
  );
}

/**
 * Describes work on order. Its progress is measured against the days that the same order would take now.
 * @param {string} kind
 * @param {Construction} order
 * @param {Option[]} options of that kind
 */
export function underWay(kind, { building, due }, options) {
  const { date = due, tick = 0 } = state.status ?? {};
  const left = Math.max(0, dayOf(due) - dayOf(addDays(date, (state.past ?? tick) - tick)));
  const days = options.find(({ command }) => command.type === "build" && command.building === building)?.days;
  const progress = days
    ? h("progress", { "aria-label": "Progress", max: Math.max(days, left), value: Math.max(0, days - left) })
    : null;
  const remark = `due ${due}, in ${plural(left, "day")}`;
  const cancel = options.find(({ command }) => command.type === "cancel");
  if (cancel) return optionRow(cancel, {}, remark, progress);
  return h(
    "li.option.order",
    {},
    h("div.title", {}, h("strong", {}, label(kind, building)), h("small", {}, ` ${remark}`)),
    h("div.terms", {}, progress),
  );
}

/**
 * Counts days, in a calendar with no leap years.
 * @param {string} date
 */
function dayOf(date) {
  const [month, day] = date.slice(-5).split("-").map(Number);
  return parseInt(date) * 365 + Date.UTC(1970, month - 1, day) / 86_400_000;
}
