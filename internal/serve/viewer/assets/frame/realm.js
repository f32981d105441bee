// The bar of the country that is played: its stocks, and what a month does to them.

import { api } from "../api.js";
import { h } from "../dom.js";
import { change, isDust, number, stock } from "../format.js";
import { titled } from "../panels/names.js";
import { flag } from "../panels/parts.js";
import { play } from "../play.js";
import { selectCountry } from "../select.js";
import { countryName, definitionsOf, state, update } from "../state.js";
import { follow } from "../sync.js";
import { openNewGame } from "./newgame.js";

follow("treasury", 500, ["player"], async () => {
  const { edition, player, past } = state;
  if (!player) return update({ treasury: null });
  const [{ goods }, ledger] = await Promise.all([api.country(player, past), api.ledger(player, past)]);
  if (edition === state.edition) update({ treasury: { country: player, goods, ...ledger } });
});

/** Returns the goods that the player has, gains or spends, in the order of their definitions. */
export function accounts() {
  const { treasury, player } = state;
  if (treasury?.country !== player) return [];
  const flows = Map.groupBy(treasury.flows, ({ good }) => good);
  return definitionsOf("good")
    .filter(({ id, data }) => !data?.hidden && (treasury.goods[id] || flows.has(id)))
    .map(({ id, name }) => ({
      id,
      name: titled(name, id),
      held: treasury.goods[id] ?? 0,
      monthly: treasury.totals[id] ?? 0,
      flows: flows.get(id) ?? [],
    }));
}

/**
 * Describes an amount that is gained or lost.
 * @param {number} amount
 */
export function trend(amount) {
  return h("span.trend", { "data-sign": isDust(amount) ? 0 : Math.sign(amount) }, change(amount));
}

/** Describes the bar, or with no player the invitation to become one. */
export function realm() {
  const { player, edition, faults } = state;
  if (!edition) return [];
  if (!player) return invitation();
  return [
    h(
      "button.crest",
      { title: "Show your land", click: () => selectCountry(player, true) },
      flag(player),
      h("span", {}, countryName(player)),
    ),
    h(
      "div.purse",
      {},
      state.link === "open" && faults.treasury
        ? h("small", {}, faults.treasury)
        : accounts().map(({ id, name, held, monthly }) =>
            h(
              "button",
              {
                key: id,
                "data-good": id,
                title: `${number(held)} ${name}, ${change(monthly)} a month`,
                click: () => update({ dialog: "ledger", good: id }),
              },
              h("small", {}, name),
              h("span", {}, h("b", {}, stock(held)), " ", trend(monthly)),
            ),
          ),
    ),
    h("button", { id: "open-ledger", click: () => update({ dialog: "ledger" }) }, "Ledger"),
  ];
}

function invitation() {
  const { country, status, past, edition } = state;
  const hasCountries = Boolean(edition?.countries.size);
  return [
    h(
      "p.invitation",
      {},
      h("strong", {}, hasCountries ? "Choose your country. " : "This world has no countries."),
      hasCountries && h("span", {}, "Click its land on the map."),
    ),
    country &&
      h(
        "button.primary",
        { id: "play-selected", disabled: past !== null, click: () => play(country) },
        flag(country),
        h("span", {}, `Play ${countryName(country)}`),
      ),
    status?.admin && h("button.spare", { click: openNewGame }, "New game"),
  ];
}
