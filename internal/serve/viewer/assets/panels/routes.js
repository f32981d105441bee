// The routes that only the panels use.

import { Problem, send } from "../api.js";

/** @import { Query, Tick } from "../api.js" */
/** @import { Entity, Option, Order, Page, Province, Realm } from "./shapes.js" */

const escape = encodeURIComponent;

/** @param {string} entity its full ID, such as "march:army/1" */
export function kindOf(entity) {
  return entity.slice(0, entity.indexOf("/"));
}

/** @param {string} entity */
export function serialOf(entity) {
  return entity.slice(entity.indexOf("/") + 1);
}

export const routes = {
  /** @type {(id: string, tick: Tick) => Promise<Province>} */
  province: (id, tick) => send(`provinces/${escape(id)}`, { tick }),
  /** @type {(id: string, tick: Tick) => Promise<Realm>} */
  country: (id, tick) => send(`countries/${escape(id)}`, { tick }),
  /** @type {(id: string, tick: Tick) => Promise<Entity>} */
  entity: (id, tick) => send(`entities/${escape(kindOf(id))}/${escape(serialOf(id))}`, { tick }),
  /** @type {(kind: string, query: Query) => Promise<Page>} */
  entities: (kind, query) => send(`entities/${escape(kind)}`, { ...query, full: "false" }),
  /** @type {(country: string, target: string) => Promise<{options: Option[]}>} */
  offers: (country, target) => send(`countries/${escape(country)}/options`, { target }),
};

/**
 * Fetches the options of a country that match as much of an order as is given.
 * @param {Omit<Order, "type">} order
 */
export async function fetchOptions({ country, province, entity, action, args }) {
  /** @type {{options: Option[]}} */
  const { options } = await send(`countries/${escape(country)}/options`, {
    province: province ?? null,
    entity: entity ?? null,
    action: action ?? null,
    args: args ? JSON.stringify(args) : null,
  });
  return options;
}

/**
 * Gives null for a request that fails with a status.
 * @template T
 * @param {number} status
 * @param {Promise<T>} request
 */
export async function unless(status, request) {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Problem && error.status === status) return null;
    throw error;
  }
}
