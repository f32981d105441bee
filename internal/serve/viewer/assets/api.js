/** @import { Choice, Coloring, Country, Explanation, History, Listing, MapData } from "./shapes.js" */
/** @import { FeedItem, Ledger, Mod, Option, Order, Province, Realm, Save, Status, Value } from "./shapes.js" */

/** @typedef {number | null} Tick null for the present */
/** @typedef {Record<string, string | number | null>} Query null leaves a parameter out */

/** A request that failed. Its status is 0 if the server did not answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   * @param {string} [code]
   */
  constructor(status, detail, code = "") {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** A request that was not sent, because one to the same route has not been answered. */
export class Repeat extends Error {}

const tokenKey = "cadastre-token";

/**
 * Keeps a token until the tab is closed.
 * @param {string} token
 */
export function setToken(token) {
  sessionStorage.setItem(tokenKey, token);
}

/** Returns the token in use, or null. */
export function getToken() {
  return sessionStorage.getItem(tokenKey);
}

/**
 * @param {string} path
 * @param {Query} query
 */
function address(path, query) {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]]));
  return `v1/${path}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/**
 * Sends a GET, or with a body a POST. Whatever goes wrong is thrown as a Problem.
 * @template T
 * @param {string} path
 * @param {Query} [query]
 * @param {object} [body]
 * @param {string} [method] for a request with a body
 * @returns {Promise<T>}
 */
export async function send(path, query = {}, body, method = "POST") {
  const token = getToken();
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  let response;
  try {
    // A read is tried again, but a write that is given up on might still happen.
    const rest = body ? { method, body: JSON.stringify(body) } : { signal: AbortSignal.timeout(60_000) };
    response = await fetch(address(path, query), { headers, cache: "no-store", ...rest });
    if (response.ok) return await response.json();
  } catch {
    throw new Problem(0, "The server does not answer.");
  }
  /** @type {{detail?: string, text?: string, code?: string, errors?: {message: string}[]}} */
  const { detail, text, code, errors = [] } = await response.json().catch(() => ({}));
  const reasons = [detail ?? `The server answered ${response.status}`, ...errors.map((error) => error.message)];
  throw new Problem(response.status, text || reasons.join(": "), code);
}

/** @type {Set<string>} */
const inFlight = new Set();

/**
 * Sends a request that changes the game, or throws a Repeat.
 * @param {string} path
 * @param {object} body
 * @param {string} [method]
 * @returns {Promise<unknown>}
 */
async function change(path, body, method) {
  if (inFlight.has(path)) throw new Repeat();
  inFlight.add(path);
  try {
    return await send(path, {}, body, method);
  } finally {
    inFlight.delete(path);
  }
}

const escape = encodeURIComponent;

export const api = {
  /** @type {() => Promise<Status>} */
  status: () => send("status"),
  /** @type {() => Promise<MapData>} */
  map: () => send("map"),
  /** @type {(kind: string) => Promise<{definitions: Listing[]}>} */
  definitions: (kind) => send(`defs/${encodeURIComponent(kind)}`),
  /** @type {(by: string, tick: Tick) => Promise<Coloring>} */
  colors: (by, tick) => send("map/colors", { by, tick }),
  /** @type {(expression: string, tick: Tick) => Promise<{values: Value[]}>} */
  values: (expression, tick) => send("eval", {}, { expression, scope: "province", tick: tick ?? undefined }),
  /** @type {(tick: Tick) => Promise<{countries: Country[]}>} */
  countries: (tick) => send("countries", { tick }),
  /** @type {(id: string, tick: Tick) => Promise<Realm>} */
  country: (id, tick) => send(`countries/${escape(id)}`, { tick }),
  /** @type {(id: string) => Promise<History>} */
  history: (id) => send(`countries/${escape(id)}/history`),
  /** @type {(id: string, province: string | null) => Promise<{options: Option[]}>} */
  options: (id, province) => send(`countries/${escape(id)}/options`, { province }),
  /** @type {(id: string, tick: Tick) => Promise<Province>} */
  province: (id, tick) => send(`provinces/${escape(id)}`, { tick }),
  /** @type {(holder: string, stat: string, tick: Tick) => Promise<Explanation>} */
  explain: (holder, stat, tick) => send("explain", { holder, stat, tick }),
  /** @type {(country: string | null, tick: Tick) => Promise<{choices: Choice[]}>} */
  choices: (country, tick) => send("choices", { country, tick }),
  /** @type {(id: string, tick: Tick) => Promise<Ledger>} */
  ledger: (id, tick) => send(`countries/${escape(id)}/ledger`, { group: "source", tick }),
  /** @type {(id: string, after: number) => Promise<{items: FeedItem[]}>} */
  feed: (id, after) => send(`countries/${escape(id)}/feed`, { after }),
  /** @type {() => Promise<{mods: Mod[]}>} */
  mods: () => send("mods"),
  /** @type {() => Promise<{saves: Save[]}>} */
  saves: () => send("saves"),

  /** @type {(order: Order) => Promise<unknown>} */
  command: (order) => change("commands", order),
  /** @type {(pace: {paused?: boolean, speed?: number, pause_on_choice?: boolean}) => Promise<unknown>} */
  speed: (pace) => send("speed", {}, pace),
  /** @type {(days: number, until?: "choice") => Promise<unknown>} */
  advance: (days, until) => change("advance", { days, until }),
  /** @type {(name: string, replace: boolean) => Promise<unknown>} */
  save: (name, replace) => change("saves", { name, replace }),
  /** @type {(name: string) => Promise<unknown>} */
  deleteSave: (name) => change(`saves/${escape(name)}`, {}, "DELETE"),
  /** @type {(setup: {seed: string, players: string[], with: string[], mods: string[]}) => Promise<unknown>} */
  newGame: (setup) => change("new", setup),
  /** @type {(name: string) => Promise<unknown>} */
  load: (name) => change("load", { name }),

  stream: () => new EventSource(address("stream", { token: getToken() })),
};
