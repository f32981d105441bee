// A holder's variables, what refers to it, and the entities that it has.

import { h } from "../dom.js";
import { number } from "../format.js";
import { selectEntity } from "../select.js";
import { definitionsOf, provinceName, update } from "../state.js";
import { pageLength, refetch } from "./details.js";
import { definition, isHidden, isShown, label, link, words } from "./names.js";
import { countryLink, cut, fact, group } from "./parts.js";
import { ui } from "./ui.js";

/** @import { Leaf } from "../dom.js" */
/** @import { Value } from "../shapes.js" */
/** @import { Holder, Member, Page } from "./shapes.js" */

const firstEntries = 6;

/** @param {Holder} holder */
export function variables({ vars, values, resets, inverses }) {
  const own = Object.entries({ ...vars, ...values }).filter(([id]) => isShown("var", id));
  return group("Variables", [
    ...own.map(([id, value]) => {
      const { type = "", description } = definition("var", id) ?? {};
      const reset = resets[id];
      if (value !== null && typeof value === "object") return keyed(id, value, typeof reset === "object" ? reset : {});
      return fact(id, h("span", { title: description }, label("var", id)), [
        link(type, value),
        typeof reset === "string" && until(reset),
      ]);
    }),
    ...Object.entries(inverses).map(([name, ids]) => {
      const source = definitionsOf("var").find(({ inverse }) => inverse === name);
      if (!source || !ids.length || !isShown("var", source.id)) return null;
      return listed(`inverse ${name}`, words(name), ids, (id) => link(source.scope ?? "", id));
    }),
  ]);
}

/** @param {string | undefined} date */
function until(date) {
  return date && h("small", {}, ` until ${date}`);
}

/**
 * Describes a name, and some things in a row.
 * @template T
 * @param {string} key
 * @param {Leaf} name
 * @param {T[]} items
 * @param {(item: T) => Leaf | Leaf[]} describe
 */
export function listed(key, name, items, describe) {
  return h(
    "li.fact.listed",
    { key },
    h("span", {}, name),
    h(
      "ul.inline",
      {},
      cut(key, items, firstEntries, (item) => h("li", {}, describe(item))),
    ),
  );
}

/**
 * Describes a keyed variable: as a list of its keys if it is true for each, and else as a table, greatest first.
 * @param {string} id
 * @param {Record<string, Value>} values
 * @param {Record<string, string>} resets
 */
function keyed(id, values, resets) {
  const { key: keyType = "", type = "", description } = definition("var", id) ?? {};
  const entries = Object.entries(values);
  if (!entries.length) return null;
  const name = h("span", { title: description }, label("var", id));
  if (entries.every(([, value]) => value === true))
    return listed(id, name, entries, ([key]) => [link(keyType, key), until(resets[key])]);
  if (type === "number") entries.sort(([, a], [, b]) => Math.abs(Number(b)) - Math.abs(Number(a)));
  return h(
    "li",
    { key: id },
    h("div.fact", {}, name),
    h(
      "ul.entries",
      {},
      cut(id, entries, firstEntries, ([key, value]) =>
        fact(key, link(keyType, key), [link(type, value), until(resets[key])]),
      ),
    ),
  );
}

/**
 * Describes a page of each kind of entity.
 * @param {Map<string, Page> | undefined} pages
 * @param {(member: Member) => Leaf} note
 */
export function members(pages, note) {
  return [...(pages ?? [])].map(([kind, page]) => {
    const list = definition("entity", kind)?.list;
    const title = list ? words(list) : label("entity", kind);
    return h(
      "div.group",
      { key: kind, "data-members": kind, "data-group": title },
      h("h3", {}, title, h("small", {}, number(page.total))),
      h(
        "ul",
        {},
        page.entities.map((one) =>
          fact(
            one.id,
            h("button.link", { click: () => selectEntity(one.id, one.location) }, label(kind, one.id)),
            note(one),
          ),
        ),
      ),
      page.total > pageLength && pager(kind, page),
    );
  });
}

/** @param {Member} member */
export function whereabouts({ location, destination }) {
  return location && h("small", {}, provinceName(location), destination && ` → ${provinceName(destination)}`);
}

/** @param {Member} member */
export function allegiance({ owner }) {
  return owner && countryLink(owner);
}

/**
 * @param {string} kind
 * @param {Page} page
 */
function pager(kind, { total, next }) {
  const cursors = ui.cursors.get(kind) ?? [];
  /** @param {string[]} turned */
  function turn(turned) {
    ui.cursors.set(kind, turned);
    refetch();
    update({});
  }
  return h(
    "div.row.pager",
    {},
    h("button", { disabled: !cursors.length, click: () => turn(cursors.slice(0, -1)) }, "Previous"),
    h("small", {}, `Page ${cursors.length + 1} of ${number(Math.ceil(total / pageLength))}`),
    h("button", { disabled: !next || cursors.includes(next), click: () => next && turn([...cursors, next]) }, "Next"),
  );
}

/** Describes the switch for what mods mark as hidden, if any does. */
export function hiddenSwitch() {
  const kinds = [
    "stat",
    "var",
    "good",
    "modifier",
    "building",
    "action",
    "entity",
    "kind",
    ...definitionsOf("kind").map(({ id }) => id),
  ];
  if (!kinds.some((kind) => definitionsOf(kind).some(({ id }) => isHidden(kind, id)))) return null;
  function click() {
    ui.showAll = !ui.showAll;
    refetch();
    update({});
  }
  return h("p.hint", {}, h("button", { id: "show-all", "aria-pressed": String(ui.showAll), click }, "Show all"));
}
