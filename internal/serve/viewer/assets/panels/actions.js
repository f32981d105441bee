// Actions, and the form in which one is given its arguments.

import { Problem } from "../api.js";
import { h, withValue } from "../dom.js";
import { countryName, definitionsOf, state, update } from "../state.js";
import { follow } from "../sync.js";
import { entityNames, isEntity, isShown, label, titled, words } from "./names.js";
import { give, nameOfOption, optionRow, orderButton, row, terms } from "./option.js";
import { group } from "./parts.js";
import { allProvinces, picker, stopPicking } from "./picker.js";
import { fetchOptions, kindOf, routes } from "./routes.js";
import { onTurn } from "./ui.js";

/** @import { Amounts } from "../shapes.js" */
/** @import { Candidate } from "./picker.js" */
/** @import { Option, Param } from "./shapes.js" */

/**
 * An action whose arguments are being chosen.
 * @typedef {object} Draft
 * @property {string} key
 * @property {Record<string, string>} args replaced whole at each change
 * @property {Option} option the server's last word on it
 * @property {Record<string, string> | null} judged the arguments that option is for
 * @property {string} fault why the server could not read them, or ""
 * @property {Map<string, Candidate[]>} entities of each kind that a parameter takes with no list
 */

/** Among more actions than this, those that are out of reach are folded away. */
const longestUnfolded = 6;

/** @type {Draft | null} */
let draft = null;
onTurn(() => (draft = null));

const judge = follow("draft", 400, [], async () => {
  const asked = draft;
  if (!asked) return;
  const { args, option } = asked;
  for (const { type, list } of option.params ?? []) {
    if (list || !isEntity(type) || asked.entities.has(type)) continue;
    const { entities } = await routes.entities(type, {});
    for (const { id, name } of entities) entityNames.set(id, name);
    asked.entities.set(
      type,
      entities.map(({ id }) => ({ id, name: label(type, id) })),
    );
  }
  try {
    [asked.option] = await fetchOptions({ ...option.command, args });
    asked.fault = "";
  } catch (error) {
    if (!(error instanceof Problem && error.status === 422)) throw error;
    asked.fault = error.message;
  }
  asked.judged = args;
  update({});
});

/**
 * Describes the actions among some options.
 * @param {string} title
 * @param {Option[]} options
 * @param {Amounts} stocks
 * @param {string} [key] if the title may repeat
 */
export function actions(title, options, stocks, key) {
  const shown = options.filter(
    ({ command, code }) => command.type === "act" && code !== "disabled" && isShown("action", command.action ?? ""),
  );
  const folded = shown.length > longestUnfolded ? shown.filter(isOutOfReach) : [];
  /** @param {Option[]} some */
  const rows = (some) => some.map((option) => actionRow(option, stocks));
  return group(
    title,
    [
      ...rows(shown.filter((option) => !folded.includes(option))),
      folded.length > 0 &&
        h(
          "li.folded",
          { key: "folded" },
          h("details", {}, h("summary", {}, `${folded.length} not possible now`), h("ul", {}, rows(folded))),
        ),
    ],
    key,
  );
}

/**
 * Reports whether an action fails its condition, or has nothing to be aimed at.
 * @param {Option} option
 */
function isOutOfReach({ code, params = [] }) {
  return code === "condition" || params[0]?.choices?.length === 0;
}

/**
 * Describes what the player can do to the holder in view.
 * @param {{offers?: Option[], stocks?: Amounts}} view
 */
export function offers({ offers = [], stocks = {} }) {
  const byAgent = Map.groupBy(offers, ({ command }) => command.entity);
  return [...byAgent].map(([entity, some]) =>
    actions(
      entity ? `With ${label(kindOf(entity), entity)}` : `As ${countryName(state.player ?? "")}`,
      some,
      stocks,
      entity,
    ),
  );
}

/**
 * @param {Option} option with any arguments that the page fills in
 * @param {Amounts} stocks
 */
