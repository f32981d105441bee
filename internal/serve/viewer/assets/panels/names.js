// Names and links for whatever a value may refer to.

import { h } from "../dom.js";
import { number } from "../format.js";
import { selectEntity, selectProvince } from "../select.js";
import { countryName, provinceName, state } from "../state.js";
import { countryLink } from "./parts.js";
import { kindOf, serialOf } from "./routes.js";
import { onTurn, ui } from "./ui.js";

/** @import { Value } from "../shapes.js" */

/** @type {Map<string, string>} The names of entities, as they were last fetched. */
export const entityNames = new Map();
const mostNames = 50_000;
onTurn(() => entityNames.size > mostNames && entityNames.clear());

/**
 * @param {string} kind
 * @param {string} id
 */
export function definition(kind, id) {
  return state.edition?.definitions.get(kind)?.get(id);
}

/**
 * @param {string} kind
 * @param {string} id
 */
export function isHidden(kind, id) {
  return definition(kind, id)?.data?.hidden === true;
}

/**
 * @param {string} kind
 * @param {string} id
 */
export function isShown(kind, id) {
  return ui.showAll || !isHidden(kind, id);
}

/** @param {string} type */
export function isEntity(type) {
  return definition("entity", type) !== undefined;
}

/**
 * Makes words of an ID: "crown:capital_of" is "Capital of".
 * @param {string} id
 */
export function words(id) {
  const bare = id.slice(id.indexOf(":") + 1).replaceAll("_", " ");
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

/**
 * Returns a definition's name, or words made of its ID if its mod gave it none.
 * @param {string | undefined} name
 * @param {string} id
 */
export function titled(name, id) {
  return name && name !== id && name !== id.slice(id.indexOf(":") + 1) ? name : words(id);
}

/**
 * Spells a value for a player.
 * @param {string} type as a mod spells it in full
 * @param {Value} value
 * @returns {string}
 */
export function label(type, value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value === null) return "None";
  if (type === "province") return provinceName(value);
  if (type === "country") return countryName(value);
  if (!isEntity(type)) return titled(definition(type, value)?.name, value);
  const name = entityNames.get(value);
  if (name && name !== value && name !== serialOf(value)) return name;
  return `${label("entity", kindOf(value))} ${serialOf(value)}`;
}

/**
 * Describes a value, as a link if it has a page.
 * @param {string} type
 * @param {Value} value
 */
export function link(type, value) {
  const text = label(type, value);
  if (typeof value !== "string") return text;
  if (type === "country") return countryLink(value);
  if (type === "province") return h("button.link", { click: () => selectProvince(value, true) }, text);
  if (isEntity(type)) return h("button.link", { click: () => selectEntity(value) }, text);
  return h("span", { title: definition(type, value)?.description }, text);
}

/**
 * Leaves out case and accents, for searching.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
