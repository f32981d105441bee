// The ways to colour the map that a game's definitions offer.

import { countryName, definitionsOf, state } from "../state.js";

/** @import { Mode } from "../state.js" */
/** @import { Listing } from "../shapes.js" */

/** @typedef {{label: string, modes: Mode[]}} Section */

/** Stands for the selected country in a mode. No expression has it. */
const selected = "‹selected›";

export const byOwner = { by: "owner", title: "Owner" };

/** Returns the var, such as an occupier, whose country is drawn in stripes over a province's owner. */
export function stripedVar() {
  return definitionsOf("var").findLast(
    ({ scope, type, key, data }) => data?.stripes && scope === "province" && type === "country" && !key,
  );
}

/** @param {Mode} mode */
export function followsSelection(mode) {
  return mode.by.includes(selected);
}

/**
 * Fills the selected country in.
 * @param {Mode} mode
 * @returns {Mode}
 */
export function resolve(mode) {
  const { country } = state;
  if (!followsSelection(mode)) return mode;
  if (!country) return byOwner;
  return {
    by: mode.by.replace(selected, () => `country(${JSON.stringify(country)})`),
    title: `${mode.title} ${countryName(country)}`,
  };
}

/**
 * @param {boolean} all whether to list what a mod has marked as hidden
 * @returns {{numbers: Section[], held: Section[], others: Section[], hides: boolean}}
 */
export function catalogue(all) {
  let hides = false;
  /** @param {string} kind */
  const listed = (kind) =>
    definitionsOf(kind).filter(({ data }) => {
      hides ||= Boolean(data?.hidden);
      return all || !data?.hidden;
    });
  const vars = listed("var");
  const plain = [...listed("stat"), ...vars.filter(({ key }) => !key)];
  const numbers = plain.filter((entry) => !refers(entry));
  const kinds = listed("kind").filter(({ scope }) => scope === "province" || scope === "country");
  /** @param {string} scope */
  const numbersOf = (scope) => numbers.filter((entry) => entry.scope === scope).flatMap(reading);
  return {
    numbers: [
      { label: "Province", modes: [{ by: "development", title: "Development" }, ...numbersOf("province")] },
      { label: "Country", modes: numbersOf("country") },
    ],
    held: [
      { label: "Building", modes: listed("building").map((entry) => having(entry, "province")) },
      ...kinds.map((kind) => ({
        label: titleOf(kind),
        modes: listed(kind.id).map((entry) => having(entry, kind.scope)),
      })),
    ],
    others: [
      { label: "References", modes: plain.filter(refers).flatMap(reading) },
      { label: "Kinds", modes: kinds.flatMap((kind) => (kind.single ? reading(kind) : counting(kind))) },
      { label: "Entities", modes: listed("entity").flatMap(counting) },
      { label: "From the selected country", modes: vars.flatMap(relating) },
    ],
    hides,
  };
}

/**
 * Returns a definition's name, or else makes one of its ID.
 * @param {Listing} entry
 */
export function titleOf({ id, name }) {
  const bare = id.slice(id.indexOf(":") + 1);
  return name && name !== id && name !== bare
    ? name
    : bare.charAt(0).toUpperCase() + bare.slice(1).replaceAll("_", " ");
}

/** @param {Listing} entry */
function refers({ type = "number" }) {
  return type !== "number" && type !== "boolean";
}

/**
 * @param {Listing} entry a stat, a var or a single kind
 * @returns {Mode[]}
 */
function reading(entry) {
  if (entry.scope === "country") return [{ by: `owner.${entry.id}`, title: `${titleOf(entry)} (country)` }];
  return entry.scope === "province" ? [{ by: entry.id, title: titleOf(entry) }] : [];
}

/**
 * @param {Listing} entry
 * @param {string} [scope] that of its holders
 * @returns {Mode}
 */
function having(entry, scope) {
  return { by: `${scope === "country" ? "owner." : ""}has(${entry.id})`, title: titleOf(entry) };
}

/**
 * @param {Listing} kind one that is held, or of entity
 * @returns {Mode[]}
 */
function counting({ id, list, scope }) {
  if (!list) return [];
  const full = list.includes(":") ? list : id.slice(0, id.indexOf(":") + 1) + list;
  const by = `count(${scope === "country" ? "owner." : ""}${full})`;
  return [{ by, title: `${titleOf({ id: full, name: "" })} (count)` }];
}

/**
 * @param {Listing} entry a var
 * @returns {Mode[]}
 */
function relating(entry) {
  const { id, scope, key } = entry;
  const title = titleOf(entry);
  if (scope === "province" && key === "country") return [{ by: `${id}[${selected}]`, title: `${title}, for` }];
  if (scope !== "country") return [];
  if (key === "province") return [{ by: `${selected}.${id}[this]`, title: `${title}, of` }];
  if (key !== "country") return [];
  return [
    { by: `${selected}.${id}[owner]`, title: `${title}, from` },
    { by: `owner.${id}[${selected}]`, title: `${title}, toward` },
  ];
}

const plainLabels = new Map([
  ["true", "Yes"],
  ["false", "No"],
  ["none", "None"],
]);

/** @param {{label: string}} key one of a legend's */
export function keyName({ label }) {
  return plainLabels.get(label) ?? label;
}
