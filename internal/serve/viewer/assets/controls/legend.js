import { h } from "../dom.js";
import { number } from "../format.js";
import { state } from "../state.js";

/** @import { Coloring } from "../shapes.js" */

const plainLabels = new Map([
  ["true", "Yes"],
  ["false", "No"],
  ["none", "None"],
]);

/** Describes what the map's colours mean. */
export function legend() {
  if (!state.survey) return null;
  const { mode, coloring } = state.survey;
  return h(
    "details",
    { open: true },
    h("summary", {}, mode.title),
    coloring.ticks.length ? ramp(coloring) : keys(coloring),
  );
}

/** @param {Coloring} coloring */
function keys({ keys }) {
  // Terrains are all listed. Countries have their names on the map.
  const mostKeys = keys.length <= 24 ? keys.length : 8;
  return h(
    "ul",
    {},
    keys.slice(0, mostKeys).map(({ label, color, provinces }) => {
      const name = plainLabels.get(label) ?? label;
      return h(
        "li",
        {},
        h("i.swatch", { style: { background: color } }),
        h("span", { title: name }, name),
        h("small", {}, number(provinces)),
      );
    }),
    keys.length > mostKeys && h("li.more", {}, `and ${keys.length - mostKeys} more`),
  );
}

/** @param {Coloring} coloring */
function ramp({ ramp, ticks }) {
  // Labels that would run into an end's are left out.
  const shown = ticks.filter(({ at }) => at === 0 || at === 1 || (at > 0.17 && at < 0.83));
  return h(
    "div.ramp",
    { style: { backgroundImage: `linear-gradient(to right, ${ramp.join()})` } },
    shown.map(({ label, at }) => {
      const style = { left: `${at * 100}%`, translate: at === 0 || at === 1 ? `${at * -100}%` : "-50%" };
      return h("small", { style }, number(Number(label)));
    }),
  );
}
