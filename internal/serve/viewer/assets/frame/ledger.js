import { h } from "../dom.js";
import { isDust, plural, stock } from "../format.js";
import { hint } from "../panels/parts.js";
import { titled } from "../panels/names.js";
import { nameOf, state } from "../state.js";
import { accounts, trend } from "./realm.js";

/** Describes what the next month will pay and take, by good and source. */
export function ledger() {
  const all = accounts();
  return [
    hint(all.length ? "What the first of next month will pay and take." : "Nothing is in stock, and nothing flows."),
    h("div.accounts", {}, all.map(account)),
  ];
}

/** @param {ReturnType<typeof accounts>[number]} one */
function account({ id, name, held, monthly, flows }) {
  const largest = Math.max(...flows.map(({ amount }) => Math.abs(amount)));
  const runsOut =
    monthly < 0 &&
    !isDust(monthly) &&
    held >= -monthly &&
    `, enough for ${plural(Math.floor(held / -monthly), "month")}`;
  return h(
    "section.account",
    { key: id, "data-account": id, "aria-current": id === state.good },
    h("div.sum", {}, h("strong", {}, name), trend(monthly)),
    h("small", {}, `${stock(held)} in stock`, runsOut),
    h(
      "ul",
      {},
      flows
        .toSorted((a, b) => b.amount - a.amount)
        .map(({ source, source_kind: kind, amount }) =>
          h(
            "li",
            { key: `${kind} ${source}` },
            h("span", {}, titled(nameOf(kind, source), source)),
            trend(amount),
            h("div.share", {
              "data-sign": Math.sign(amount),
              style: { width: `${(100 * Math.abs(amount)) / (largest || 1)}%` },
            }),
          ),
        ),
    ),
  );
}
