import { api } from "../api.js";
import { h, withText } from "../dom.js";
import { bytes, number, plural } from "../format.js";
import { countryName, state } from "../state.js";
import { attempt } from "../sync.js";
import { group, hint, warily } from "./parts.js";

/** @import { Save } from "../shapes.js" */

/** Describes the saves, and the use of memory. */
export function gamePanel() {
  const { status } = state;
  if (!status) return null;
  const { timeline_bytes: used, timeline_budget: budget } = status;
  return [
    status.admin
      ? saves(state.details.saves ?? [])
      : hint(`You play ${countryName(status.country ?? "")}. Only the admin saves and loads.`),
    group(
      "Pools",
      Object.entries(status.pools).map(([name, pool]) => {
        const growth = pool.grown ? `, grown ${plural(pool.grown, "time")}` : "";
        return gauge(
          name.replaceAll("_", " "),
          pool.used,
          pool.capacity,
          `${number(pool.used)} of ${number(pool.capacity)}${growth}`,
        );
      }),
    ),
    group("Timeline", [gauge("snapshots", used, budget, `${bytes(used)} of ${bytes(budget)}`)]),
  ];
}

/**
 * @param {string} name
 * @param {number} used
 * @param {number} capacity
 * @param {string} text
 */
function gauge(name, used, capacity, text) {
  return h(
    "li.gauge",
    { key: name },
    h("div.fact", {}, h("span", {}, name), h("b", {}, text)),
    h("progress", { "aria-label": name, max: Math.max(capacity, 1), value: used }),
  );
}

/** @param {Save[]} list */
function saves(list) {
  return h(
    "div.group",
    { key: "saves" },
    h("h3", {}, "Saves"),
    h(
      "form.row",
      { submit: withText((name) => attempt(api.save(name), `Saved “${name}”.`)) },
      h("input", { "aria-label": "Name of the save", placeholder: "Name", required: true }),
      h("button", {}, "Save"),
    ),
    h(
      "ul",
      {},
      list.map(({ name, bytes: size, modified }) =>
        h(
          "li.option",
          { key: name },
          h(
            "div",
            {},
            h("strong", {}, name),
            h("div.traits", {}, h("span", {}, new Date(modified).toLocaleString()), h("span", {}, bytes(size))),
          ),
          warily(`load ${name}`, "Load", { "aria-label": `Load ${name}` }, () =>
            attempt(api.load(name), `Loaded “${name}”.`),
          ),
        ),
      ),
    ),
  );
}
