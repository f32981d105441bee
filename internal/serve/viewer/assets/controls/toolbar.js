import { byID, h, patch, withText, withValue } from "../dom.js";
import { byOwner, catalogue } from "../map/modes.js";
import { find } from "../map/search.js";
import { state, update } from "../state.js";

/** @import { Part } from "../dom.js" */
/** @import { Section } from "../map/modes.js" */
/** @import { Mode } from "../state.js" */

/** The value of the entry that lists or leaves out what mods have marked as hidden. */
const hiddenSwitch = " ";
let showsHidden = false;

/**
 * Describes the choice of map modes, and the search.
 * @returns {Part[]}
 */
export function toolbar() {
  if (!state.edition) return [];
  const { numbers, held, others, hides } = catalogue(showsHidden);
  return [
    h(
      "div.modes",
      { role: "group", "aria-label": "Map mode" },
      modeButton(byOwner),
      modeButton({ by: "terrain", title: "Terrain" }),
      modeMenu("Stat", "Stat", numbers, hides),
      modeMenu("Has building", "Has", held, hides, "Has "),
      modeMenu("More modes", "More", others, hides),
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
      h("input", {
        name: "find",
        type: "search",
        "aria-label": "Find a province or a country",
        placeholder: "Find a place",
      }),
    ),
  ];
}

/** @param {Mode} mode */
function modeButton(mode) {
  return h("button", { "aria-pressed": String(state.mode.by === mode.by), click: () => update({ mode }) }, mode.title);
}

/**
 * @param {string} label
 * @param {string} caption what it reads while none of its modes is chosen
 * @param {Section[]} sections
 * @param {boolean} hides whether any mod has marked something as hidden
 * @param {string} [prefix] for the legend's title
 */
function modeMenu(label, caption, sections, hides, prefix = "") {
  const modes = sections.flatMap((section) => section.modes);
  if (!modes.length && !hides) return null;
  const chosen = modes.find((mode) => mode.by === state.mode.by);
  const change = withValue((by) => {
    const mode = modes.find((other) => other.by === by);
    if (mode) return update({ mode: { by, title: prefix + mode.title } });
    showsHidden = !showsHidden;
    byID("map").focus(); // A select keeps its value while it has the focus.
    patch(byID("toolbar"), toolbar());
  });
  return h(
    "select",
    { key: label, "aria-label": label, "data-chosen": Boolean(chosen), value: chosen?.by ?? "", change },
    h("option", { value: "", disabled: true }, `${caption}…`),
    sections.filter((section) => section.modes.length).map(modeSection),
    hides && h("option", { value: hiddenSwitch }, showsHidden ? "Show fewer" : "Show all"),
  );
}

/** @param {Section} section */
function modeSection({ label, modes }) {
  return h(
    "optgroup",
    { key: label, label },
    modes
      .toSorted((a, b) => a.title.localeCompare(b.title))
      .map((mode) => h("option", { key: mode.by, value: mode.by }, mode.title)),
  );
}
