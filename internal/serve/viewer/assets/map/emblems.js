// How an entity looks: its kind gives a shape and a letter, and its owner a colour.

import { h } from "../dom.js";
import { definitionsOf, state } from "../state.js";
import { titleOf } from "./modes.js";

/** @typedef {{name: string, path: string, letter: string}} Emblem The path lies within 10 of the origin. */

const paths = [
  "M-8 -8H8V1Q8 7 0 10Q-8 7 -8 1Z",
  "M-8.5 0A8.5 8.5 0 1 0 8.5 0A8.5 8.5 0 1 0 -8.5 0Z",
  "M0 -10L10 0L0 10L-10 0Z",
  "M-7.5 -7.5H7.5V7.5H-7.5Z",
  "M-5 -8H5L10 0L5 8H-5L-10 0Z",
  "M0 -10L9 -2V8H-9V-2Z",
];

/** @returns {Map<string, Emblem>} by kind */
export function emblems() {
  return new Map(
    definitionsOf("entity").map((kind, i) => {
      const name = titleOf(kind);
      return [kind.id, { name, path: paths[i % paths.length], letter: [...name][0].toUpperCase() }];
    }),
  );
}

/** @param {string | null} owner */
export function colorOf(owner) {
  return state.edition?.countries.get(owner ?? "")?.color ?? "#d8d5cc";
}

/**
 * Returns a colour that can be read on another.
 * @param {string} color as "#rrggbb"
 */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#14131c" : "#ffffff";
}

/**
 * Describes an emblem for the page.
 * @param {Emblem | undefined} emblem
 * @param {string | null} owner
 */
export function icon(emblem, owner) {
  const fill = colorOf(owner);
  return h(
    "svg.emblem",
    { viewBox: "-11 -11 22 22", "aria-hidden": "true" },
    h("path", { d: emblem?.path, fill }),
    h("text", { fill: inkOn(fill) }, emblem?.letter),
  );
}