function actionRow(option, stocks) {
  const given = option.command.args ?? {};
  const missing = (option.params ?? []).filter(({ name }) => !Object.hasOwn(given, name));
  if (!missing.length) return optionRow(option, stocks);
  const key = JSON.stringify(option.command);
  const open = draft?.key === key ? draft : null;
  function click() {
    const switches = missing.filter(({ type, list }) => type === "boolean" && !list).map(({ name }) => [name, "false"]);
    const args = { ...given, ...Object.fromEntries(switches) };
    draft = open ? null : { key, args, option, judged: null, fault: "", entities: new Map() };
    stopPicking();
    judge();
    update({});
  }
  const props = { "aria-label": `Prepare ${nameOfOption(option)}`, "aria-expanded": String(open !== null), click };
  const summary = h("div.traits", {}, `Takes: ${missing.map(({ name }) => words(name)).join(", ")}`);
  return row(
    option,
    "",
    h("button", props, open ? "Close" : "Choose…"),
    [open ? form(open, given, stocks) : summary],
    false,
  );
}

/**
 * @param {Draft} open
 * @param {Record<string, string>} given
 * @param {Amounts} stocks
 */
function form(open, given, stocks) {
  const { option, args, fault } = open;
  const params = option.params ?? [];
  const isJudged = open.judged === args;
  const isWhole = !fault && params.every(({ name }) => Object.hasOwn(option.command.args ?? {}, name));
  return h(
    "div.form",
    { "aria-busy": String(!isJudged) },
    params.map(
      (param) =>
        !Object.hasOwn(given, param.name) &&
        h("div.param", { key: param.name }, h("span", {}, words(param.name)), input(open, param)),
    ),
    h("div", {}, isWhole && terms(option, stocks), fault && h("p.reason", {}, fault)),
    orderButton({ ...option, allowed: option.allowed && isWhole && isJudged }, () => give(option.command)),
  );
}

/**
 * @param {Draft} open
 * @param {Param} param
 */
function input(open, param) {
  const { name, type, list, choices } = param;
  const [title, value] = [words(name), Object.hasOwn(open.args, name) ? open.args[name] : undefined];
  /** @param {string} text */
  const choose = (text) => setArgument(open, name, text);
  if (list && !choices) return h("small", {}, "Choose the above first.");
  if (!list && type === "number") {
    return h("input", {
      type: "number",
      step: "any",
      "aria-label": title,
      value: value ?? "",
      input: withValue(choose),
    });
  }
  if (!list && type === "boolean") {
    return h("input", {
      type: "checkbox",
      checked: value === "true",
      "aria-label": title,
      change: () => choose(String(open.args[name] !== "true")),
    });
  }
  const candidates = candidatesFor(open, param);
  return picker(title, candidates, value, {
    prompt: `${nameOfOption(open.option)}: pick the ${title.toLowerCase()}`,
    scope: type,
    candidates: list && !param.more ? new Set(candidates.map(({ id }) => id)) : null,
    choose,
  });
}

/**
 * Gives or, with "", takes back an argument. Later ones from lists go, since their lists may depend on it.
 * @param {Draft} open
 * @param {string} name
 * @param {string} text
 */
function setArgument(open, name, text) {
  const params = open.option.params ?? [];
  const later = params.slice(params.findIndex((one) => one.name === name) + 1);
  const dropped = new Set(later.filter(({ list }) => list).map((one) => one.name));
  const entries = Object.entries({ ...open.args, [name]: text });
  open.args = Object.fromEntries(entries.filter(([key, value]) => value !== "" && !dropped.has(key)));
  judge();
  update({});
}

/**
 * @param {Draft} open
 * @param {Param} param
 * @returns {Candidate[]}
 */
function candidatesFor(open, { type, choices, names }) {
  if (choices) {
    return choices.flatMap((value, index) => {
      if (value === null) return [];
      if (isEntity(type) && names) entityNames.set(String(value), names[index]);
      return [{ id: String(value), name: label(type, value) }];
    });
  }
  if (type === "province") return allProvinces();
  if (isEntity(type)) return open.entities.get(type) ?? [];
  const all =
    type === "country"
      ? [...(state.edition?.countries.keys() ?? [])].map((id) => ({ id, name: countryName(id) }))
      : definitionsOf(type).map(({ id, name }) => ({ id, name: titled(name, id) }));
  return all.sort((a, b) => a.name.localeCompare(b.name));
}
