/** @import { Atlas } from "./map/atlas.js" */
/** @import { Choice, Coloring, Country, Listing } from "./shapes.js" */
/** @import { Status, Treasury } from "./shapes.js" */

/** @typedef {string} Tab The name of a panel. */
/** @typedef {{by: string, title: string}} Mode A way to colour the map. "by" is an expression. */

/**
 * What holds until the world is replaced.
 * @typedef {object} Edition
 * @property {string} game
 * @property {string} seed
 * @property {Atlas} atlas
 * @property {Map<string, Country>} countries
 * @property {Map<string, Map<string, Listing>>} definitions by kind, and then by ID
 */

/** @typedef {{mode: Mode, coloring: Coloring, owners: (string | null)[], stripes: (string | null)[]}} Survey */

/**
 * A question that a click on the map answers.
 * @typedef {object} Picking
 * @property {string} prompt
 * @property {string} scope "province", "country" or a kind of entity
 * @property {Set<string> | null} candidates the IDs that may be picked, or null for all
 * @property {(id: string) => void} choose
 * @property {(id: string) => void} [preview] called when the pointer rests on a candidate
 */

class State {
  // What the server said.

  /** @type {"connecting" | "open" | "lost" | "locked"} */
  link = "connecting";
  /** @type {Status | null} */
  status = null;
  /** @type {Edition | null} */
  edition = null;
  /** @type {Survey | null} */
  survey = null;
  /** @type {Choice[]} */
  choices = [];
  /** @type {Treasury | null} */
  treasury = null;
  /** @type {Record<string, string>} Why a part of the page could not be fetched, or "". */
  faults = { status: "", map: "", panel: "" };
  /** @type {{text: string, failed: boolean} | null} The outcome of the last request to change something. */
  outcome = null;

  // What the user chose.

  /** @type {number | null} The tick in view, unless that is the present. */
  past = null;
  /** @type {Mode} */
  mode = { by: "owner", title: "Owner" };
  /** @type {Tab} */
  tab = "province";
  /** @type {string | null} */
  province = null;
  /** @type {string | null} */
  country = null;
  /** @type {string | null} */
  entity = null;
  /** @type {string | null} The country that this page plays. */
  player = null;
  /** @type {{scope: "province" | "country", id: string} | null} What the map was last asked to bring into view. */
  reveal = null;
  /** @type {Picking | null} */
  picking = null;
  /** @type {{route: string[], arrives: string} | null} A move that is being considered. */
  preview = null;
  /** @type {string[]} The stats whose explanations are open. */
  explained = [];
  /** @type {string | null} The good in the chart. */
  good = null;
  /** @type {number | null} The tick under the pointer in the chart. */
  pointed = null;
  /** @type {string | null} The key of the button that waits for a second press. */
  armed = null;
  /** @type {"ledger" | "new" | null} */
  dialog = null;
  /** Whether time, once this page sets it going, stops for a player's choice. */
  pausesOnChoice = true;
  /** The text of the notes that were closed. */
  dismissed = "";
}

/** All that the page shows. Change it with update. */
export const state = new State();

/** @type {((change: Partial<State>) => void)[]} */
const observers = [];

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  for (const observer of observers) observer(change);
}

/** @param {(change: Partial<State>) => void} observer */
export function observe(observer) {
  observers.push(observer);
}

/**
 * Returns a definition's name, or else its ID.
 * @param {string} kind
 * @param {string} id
 */
export function nameOf(kind, id) {
  return state.edition?.definitions.get(kind)?.get(id)?.name || id;
}

/** @param {string} kind */
export function definitionsOf(kind) {
  return [...(state.edition?.definitions.get(kind)?.values() ?? [])];
}

/** @param {string} id */
export function countryName(id) {
  return state.edition?.countries.get(id)?.name || id;
}

/** @param {string} id */
export function provinceName(id) {
  const atlas = state.edition?.atlas;
  return atlas?.regions[atlas.indexes.get(id) ?? -1]?.name ?? id;
}

/**
 * Reports whether this user may give a country orders now.
 * @param {string} country
 */
export function mayCommand(country) {
  const { status, past } = state;
  return past === null && status !== null && (status.admin || status.country === country);
}
