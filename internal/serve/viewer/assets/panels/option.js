import { api } from "../api.js";
import { h } from "../dom.js";
import { number, plural } from "../format.js";
import { countryName, mayCommand, nameOf, state } from "../state.js";
import { attempt } from "../sync.js";
import { hint, warily } from "./parts.js";

/** @import { Amounts, Option } from "../shapes.js" */

const verbs = new Map([
  ["build", "Build"],
  ["cancel", "Cancel"],
  ["demolish", "Demolish"],
  ["act", "Do"],
]);

/**
 * Describes a command with its cost, and why it would be refused if it would be.
 * @param {Option} option
 * @param {Amounts} stocks of the country
 * @param {string} [remark]
 */
export function optionRow({ command, name, cost, days, allowed, reason, hint: advice }, stocks, remark) {
  const subject = command.building ?? command.action ?? "";
  const key = `${command.type} ${subject}`.trim();
  const verb = verbs.get(command.type) ?? command.type;
  const props = { "aria-label": `${verb} ${name || subject}`, disabled: !allowed || !mayCommand(command.country) };
  const send = () => attempt(api.command(command));
  const prices = Object.entries(cost).map(([good, amount]) => {
    const stock = stocks[good] ?? 0;
    return h(
      "span",
      { "data-short": stock < amount, title: `${number(stock)} in stock` },
      `${number(amount)} ${nameOf("good", good)}`,
    );
  });
  return h(
    "li.option",
    { key, "data-option": key, "data-refused": !allowed },
    h(
      "div",
      {},
      h("strong", { title: subject }, name || subject),
      remark && h("small", {}, ` ${remark}`),
      h("div.traits", {}, prices, days ? h("span", {}, plural(days, "day")) : null),
    ),
    command.type === "demolish" || command.type === "cancel"
      ? warily(key, verb, props, send)
      : h("button", { ...props, click: send }, verb),
    !allowed && h("p.reason", { title: reason }, advice ?? shorten(reason ?? "", subject)),
  );
}

/**
 * Leaves out the start of a reason where the row says it already.
 * @param {string} reason
 * @param {string} subject the ID of a building or an action
 */
function shorten(reason, subject) {
  if (!subject || !reason.startsWith(`${subject} `)) return reason;
  return reason.slice(subject.length + 1).replace(/^in (province|country) "[^"\\]*" /, "");
}

/**
 * Describes why this user cannot give a country orders, or nothing if they can.
 * @param {string} country
 */
export function bar(country) {
  if (state.past !== null) return hint("The past is read-only. Return to the present to give orders.");
  return !mayCommand(country) && hint(`Your token cannot give orders to ${countryName(country)}.`);
}
