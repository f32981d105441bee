// Picks one of many things: from a menu, by a search if they are many, or on the map.

import { h, withValue } from "../dom.js";
import { number } from "../format.js";
import { countryName, state, update } from "../state.js";
import { fold, isEntity } from "./names.js";
import { onTurn, ui } from "./ui.js";

/** @import { Picking } from "../state.js" */

/** @typedef {{id: string, name: string}} Candidate */

const longestMenu = 15;
const mostMatches = 6;

/** @type {Picking | null} The last question that a panel put to the map. */
let asked = null;
onTurn(stopPicking);

/** @param {Picking} picking */
export function pickOnMap(picking) {
  asked = {
    ...picking,
    choose(id) {
      stopPicking();
      picking.choose(id);
    },
  };
  update({ picking: asked });
}

export function stopPicking() {
  if (state.picking && state.picking === asked) update({ picking: null });
}

/** @returns {Candidate[]} */
export function allProvinces() {
  return state.edition?.atlas.regions ?? [];
}

/**
 * @param {string} title
 * @param {Candidate[]} candidates
 * @param {string | undefined} value the one that is picked
 * @param {Picking} picking what the map would be asked
 */
export function picker(title, candidates, value, picking) {
  const { scope, prompt } = picking;
  const onMap = state.picking?.prompt === prompt;
  /** @param {string} id */
  function choose(id) {
    ui.searches.delete(prompt);
    stopPicking();
    picking.choose(id);
  }
  const wanted = ui.searches.get(prompt) ?? "";
  const isLong = candidates.length > longestMenu;
  return h(
    "div.picker",
    { key: title },
    h(
      "div.row",
      {},
      isLong
        ? h("input", {
            type: "search",
            "aria-label": title,
            placeholder:
              candidates.find(({ id }) => id === value)?.name ?? `Search ${number(candidates.length)} by name`,
            "data-picked": value !== undefined,
            value: wanted,
            input: withValue((text) => {
              ui.searches.set(prompt, text);
              update({});
            }),
            keydown(event) {
              const [best] =
                event instanceof KeyboardEvent && event.key === "Enter"
                  ? search(candidates, ui.searches.get(prompt) ?? "")
                  : [];
              if (best) choose(best.id);
            },
          })
        : menu(title, candidates, value, choose),
      (scope === "province" || scope === "country" || isEntity(scope)) &&
        h(
          "button",
          {
            "aria-label": `${title} on the map`,
            "aria-pressed": String(onMap),
            disabled: candidates.length === 0,
            click: () => (onMap ? stopPicking() : pickOnMap(picking)),
          },
          "On the map",
        ),
    ),
    isLong &&
      (wanted !== "" || (value === undefined && candidates !== allProvinces())) &&
      matches(search(candidates, wanted), scope, choose),
  );
}

/**
 * @param {string} title
 * @param {Candidate[]} candidates
 * @param {string | undefined} value
 * @param {(id: string) => void} choose
 */
function menu(title, candidates, value, choose) {
  return h(
    "select",
    { "aria-label": title, value: value ?? "", change: withValue(choose) },
    h("option", { value: "", disabled: true }, candidates.length ? "Choose…" : "There is none to choose"),
    candidates.map(({ id, name }) => h("option", { key: id, value: id }, name)),
  );
}

/** @type {WeakMap<Candidate[], {wanted: string, found: Candidate[]}>} The page is redrawn more often than a search changes. */
const searched = new WeakMap();

/**
 * Returns those whose names have a text: first the names that are it, then those that start with it.
 * @param {Candidate[]} candidates
 * @param {string} text
 */
function search(candidates, text) {
  const [wanted, last] = [fold(text), searched.get(candidates)];
  if (last?.wanted === wanted) return last.found;
  const ranks = Object.groupBy(candidates, ({ id, name }) => {
    const folded = fold(name);
    if (folded === wanted || id === text) return "same";
    if (folded.startsWith(wanted)) return "start";
    return folded.includes(wanted) ? "within" : "absent";
  });
  const found = [ranks.same ?? [], ranks.start ?? [], ranks.within ?? []].flat();
  searched.set(candidates, { wanted, found });
  return found;
}

/**
 * @param {Candidate[]} found
 * @param {string} scope
 * @param {(id: string) => void} choose
 */
function matches(found, scope, choose) {
  return h(
    "ul.matches",
    {},
    found.slice(0, mostMatches).map(({ id, name }) => {
      const owner = scope === "province" && state.survey?.owners[state.edition?.atlas.indexes.get(id) ?? -1];
      return h(
        "li",
        { key: id },
        h("button.fact", { click: () => choose(id) }, name, owner && h("small", {}, countryName(owner))),
      );
    }),
    found.length > mostMatches && h("li.more", {}, `and ${number(found.length - mostMatches)} more`),
    found.length === 0 && h("li.more", {}, "No name matches."),
  );
}
