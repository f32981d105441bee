import { h } from "../dom.js";
import { number } from "../format.js";
import { isOn, toggle } from "../map/census.js";
import { emblems, icon } from "../map/emblems.js";
import { keyName, stripedVar, titleOf } from "../map/modes.js";
import { definitionsOf, state, update } from "../state.js";

/** @import { Coloring } from "../shapes.js" */

const narrow = matchMedia("(max-width: 820px)");
narrow.addEventListener("change", () => update({}));
/** On a phone the legend would cover much of the map, so it starts folded unless it is a ramp. */
const phone = matchMedia("(max-width: 500px)");
phone.addEventListener("change", () => update({}));

/** The mode whose list of keys was made longer, and by how many. */
let extra = { by: "", keys: 0 };

/** Describes what the map's colours and markers mean. */
export function legend() {
  if (!state.survey) return null;
  const { mode, coloring, stripes } = state.survey;
  const striped = stripes.some(Boolean) && stripedVar();
  return h(
    "details",
    { open: !phone.matches || coloring.ticks.length > 0 },
    h("summary", { title: mode.title }, mode.title),
    coloring.ticks.length ? ramp(coloring) : keys(coloring, mode.by),
    striped && h("div.more", {}, `Stripes: ${titleOf(striped)}`),
    coloring.missing && h("ul", {}, row(coloring.missing)),
    (!phone.matches || !coloring.ticks.length) && switches(),
  );
}

/**
 * @param {Coloring} coloring
 * @param {string} by
 */
function keys({ keys }, by) {
  // Terrains are all listed where there is room. Countries have their names on the map.
  const [room, few] = narrow.matches ? [6, 4] : [24, 8];
  const added = extra.by === by ? extra.keys : 0;
  const mostKeys = keys.length <= room ? keys.length : few + added;
  const more = () => {
    extra = { by, keys: added + 100 };
    update({});
  };
  return [
    h("ul", {}, keys.slice(0, mostKeys).map(row)),
    keys.length > mostKeys && h("button.more", { click: more }, `and ${number(keys.length - mostKeys)} more`),
  ];
}

/** @param {{id?: string, label: string, color: string, provinces: number}} key */
function row(key) {
  const name = keyName(key);
  return h(
    "li",
    {},
    h(key.id === state.player ? "i.swatch.yours" : "i.swatch", { style: { background: key.color } }),
    h("span", { title: name }, name),
    h("small", {}, number(key.provinces)),
  );
}

/** @param {Coloring} coloring */
function ramp({ ramp, ticks }) {
  // A generous share of the ramp's 280 pixels for each character, so that a label that would touch another is left out.
  const character = 8 / 280;
  const labels = ticks.map(({ text, at }) => {
    const width = (text.length + 1) * character;
    const shift = at === 0 || at === 1 ? at : 0.5;
    return { text, at, shift, left: at - shift * width, right: at + (1 - shift) * width };
  });
  const last = labels[labels.length - 1];
  let edge = -Infinity;
  const shown = labels.filter((label, i) => {
    if (i > 0 && label !== last && (label.left < edge || label.right > last.left)) return false;
    edge = label.right;
    return true;
  });
  return h(
    "div.ramp",
    { style: { backgroundImage: `linear-gradient(to right, ${ramp.join()})` } },
    shown.map(({ text, at, shift }) =>
      h("small", { style: { left: `${at * 100}%`, translate: `${shift * -100}%` } }, text),
    ),
  );
}

/** Describes a switch for the markers of each kind of entity. */
function switches() {
  const looks = emblems();
  const labels = definitionsOf("entity").map((kind) =>
    h(
      "label",
      { key: kind.id, "data-kind": kind.id },
      h("input", { type: "checkbox", checked: isOn(kind), change: () => toggle(kind) }),
      icon(looks.get(kind.id), null),
      h("span", {}, looks.get(kind.id)?.name),
    ),
  );
  return labels.length > 0 && h("div.switches", { role: "group", "aria-label": "Markers" }, labels);
}
