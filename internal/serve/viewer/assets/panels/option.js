// An order: who may give it, what it costs and gives, and why it is refused.

import { api } from "../api.js";
import { h, pressed } from "../dom.js";
import { number, plural } from "../format.js";
import { countryName, mayCommand, state } from "../state.js";
import { attempt } from "../sync.js";
import { label, titled } from "./names.js";
import { cut, hint, warily } from "./parts.js";

/** @import { Child, Leaf } from "../dom.js" */
/** @import { Amounts } from "../shapes.js" */
/** @import { Option, Order } from "./shapes.js" */

const verbs = new Map([
  ["build", "Build"],
  ["cancel", "Cancel"],
  ["demolish", "Demolish"],
  ["act", "Do"],
]);
/** A declared kind may be a law or a technology, which nobody builds. */
const declaredVerbs = new Map([
  ["build", "Order"],
  ["demolish", "Remove"],
]);
const firstEffects = 4;

/**
 * Returns the country as which this page gives orders to what a country owns, or null if it gives none.
 * @param {string | null} owner
 */
export function actor(owner) {
  return owner !== null && (state.player ?? owner) === owner && mayCommand(owner) ? owner : null;
}

/**
 * Describes why this user cannot give a country orders, or nothing if they can.
 * @param {string} country
 */
export function bar(country) {
  if (state.past !== null) return hint("The past is read-only. Return to the present to give orders.");
  if (!mayCommand(country)) return hint(`Your token cannot give orders to ${countryName(country)}.`);
  return (
    !actor(country) && hint(`You play ${countryName(state.player ?? "")}, and give ${countryName(country)} no orders.`)
  );
}

/** @param {Order} command */
export function give(command) {
  return attempt(api.command(command));
}

/**
 * Describes a command with its button.
 * @param {Option} option
 * @param {Amounts} stocks of the country
 * @param {string} [remark]
 * @param {Child} [extra] what follows its terms
 */
export function optionRow(option, stocks, remark, extra) {
  return row(option, remark, orderButton(option), [...terms(option, stocks), ...[extra].flat()], !option.allowed);
}

/**
 * @param {Option} option
 * @param {string | undefined} remark
 * @param {Leaf} button
 * @param {Leaf[]} body
 * @param {boolean} refused
 */
export function row(option, remark, button, body, refused) {
  const key = keyOf(option);
  return h(
    "li.option.order",
    { key: `${key} ${option.command.entity ?? ""}`, "data-option": key, "data-refused": refused },
    h("div.title", {}, h("strong", {}, nameOfOption(option)), remark && h("small", {}, ` ${remark}`)),
    button,
    h("div.terms", {}, body),
  );
}

/** @param {Option} option */
export function nameOfOption({ name, command }) {
  return titled(name, command.building ?? command.action ?? "");
}

/** @param {Option} option */
function keyOf({ command }) {
  return `${command.type} ${command.building ?? command.action ?? ""}`.trim();
}

/**
 * @param {Option} option
 * @param {() => unknown} [send]
 */
export function orderButton(option, send = () => give(option.command)) {
  const { command, kind, allowed } = option;
  const verb = (kind && declaredVerbs.get(command.type)) || (verbs.get(command.type) ?? command.type);
  const props = { "aria-label": `${verb} ${nameOfOption(option)}`, disabled: !allowed || !actor(command.country) };
  return command.type === "demolish" || command.type === "cancel"
    ? warily(keyOf(option), verb, props, send)
    : h("button", { ...props, ...pressed(send) }, verb);
}

/**
 * Describes an option's cost, days, refund, effects and refusal.
 * @param {Option} option
 * @param {Amounts} stocks
 * @returns {Leaf[]}
 */
export function terms(option, stocks) {
  const { cost, days, refund, description, effects = [] } = option;
  const prices = Object.entries(cost).map(([good, amount]) => {
    const stock = stocks[good] ?? 0;
    return h("span", { "data-short": stock < amount, title: `${number(stock)} in stock` }, quantity([good, amount]));
  });
  return [
    h(
      "div.traits",
      {},
      prices,
      days ? h("span", {}, plural(days, "day")) : null,
      refund && h("span", {}, `Refunds ${Object.entries(refund).map(quantity).join(", ") || "nothing"}`),
    ),
    description && h("p.description", {}, description),
    effects.length > 0 &&
      h(
        "ul.effects",
        {},
        cut(`effects ${keyOf(option)}`, effects, firstEffects, ({ text }) => h("li", {}, text)),
      ),
    refusal(option),
  ];
}

/** @param {Option} option */
export function refusal({ allowed, besides, text, hint: advice, reason }) {
  return !allowed && h("p.reason", {}, besides?.text || text || advice || reason);
}

/** @param {[string, number]} entry */
function quantity([good, amount]) {
  return `${number(amount)} ${label("good", good)}`;
}
