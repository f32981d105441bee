import { h } from "../dom.js";
import { state, update } from "../state.js";
import { buildPanel } from "./build.js";
import { choicesPanel } from "./choices.js";
import { countryPanel } from "./country.js";
import { heldPrefix } from "./details.js";
import { entityPanel } from "./entity.js";
import { gamePanel } from "./game.js";
import { heldKinds, heldPanel } from "./held.js";
import { label } from "./names.js";
import { provincePanel } from "./province.js";
import { kindOf } from "./routes.js";
import { ui } from "./ui.js";

/** @import { Child } from "../dom.js" */
/** @import { Tab } from "../state.js" */

/** @typedef {{tab: Tab, name: string, content: () => Child}} Page */

/** @returns {Page[]} */
function mainPages() {
  const { entity, tab } = state;
  const name = entity ? label("entity", kindOf(entity)) : "Entity";
  return [
    { tab: "province", name: "Province", content: provincePanel },
    { tab: "build", name: "Build", content: buildPanel },
    { tab: "country", name: "Country", content: countryPanel },
    ...(entity || tab === "entity" ? [{ tab: "entity", name, content: entityPanel }] : []),
    { tab: "choices", name: "News", content: choicesPanel },
    { tab: "game", name: "Game", content: gamePanel },
  ];
}

/** @returns {Page[]} */
function heldPages() {
  return heldKinds("country").map(({ id }) => ({
    tab: heldPrefix + id,
    name: label("kind", id),
    content: () => heldPanel(id),
  }));
}

/** Describes the row of tabs, and under it one for the kinds that countries hold. */
export function tabs() {
  const held = heldPages();
  return [h("div.main", {}, mainPages().map(tabButton)), held.length > 0 && h("div.kinds", {}, held.map(tabButton))];
}

/** @param {Page} page */
function tabButton({ tab, name }) {
  const pending = state.choices.length;
  function click() {
    if (!tab.startsWith(heldPrefix) || !state.tab.startsWith(heldPrefix)) ui.visited = null;
    update({ tab, armed: null });
  }
  return h(
    "button",
    { key: tab, id: `tab-${tab}`, "aria-current": tab === state.tab, click },
    name,
    tab === "choices" && pending > 0 && h("b.count", { title: `${pending} pending` }, String(pending)),
  );
}

/** Describes the open tab. One that this game lacks gives way to a hint. */
export function panel() {
  if (!state.edition) return null;
  const open = [...mainPages(), ...heldPages()].find(({ tab }) => tab === state.tab);
  if (!open) return h("section", {}, h("p.hint", {}, "Pick a tab."));
  const fault = state.faults.panel || state.faults.draft || state.faults.route;
  return h(
    "section",
    { key: open.tab, "aria-label": open.name },
    state.link === "open" && fault && h("p.reason", { role: "alert" }, fault),
    open.content(),
  );
}
