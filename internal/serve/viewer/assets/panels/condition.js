// Stats and modifiers, which every holder has.

import { h } from "../dom.js";
import { exact, number } from "../format.js";
import { definitionsOf, state, update } from "../state.js";
import { definition, isShown, label } from "./names.js";
import { fact, group } from "./parts.js";

/** @import { Bonus, Explanation } from "../shapes.js" */
/** @import { Holder } from "./shapes.js" */

const mostBonuses = 40;

/**
 * @param {Holder} holder
 * @param {Explanation[]} explanations of those that are open
 */
export function stats(holder, explanations) {
  return group(
    "Stats",
    Object.entries(holder.stats)
      .filter(([id]) => isShown("stat", id))
      .map(([id, value]) => {
        const open = state.explained.includes(id);
        const click = () =>
          update({ explained: open ? state.explained.filter((other) => other !== id) : [...state.explained, id] });
        const found = explanations.find(({ stat }) => stat === id);
        return h(
          "li.stat",
          { key: id, "data-stat": id },
          h(
            "button.fact",
            { "aria-expanded": String(open), title: definition("stat", id)?.description, click },
            h("span", {}, label("stat", id)),
            h("b", {}, number(value)),
          ),
          open && found && explanation(found),
        );
      }),
  );
}

/** @param {Holder} holder */
export function modifiers(holder) {
  return group(
    "Modifiers",
    Object.entries(holder.modifiers)
      .filter(([id]) => isShown("modifier", id))
      .map(([id, stacks]) => {
        const name = label("modifier", id) + (stacks > 1 ? ` ×${stacks}` : "");
        return fact(id, name, h("small", {}, holder.expires[id] ? `until ${holder.expires[id]}` : "lasting"));
      }),
  );
}

/** @param {Explanation} explained */
function explanation({ holder, base, bonuses, min, max, value }) {
  const bounds = [min !== undefined && `at least ${exact(min)}`, max !== undefined && `at most ${exact(max)}`].filter(
    Boolean,
  );
  const ordered = bonuses.toSorted((a, b) => Number("percent" in a) - Number("percent" in b));
  return h(
    "ul.explanation",
    {},
    fact("base", "Base", exact(base)),
    ordered.slice(0, mostBonuses).map((one) => bonus(one, holder)),
    bonuses.length > mostBonuses && remainder(ordered.slice(mostBonuses)),
    fact("value", ["Total", bounds.length > 0 && h("small", {}, ` ${bounds.join(", ")}`)], exact(value)),
  );
}

/**
 * @param {Bonus} bonus
 * @param {string} receiver
 */
function bonus({ source, holder, scope, add, percent, counted, reason = "" }, receiver) {
  const kinds = ["building", "modifier", ...definitionsOf("kind").map(({ id }) => id), "terrain", "good", "entity"];
  const kind = kinds.find((one) => state.edition?.definitions.get(one)?.has(source));
  const place = label(scope, holder);
  return h(
    "li.fact",
    { "data-uncounted": !counted },
    h(
      "span",
      {},
      label(kind ?? "", source),
      holder !== receiver && h("small", {}, ` in ${place}`),
      !counted && h("small", {}, ` (${reason === "unmet" ? "condition unmet" : reason})`),
    ),
    h("b", {}, percent === undefined ? signed(add ?? 0) : `${signed(percent)}%`),
  );
}

/** @param {Bonus[]} bonuses */
function remainder(bonuses) {
  /** @param {"add" | "percent"} field */
  const total = (field) => signed(bonuses.reduce((sum, one) => sum + (one.counted ? (one[field] ?? 0) : 0), 0));
  return fact("rest", `${bonuses.length} more`, `${total("add")}, ${total("percent")}%`);
}

/** @param {number} value */
function signed(value) {
  return (value < 0 ? "−" : "+") + exact(Math.abs(value));
}
