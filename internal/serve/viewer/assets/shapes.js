// The JSON of the HTTP API, as far as the viewer reads it. This file holds types alone.

/** @typedef {Record<string, number>} Amounts by string ID */

/**
 * @typedef {object} Status
 * @property {number} tick
 * @property {string} date
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} first_tick
 * @property {number} last_tick
 * @property {string} game
 * @property {string} seed
 * @property {boolean} pause_on_choice
 * @property {number} roster
 * @property {number} place_names
 * @property {string} [error]
 * @property {Diagnostic[]} diagnostics
 * @property {string[]} notes
 * @property {Record<string, {used: number, capacity: number, grown: number}>} pools
 * @property {boolean} admin
 * @property {string | null} country
 * @property {number} timeline_bytes
 * @property {number} timeline_budget
 */

/**
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} mod
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} message
 * @property {string} [source]
 */

/** @typedef {{id: string, name: string, scope?: string, key?: string, type?: string, description?: string, list?: string, inverse?: string, single?: boolean, moves?: boolean, sea?: boolean, passable?: boolean, color?: string, data?: {hidden?: boolean, marker?: boolean, stripes?: boolean, color?: string}}} Listing */
/** @typedef {{id: string, name: string, color: string, ai: boolean, provinces: number}} Country */
/** @typedef {{id: string, name: string, sea: boolean, impassable?: boolean, node: boolean, neighbors?: number[], rings: number[][]}} Shape */
/** @typedef {{width: number, height: number, provinces: Shape[]}} MapData */
/** @typedef {number | boolean | string | null} Value */

/**
 * @typedef {object} Coloring
 * @property {number[]} colors
 * @property {{label: string, color: string, provinces: number}[]} keys
 * @property {{text: string, at: number}[]} ticks
 * @property {number[]} key_of
 * @property {(number | null)[]} numbers
 * @property {{label: string, color: string, provinces: number}} [missing]
 * @property {string[]} ramp
 */

/**
 * What provinces and countries both have.
 * @typedef {object} Holder
 * @property {string} id
 * @property {string} name
 * @property {number} development
 * @property {Amounts} goods
 * @property {Amounts} modifiers
 * @property {Record<string, string>} expires
 * @property {Amounts} stats
 * @property {Amounts} vars
 * @property {Record<string, Amounts>} has by declared kind
 * @property {Record<string, Construction>} orders by declared kind
 */

/** @typedef {{building: string, due: string}} Construction */
/** @typedef {Holder & {owner: string | null, terrain: string, buildings: Amounts, construction: Construction | null}} Province */
/** @typedef {Holder & {ai: boolean, provinces: string[], building_levels: number}} Realm */
/** @typedef {{ticks: number[], dates: string[], goods: Record<string, number[]>}} History */

/** @typedef {{source: string, holder: string, scope: string, add?: number, percent?: number, counted: boolean, reason?: string}} Bonus */
/** @typedef {{holder: string, stat: string, value: number, base: number, min?: number, max?: number, bonuses: Bonus[]}} Explanation */

/** @typedef {{type: string, country: string, province?: string, building?: string, event?: string, option?: string, action?: string, ai?: boolean, args?: Record<string, string>}} Order */
/** @typedef {{allowed: boolean, reason?: string, hint?: string, text?: string}} Verdict */
/** @typedef {Verdict & {command: Order, name: string, kind?: string, cost: Amounts, days?: number}} Option */

/**
 * @typedef {object} Choice
 * @property {string} country
 * @property {string} [province]
 * @property {string} [entity]
 * @property {string} event
 * @property {string} name
 * @property {string} description
 * @property {Record<string, Value>} [args]
 * @property {string} due
 * @property {string} last_day
 * @property {string} holder_name
 * @property {Party} [from]
 * @property {string} [default]
 * @property {Answer[]} options
 */

/** @typedef {{id: string, scope: string, name: string}} Party */
/** @typedef {Verdict & {id: string, name: string, description?: string, command: Order, effects?: {text: string}[]}} Answer */

/** @typedef {{flows: {good: string, source: string, source_kind: string, amount: number}[], totals: Amounts}} Ledger */
/** @typedef {Ledger & {country: string, goods: Amounts}} Treasury */

/**
 * @typedef {object} FeedItem
 * @property {number} n
 * @property {number} tick
 * @property {string} date
 * @property {"news" | "lost" | "gained" | "timeout" | "built"} kind
 * @property {string} text
 * @property {string} [province]
 * @property {string} [entity]
 * @property {string} [country]
 */

/** @typedef {{id: string, name: string, version: string, description: string, requires?: string[], loaded: boolean, expansion: boolean}} Mod */

/**
 * A save that cannot be read has an error in place of what it holds.
 * @typedef {object} Save
 * @property {string} name
 * @property {number} bytes
 * @property {string} modified
 * @property {string} [date]
 * @property {string} [seed_text]
 * @property {{id: string}[]} [mods]
 * @property {string[]} [players]
 * @property {string} [error]
 */

export {};
