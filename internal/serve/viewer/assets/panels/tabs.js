import { h } from "../dom.js";
import { state, update } from "../state.js";
import { buildPanel } from "./build.js";
import { choicesPanel } from "./choices.js";
import { countryPanel } from "./country.js";
import "./details.js";
import { gamePanel } from "./game.js";
import { provincePanel } from "./province.js";

/** @import { Child } from "../dom.js" */
/** @import { Tab } from "../state.js" */

/** @type {{tab: Tab, label: string, content: () => Child}[]} */
const all = [
  { tab: "province", label: "Province", content: provincePanel },
  { tab: "build", label: "Build", content: buildPanel },
  { tab: "country", label: "Country", content: countryPanel },
  { tab: "choices", label: "Choices", content: choicesPanel },
  { tab: "game", label: "Game", content: gamePanel },
];

/** Describes the row of tabs. */
export function tabs() {
  const pending = state.choices.length;
  return all.map(({ tab, label }) =>
    h(
      "button",
      { id: `tab-${tab}`, "aria-current": tab === state.tab, click: () => update({ tab, armed: null }) },
      label,
      tab === "choices" && pending > 0 && h("b.count", { title: `${pending} pending` }, String(pending)),
    ),
  );
}

/** Describes the open tab. */
export function panel() {
  const open = all.find(({ tab }) => tab === state.tab);
  if (!open || !state.edition) return null;
  return h(
    "section",
    { key: open.tab, "aria-label": open.label },
    state.link === "open" && state.faults.panel && h("p.reason", { role: "alert" }, state.faults.panel),
    open.content(),
  );
}
