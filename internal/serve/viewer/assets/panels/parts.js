// Pieces that several panels share.

import { h, pressed } from "../dom.js";
import { number } from "../format.js";
import { selectCountry } from "../select.js";
import { countryName, state, update } from "../state.js";
import { ui } from "./ui.js";

/** @import { Child, Leaf, Props } from "../dom.js" */

const mostUnindexed = 6;

/**
 * Describes a heading over a list, or nothing if the list is empty.
 * @param {string} title
 * @param {Leaf[]} items
 * @param {string} [key]
 */
export function group(title, items, key = title) {
  return items.some(Boolean) && h("div.group", { key, "data-group": title }, h("h3", {}, title), h("ul", {}, items));
}

/**
 * Describes a list item with a name on the left and a value on the right.
 * @param {string} key
 * @param {Child} name
 * @param {Child} value
 */
export function fact(key, name, value) {
  return h("li.fact", { key }, h("span", {}, name), h("b", {}, value));
}

/** @param {string} text */
export function hint(text) {
  return h("p.hint", {}, text);
}

/** @param {string} id */
export function flag(id) {
  return h("i.swatch", { style: { background: state.edition?.countries.get(id)?.color ?? "" } });
}

/** @param {string} id */
export function countryLink(id) {
  return h("button.link", { click: () => selectCountry(id) }, flag(id), countryName(id));
}

/**
 * Describes a button for what cannot be undone. It acts on the second press.
 * @param {string} key
 * @param {string} label
 * @param {Props} props
 * @param {() => unknown} act
 */
export function warily(key, label, props, act) {
  const armed = state.armed === key;
  function click() {
    update({ armed: armed ? null : key });
    if (armed) act();
  }
  const blur = () => armed && update({ armed: null });
  return h(
    "button",
    { ...props, ...(armed && { "aria-label": undefined }), "data-armed": armed, ...pressed(click), blur },
    armed ? "Sure?" : label,
  );
}

/**
 * Describes the first few of some things, and a button that shows more of them.
 * @template T
 * @param {string} key of the list
 * @param {T[]} items
 * @param {number} first how many are shown at first
 * @param {(item: T) => Leaf} describe
 * @returns {Leaf[]}
 */
export function cut(key, items, first, describe) {
  const shown = ui.lengths.get(key) ?? first;
  function click() {
    ui.lengths.set(key, shown + Math.max(first, 40));
    update({});
  }
  return [
    ...items.slice(0, shown).map(describe),
    items.length > shown && h("li.more", {}, h("button.link", { click }, `and ${number(items.length - shown)} more`)),
  ];
}

/** Describes the wait for what a panel shows. */
export function loading() {
  return !state.faults.panel && h("p.hint.loading", { role: "status" }, "Loading…");
}

/**
 * Describes some parts of a page, under links to each group if there are many.
 * @param {Leaf[]} parts
 * @returns {Leaf[]}
 */
export function indexed(parts) {
  const marks = parts.map((part) => part && typeof part === "object" && part.props["data-group"]);
  const titles = new Set(marks.filter((mark) => typeof mark === "string"));
  /** @param {string} title */
  const jump = (title) => document.querySelector(`#panel [data-group="${CSS.escape(title)}"]`)?.scrollIntoView();
  const links = [...titles].map((title) => h("button.link", { key: title, click: () => jump(title) }, title));
  return [links.length > mostUnindexed && h("nav.index", { "aria-label": "On this page" }, links), ...parts];
}
