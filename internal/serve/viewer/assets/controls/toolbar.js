import { h, withText, withValue } from "../dom.js";
import { selectProvince } from "../select.js";
import { definitionsOf, state, update } from "../state.js";

/** @import { Listing } from "../shapes.js" */
/** @import { Mode } from "../state.js" */

/** Describes the choice of map modes, and the search for a province. */
export function toolbar() {
  if (!state.edition) return [];
  const numbers = [
    { by: "development", title: "Development" },
    ...["stat", "var"].flatMap((kind) => definitionsOf(kind).flatMap(numberMode)),
  ];
  const buildings = definitionsOf("building").map(({ id, name }) => ({ by: `has(${id})`, title: name || id }));
  return [
    h(
      "div.modes",
      { role: "group", "aria-label": "Map mode" },
      modeButton({ by: "owner", title: "Owner" }),
      modeButton({ by: "terrain", title: "Terrain" }),
      modeMenu("Stat", numbers, ""),
      modeMenu("Has building", buildings, "Has "),
    ),
    h(
      "form",
      { key: "expression", submit: withText((by) => by && update({ mode: { by, title: by } })) },
      h("input", {
        name: "expression",
        "aria-label": "Colour by an expression",
        placeholder: "Colour by: tax > 2",
        spellcheck: "false",
      }),
    ),
    h(
      "form.find",
      { submit: withText(find) },
      h("input", { name: "find", type: "search", "aria-label": "Find a province", placeholder: "Find a province" }),
    ),
  ];
}

/**
 * @param {Listing} listing a stat or a variable
 * @returns {Mode[]}
 */
function numberMode({ id, name, scope, key }) {
  if (key) return [];
  if (scope === "country") return [{ by: `owner.${id}`, title: `${name || id} (country)` }];
  return scope === "province" ? [{ by: id, title: name || id }] : [];
}

/** @param {Mode} mode */
function modeButton(mode) {
  return h("button", { "aria-pressed": String(state.mode.by === mode.by), click: () => update({ mode }) }, mode.title);
}

/**
 * @param {string} label
 * @param {Mode[]} modes
 * @param {string} prefix for the legend's title
 */
function modeMenu(label, modes, prefix) {
  const chosen = modes.find((mode) => mode.by === state.mode.by);
  const change = withValue((by) => {
    const mode = modes.find((other) => other.by === by);
    if (mode) update({ mode: { by, title: prefix + mode.title } });
  });
  return h(
    "select",
    { "aria-label": label, "data-chosen": Boolean(chosen), value: chosen?.by ?? "", change },
    h("option", { value: "", disabled: true }, `${label}…`),
    modes
      .toSorted((a, b) => a.title.localeCompare(b.title))
      .map((mode) => h("option", { key: mode.by, value: mode.by }, mode.title)),
  );
}

/**
 * Goes to the province with an ID or a name, or else to one whose name contains the
 * text. Asked again, it goes to the next.
 * @param {string} text
 */
function find(text) {
  if (!text) return;
  const regions = state.edition?.atlas.regions ?? [];
  const wanted = text.toLowerCase();
  let found = regions.filter(({ id, name }) => id.toLowerCase() === wanted || name.toLowerCase() === wanted);
  if (!found.length) found = regions.filter(({ name }) => name.toLowerCase().includes(wanted));
  update({ outcome: found.length ? null : { text: `No province is called “${text}”.`, failed: true } });
  if (found.length)
    selectProvince(found[(found.findIndex(({ id }) => id === state.province) + 1) % found.length].id, true);
}
