// The list of saves, and the form that adds one.

import { api, Problem } from "../api.js";
import { h, withText } from "../dom.js";
import { bytes } from "../format.js";
import { hint, warily } from "../panels/parts.js";
import { countryName, state, update } from "../state.js";
import { attempt, follow } from "../sync.js";

/** @import { Save } from "../shapes.js" */

/** @type {Save[] | null} */
let list = null;
/** @type {string | null} The name of a save that the user is asked whether to replace. */
let taken = null;

follow("saves", 2000, ["tab"], async () => {
  if (state.tab !== "game" || !state.status?.admin) return;
  list = (await api.saves()).saves.toSorted((a, b) => Date.parse(b.modified) - Date.parse(a.modified));
  update({});
});

/** @param {string | null} name */
function askAbout(name) {
  taken = name;
  update({});
}

/**
 * @param {string} name
 * @param {boolean} replace
 */
async function save(name, replace) {
  const request = api.save(name, replace);
  const exists = await request.then(
    () => false,
    (error) => error instanceof Problem && error.code === "exists",
  );
  askAbout(exists ? name : null);
  if (!exists) await attempt(request, `Saved “${name}”.`);
}

/** Describes the saves, newest first. */
export function saves() {
  const name = taken;
  return h(
    "div.group",
    { key: "saves" },
    h("h3", {}, "Saves"),
    h(
      "form.row",
      { submit: withText((text) => save(text, false)), input: () => askAbout(null) },
      h("input", { "aria-label": "Name of the save", placeholder: "Name", required: true }),
      h("button", {}, "Save"),
    ),
    name &&
      h(
        "div.row.query",
        { id: "replace", role: "alert" },
        h("span", {}, `“${name}” exists. Replace it?`),
        h("button.danger", { click: () => save(name, true) }, "Replace"),
        h("button", { click: () => askAbout(null) }, "Keep it"),
      ),
    state.link === "open" && state.faults.saves && h("p.reason", {}, state.faults.saves),
    list?.length === 0 && hint("Nothing is saved yet."),
    h("ul", {}, list?.map(row)),
  );
}

/** @param {Save} one */
function row({ name, bytes: size, modified, date, seed_text: seed, mods, players, error }) {
  // Another world may give the same ID to another country.
  const played = (players ?? []).map((id) => (seed === state.status?.seed ? countryName(id) : id)).join(", ");
  return h(
    "li.save",
    { key: name, "data-save": name },
    h("strong", {}, name),
    warily(`load ${name}`, "Load", { "aria-label": `Load ${name}` }, () => attempt(api.load(name))),
    warily(`delete ${name}`, "Delete", { "aria-label": `Delete ${name}` }, () =>
      attempt(api.deleteSave(name), `Deleted “${name}”.`),
    ),
    date && h("p", {}, `${date} · ${played || "No player"}`),
    seed && h("small", {}, `Seed ${seed} · ${(mods ?? []).map(({ id }) => id).join(", ")}`),
    error && h("p.reason", {}, error),
    h("small", {}, `${new Date(modified).toLocaleString()} · ${bytes(size)}`),
  );
}
