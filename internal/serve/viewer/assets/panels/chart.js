import { h } from "../dom.js";
import { brief, number } from "../format.js";
import { state, update } from "../state.js";
import { hint } from "./parts.js";

/** @import { History } from "../shapes.js" */

const [width, height] = [340, 150];
const plot = { left: 40, right: width - 6, top: 8, bottom: height - 20 };

/**
 * Describes a line chart of one good. It marks the sample under the pointer, or
 * else the one in view.
 * @param {string} name
 * @param {History} history
 * @param {number[]} values one for each of the history's ticks
 */
export function chart(name, { ticks, dates }, values) {
  if (ticks.length < 2) return hint("Stocks are sampled monthly. The chart starts after the first of the month.");
  const levels = roundLevels(Math.min(0, ...values), Math.max(0, ...values));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const last = ticks.length - 1;
  const span = ticks[last] - ticks[0];
  /** @param {number} index */
  const x = (index) => plot.left + ((ticks[index] - ticks[0]) / span) * (plot.right - plot.left);
  /** @param {number} value */
  const y = (value) => plot.bottom - ((value - low) / (high - low)) * (plot.bottom - plot.top);
  const line = `M${values.map((value, index) => `${x(index).toFixed(1)} ${y(value).toFixed(1)}`).join("L")}`;
  const marked = Math.max(
    0,
    ticks.findLastIndex((tick) => tick <= (state.pointed ?? state.past ?? Infinity)),
  );

  /** @param {Event} event */
  function pointermove(event) {
    if (!(event instanceof PointerEvent && event.currentTarget instanceof Element)) return;
    const box = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * width - plot.left) / (plot.right - plot.left);
    update({ pointed: ticks[0] + share * span });
  }

  const summary = `${name}: ${number(values[0])} on ${dates[0]}, ${number(values[last])} on ${dates[last]}`;
  return h(
    "figure",
    {},
    h(
      "figcaption.fact",
      {},
      h("span", {}, name, h("small", {}, ` on ${dates[marked]}`)),
      h("b", {}, number(values[marked])),
    ),
    h(
      "svg.chart",
      {
        viewBox: `0 0 ${width} ${height}`,
        role: "img",
        "aria-label": summary,
        pointermove,
        pointerleave: () => update({ pointed: null }),
      },
      levels.map((level) => h("line", { x1: plot.left, x2: plot.right, y1: y(level), y2: y(level) })),
      levels.map((level) => h("text", { x: plot.left - 5, y: y(level) + 3, "text-anchor": "end" }, brief(level))),
      h("text", { x: plot.left, y: height - 5 }, dates[0]),
      h("text", { x: plot.right, y: height - 5, "text-anchor": "end" }, dates[last]),
      h("path.area", { d: `${line}V${y(0)}H${plot.left}Z` }),
      h("path.curve", { d: line }),
      h("circle", { cx: x(marked), cy: y(values[marked]), r: 3.5 }),
    ),
  );
}

/**
 * Returns at least two round numbers, evenly spaced, that span a range.
 * @param {number} low
 * @param {number} high
 */
function roundLevels(low, high) {
  const least = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, index) => (first + index) * step);
}
