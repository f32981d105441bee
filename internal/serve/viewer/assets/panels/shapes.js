// The JSON that only the panels read. This file holds types alone.

/** @import * as base from "../shapes.js" */

/**
 * What provinces, countries and entities all have.
 * @typedef {object} Holder
 * @property {string} id
 * @property {string} name
 * @property {base.Amounts} modifiers
 * @property {Record<string, string>} expires
 * @property {base.Amounts} stats
 * @property {base.Amounts} vars
 * @property {Record<string, base.Value | Record<string, base.Value>>} values of typed and keyed vars
 * @property {Record<string, string | Record<string, string>>} resets
 * @property {Record<string, string[]>} inverses
 * @property {Record<string, base.Amounts>} has
 * @property {Record<string, base.Construction>} orders
 * @property {Record<string, string>} [names] of the entities that it refers to
 * @property {base.Amounts} [entities] how many it has of each kind
 */

/** @typedef {base.Province & Holder} Province */
/** @typedef {base.Realm & Holder} Realm */
/** @typedef {{id: string, name: string, owner: string | null, location: string | null, destination: string | null}} Member */
/** @typedef {Holder & Member & {route: string[], due?: string, arrives?: string}} Entity */
/** @typedef {{entities: Member[], total: number, next?: string}} Page */

/** @typedef {base.Order & {entity?: string}} Order */
/** @typedef {{name: string, type: string, list?: string, choices?: base.Value[], names?: string[], more?: boolean}} Param */

/**
 * @typedef {object} Option
 * @property {Order} command
 * @property {string} name
 * @property {string} [description]
 * @property {string} [kind]
 * @property {base.Amounts} cost
 * @property {base.Amounts} [refund]
 * @property {number} [days]
 * @property {{text: string}[]} [effects]
 * @property {Param[]} [params]
 * @property {string[]} [route]
 * @property {string} [arrives]
 * @property {boolean} allowed
 * @property {string} [code]
 * @property {string} [reason]
 * @property {string} [hint]
 * @property {string} [text]
 * @property {string} [holder_name] of who would act, in an offer
 * @property {{code: string, text?: string}} [besides] what would refuse it if its holder were not busy
 */

export {};
