// What the map alone asks of the HTTP API.

import { Problem, send } from "../api.js";

/** @typedef {{id: string, name: string, owner: string | null, location: string | null}} Entity */
/** @typedef {Entity & {route: string[], arrives?: string}} Traveller */

/**
 * Returns every entity of a kind.
 * @param {string} kind
 * @param {number | null} tick
 */
export async function fetchEntities(kind, tick) {
  /** @type {Entity[][]} */
  const pages = [];
  /** @type {string | null} */
  let after = null;
  do {
    /** @type {{entities: Entity[], next?: string}} */
    const page = await send(`entities/${encodeURIComponent(kind)}`, { tick, after, full: "false" });
    pages.push(page.entities);
    after = page.next ?? null;
  } while (after);
  return pages.flat();
}

/**
 * Returns an entity with its route, or null if it does not exist at that tick.
 * @param {string} id in full
 * @param {number | null} tick
 * @returns {Promise<Traveller | null>}
 */
export async function fetchTraveller(id, tick) {
  const kind = kindOf(id);
  try {
    return await send(`entities/${encodeURIComponent(kind)}/${encodeURIComponent(id.slice(kind.length + 1))}`, {
      tick,
    });
  } catch (error) {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  }
}

/** @param {string} id an entity's, in full */
export function kindOf(id) {
  return id.slice(0, id.indexOf("/"));
}
