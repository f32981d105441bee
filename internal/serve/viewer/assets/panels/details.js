// Fetches what the open tab shows.

import { api } from "../api.js";
import { state, update } from "../state.js";
import { follow } from "../sync.js";
import { entityNames, isEntity, isShown } from "./names.js";
import { actor } from "./option.js";
import { fetchOptions, kindOf, routes, unless } from "./routes.js";
import { onTurn, subject, ui } from "./ui.js";

/** @import { Amounts, Explanation, History } from "../shapes.js" */
/** @import { Entity, Holder, Option, Page, Province, Realm } from "./shapes.js" */

/**
 * @typedef {object} View
 * @property {Province} [province]
 * @property {Realm} [country]
 * @property {Entity} [entity]
 * @property {boolean} [gone] whether the entity does not exist at this date
 * @property {History} [history]
 * @property {Explanation[]} [explanations]
 * @property {Map<string, Page>} [members] entities by kind
 * @property {Option[]} [options] of the holder's owner
 * @property {Option[]} [offers] the actions of the player and its entities, with the holder as their first argument
 * @property {Amounts} [stocks] of the country that gives the orders
 */

export const pageLength = 10;
/** What the tab of a held kind is called, before the kind's ID. */
export const heldPrefix = "held-";
const mostNamed = 40;

/** @type {View} It is always of the holder and the date in view, and empty until those arrive. */
export let view = {};
onTurn(() => (view = {}));

export const refetch = follow(
  "panel",
  400,
  ["tab", "province", "country", "entity", "player", "explained"],
  fetchPanel,
);

async function fetchPanel() {
  const [wished, edition] = [subject(), state.edition];
  const fetched = await fetchView();
  if (wished !== subject() || edition !== state.edition) return;
  view = fetched;
  update({});
}

/** Returns the country that the pages of held kinds are about. */
export function keeper() {
  return ui.visited ?? state.player ?? state.country;
}

/** @returns {Promise<View>} */
async function fetchView() {
  const { tab, past } = state;
  const holder = keeper();
  if (tab.startsWith(heldPrefix) && holder) {
    const [country, options] = await Promise.all([
      routes.country(holder, past),
      past === null ? fetchOptions({ country: holder }) : [],
    ]);
    return { country, options, stocks: country.goods };
  }
  if (tab === "country" && state.country) {
    const [country, history] = await Promise.all([routes.country(state.country, past), api.history(state.country)]);
    return { country, history, ...(await fetchAround("country", country, country.id, {})) };
  }
  if (tab === "province" && state.province) {
    const province = await routes.province(state.province, past);
    return { province, ...(await fetchAround("province", province, province.owner, { province: province.id })) };
  }
  if (tab === "build" && state.province) {
    const province = await routes.province(state.province, past);
    return { province, ...(await fetchOrders(province.owner, { province: province.id })) };
  }
  if (tab === "entity" && state.entity) {
    const entity = await unless(404, routes.entity(state.entity, past));
    if (!entity) return { gone: true };
    entityNames.set(entity.id, entity.name);
    return { entity, ...(await fetchAround(kindOf(entity.id), entity, entity.owner, { entity: entity.id })) };
  }
  return {};
}

/**
 * Fetches what a holder's page shows beside its record.
 * @param {string} scope
 * @param {Holder} holder
 * @param {string | null} owner whose options to fetch
 * @param {{province?: string, entity?: string}} about
 * @returns {Promise<View>}
 */
async function fetchAround(scope, holder, owner, about) {
  for (const [id, name] of Object.entries(holder.names ?? {})) entityNames.set(id, name);
  const [explanations, members, orders, offers] = await Promise.all([
    fetchExplanations(holder),
    fetchMembers(scope, holder),
    fetchOrders(owner, about),
    fetchOffers(scope, holder.id),
  ]);
  return { explanations, members, ...offers, ...orders };
}

/**
 * @param {string | null} owner
 * @param {{province?: string, entity?: string}} about
 * @returns {Promise<View>}
 */
async function fetchOrders(owner, about) {
  const country = actor(owner);
  if (!country) return {};
  const [options, { goods }] = await Promise.all([fetchOptions({ country, ...about }), routes.country(country, null)]);
  return { options, stocks: goods };
}

/**
 * @param {string} scope
 * @param {string} id
 * @returns {Promise<View>}
 */
async function fetchOffers(scope, id) {
  if (scope === "country" && id === state.player) return {};
  const country = actor(state.player);
  if (!country) return {};
  const target = isEntity(scope) ? id : `${scope}/${id}`;
  const [offered, { goods }] = await Promise.all([
    unless(422, routes.offers(country, target)),
    routes.country(country, null),
  ]);
  const offers = offered?.options ?? [];
  for (const { command, holder_name: name } of offers)
    if (command.entity && name) entityNames.set(command.entity, name);
  return { offers, stocks: goods };
}

/** @param {Holder} holder */
async function fetchExplanations(holder) {
  const { past, explained } = state;
  const stats = explained.filter((stat) => stat in holder.stats);
  const explanations = await Promise.all(stats.map((stat) => api.explain(holder.id, stat, past)));
  const sources = explanations.flatMap(({ bonuses }) => bonuses.slice(0, mostNamed));
  const unnamed = sources.filter((one) => isEntity(one.scope) && !entityNames.has(one.holder));
  await Promise.all(
    [...new Set(unnamed.map((one) => one.holder))].map(async (id) =>
      entityNames.set(id, (await unless(404, routes.entity(id, past)))?.name ?? ""),
    ),
  );
  return explanations;
}

/**
 * @param {string} scope
 * @param {Holder} holder
 */
async function fetchMembers(scope, { id, entities = {} }) {
  const query = { [scope === "country" ? "owner" : "location"]: id, limit: pageLength, tick: state.past };
  const kinds = Object.keys(entities).filter((kind) => entities[kind] > 0 && isShown("entity", kind));
  const pages = await Promise.all(
    kinds.map(async (kind) => {
      const after = ui.cursors.get(kind)?.at(-1);
      const page = after ? await unless(422, routes.entities(kind, { ...query, after })) : null;
      if (page?.entities.length) return page;
      // Those that the page began with may have gone.
      if (after) ui.cursors.delete(kind);
      return routes.entities(kind, query);
    }),
  );
  for (const one of pages.flatMap((page) => page.entities)) entityNames.set(one.id, one.name);
  return new Map(kinds.map((kind, index) => [kind, pages[index]]));
}
