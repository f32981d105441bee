// The form that starts another game.

import { api, Problem } from "../api.js";
import { h, withValue } from "../dom.js";
import { hint } from "../panels/parts.js";
import { state, update } from "../state.js";
import { attempt } from "../sync.js";

/** @import { Mod } from "../shapes.js" */

/** @type {{seed: string, mods: Mod[] | null, chosen: Set<string>, fault: string, isStarting: boolean}} */
const form = { seed: "", mods: null, chosen: new Set(), fault: "", isStarting: false };

/** Opens the form with a fresh seed, and the mods that are loaded now. */
export async function openNewGame() {
  Object.assign(form, { mods: null, fault: "" });
  roll();
  update({ dialog: "new" });
  try {
    form.mods = (await api.mods()).mods;
    form.chosen = new Set(form.mods.filter(({ loaded }) => loaded).map(({ id }) => id));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    form.fault = error.message;
  }
  update({});
}

function roll() {
  form.seed = String(Math.floor(Math.random() * 1e6));
  update({});
}

/** Describes the form. */
export function newGame() {
  const { seed, mods, fault, isStarting } = form;
  const [base, ...rest] = mods ?? [];
  return h(
    "form.setup",
    { submit: start },
    h("h3", {}, "Seed"),
    h(
      "div.row",
      {},
      h("input", {
        "aria-label": "Seed",
        inputmode: "numeric",
        pattern: "[0-9]{1,20}",
        title: "A whole number",
        required: true,
        autofocus: true,
        value: seed,
        input: withValue((text) => (form.seed = text)),
      }),
      h("button", { type: "button", click: roll }, "Random"),
    ),
    h("small", {}, "The same seed and mods give the same world."),
    shelf("Game", base ? [base] : [], true),
    shelf(
      "Expansions",
      rest.filter(({ expansion }) => expansion),
    ),
    shelf(
      "Mods",
      rest.filter(({ expansion }) => !expansion),
    ),
    fault && h("p.reason", { role: "alert" }, fault),
    h(
      "div.closing",
      {},
      hint("This ends the present game for everyone. Save it first to keep it."),
      h("button.primary", { id: "start-game", disabled: !mods || isStarting }, isStarting ? "Starting…" : "Start"),
    ),
  );
}

/**
 * @param {string} title
 * @param {Mod[]} mods
 * @param {boolean} [isFixed]
 */
function shelf(title, mods, isFixed = false) {
  return (
    mods.length > 0 &&
    h(
      "div",
      { key: title },
      h("h3", {}, title),
      mods.map(({ id, name, version, description }) =>
        h(
          "button.toggle",
          {
            key: id,
            type: "button",
            role: "checkbox",
            "data-mod": id,
            "aria-checked": String(form.chosen.has(id)),
            disabled: isFixed,
            click: () => toggle(id),
          },
          h("span", {}, h("strong", {}, name || id), h("small", {}, ` ${version}`)),
          description && h("small", {}, description),
        ),
      ),
    )
  );
}

/**
 * Switches a mod on with all that it requires, or off with all that requires it.
 * @param {string} id
 */
function toggle(id) {
  const { chosen } = form;
  const mods = form.mods ?? [];
  const needs = (/** @type {Mod} */ mod) => (mod.requires ?? []).map((text) => text.split(/[\s<>=^~]/)[0]);
  if (chosen.delete(id)) {
    for (const mod of mods) if (chosen.has(mod.id) && needs(mod).includes(id)) toggle(mod.id);
  } else {
    chosen.add(id);
    for (const need of mods.filter((mod) => mod.id === id).flatMap(needs)) if (!chosen.has(need)) toggle(need);
  }
  update({});
}

/** @param {Event} event */
async function start(event) {
  event.preventDefault();
  const chosen = (form.mods ?? []).slice(1).filter(({ id }) => form.chosen.has(id));
  const ids = (/** @type {boolean} */ wanted) =>
    chosen.filter(({ expansion }) => Boolean(expansion) === wanted).map(({ id }) => id);
  form.isStarting = true;
  update({});
  const isDone = await attempt(api.newGame({ seed: form.seed, players: [], with: ids(true), mods: ids(false) }));
  Object.assign(form, { isStarting: false, fault: isDone ? "" : (state.outcome?.text ?? "") });
  update(isDone ? { dialog: null, tab: "country" } : { outcome: null });
}
