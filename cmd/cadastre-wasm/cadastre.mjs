// Cadastre in a page, a worker or Node.js. wasm_exec.js goes beside this file, and
// must come from the Go that built cadastre.wasm. See docs/embedding.md.
import "./wasm_exec.js";

/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/**
 * @typedef {object} Options
 * @property {Bytes} [base] A zip to play in place of the base game.
 * @property {Bytes[]} [mods] A zip for each mod.
 * @property {string[]} [with] Expansions, or "all".
 * @property {string | bigint | number} [seed] A number must be below 2^53.
 * @property {Bytes} [load] A save to continue.
 * @property {string[]} [players] The countries that the AI leaves alone.
 * @property {string} [language] That of names and texts. It is "en" if left out.
 */

/**
 * @typedef {object} Reply
 * @property {number} status As in HTTP. It is 410 once the game is closed.
 * @property {string} body JSON, as text.
 */

/**
 * @typedef {object} Game
 * @property {(method: string, path: string, body?: string | object) => Promise<Reply>} call
 *   Asks a route of the API. The body is JSON text, or an object to encode.
 * @property {() => Promise<Uint8Array<ArrayBuffer>>} save Gives the bytes of a save file.
 * @property {(save: Bytes) => Promise<Reply>} load Replaces the game, as POST /v1/load does.
 * @property {() => Promise<void>} close Frees the game. Nothing else does.
 */

/**
 * @typedef {object} Cadastre
 * @property {(options?: Options) => Promise<Game>} open
 * @property {() => number} memory The bytes that the instance has taken, for all its games.
 */

/** @typedef {Reply & {game: number, bytes: Uint8Array<ArrayBuffer>}} Outcome */
/** @typedef {"open" | "call" | "save" | "load" | "close"} Operation */
/** @typedef {Record<Operation, (request: object, done: (outcome: Outcome) => void) => void>} Operations */
/** @typedef {(operation: Operation, request: object) => Promise<Outcome>} Ask */
/**
 * @typedef {object} Runtime What wasm_exec.js defines.
 * @property {string[]} argv
 * @property {WebAssembly.Imports} importObject
 * @property {(instance: WebAssembly.Instance) => Promise<void>} run
 */

/** A refusal of open, save or close. */
export class CadastreError extends Error {
  /** @param {Reply} reply */
  constructor({ status, body }) {
    super(body);
    this.name = "CadastreError";
    this.status = status;
  }
}

/**
 * Starts an instance, which can have several games open.
 * @param {Response | Bytes | WebAssembly.Module | Promise<Response | Bytes | WebAssembly.Module>} wasm
 *   cadastre.wasm: fetched, read or compiled.
 * @returns {Promise<Cadastre>}
 */
export async function start(wasm) {
  const go = new /** @type {new () => Runtime} */ (Reflect.get(globalThis, "Go"))();
  const instance = await WebAssembly.instantiate(await compile(await wasm), go.importObject);
  const ask = await run(go, instance);
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
  return { open: (options = {}) => open(ask, options), memory: () => memory.buffer.byteLength };
}

/** @param {Response | Bytes | WebAssembly.Module} wasm */
async function compile(wasm) {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (wasm instanceof Response) return WebAssembly.compileStreaming(wasm);
  return WebAssembly.compile(bytesOf("cadastre.wasm", wasm));
}

/**
 * Runs the Go program. If it ever stops, as when memory runs out, every request fails.
 * @param {Runtime} go
 * @param {WebAssembly.Instance} instance
 * @returns {Promise<Ask>}
 */
async function run(go, instance) {
  /** @type {Set<(error: Error) => void>} */
  const waiting = new Set();
  /** @type {Error | undefined} */
  let stopped;
  /** @param {unknown} cause */
  const stop = (cause) => {
    stopped ??= new Error("Cadastre has stopped: start another instance", { cause });
    for (const reject of waiting) reject(stopped);
  };
  /**
   * @template T
   * @param {(done: (value: T) => void) => void} enter
   * @returns {Promise<T>}
   */
  const inGo = (enter) =>
    new Promise((resolve, reject) => {
      if (stopped) return reject(stopped);
      waiting.add(reject);
      try {
        enter((value) => {
          waiting.delete(reject);
          resolve(value);
        });
      } catch (error) {
        stop(error);
      }
    });

  const door = `cadastre${Math.random()}`;
  go.argv = ["cadastre", door];
  /** @type {Operations} */
  const operations = await inGo((done) => {
    Reflect.set(globalThis, door, done);
    go.run(instance).then(stop, stop);
  }).finally(() => Reflect.deleteProperty(globalThis, door));
  return (operation, request) => inGo((done) => operations[operation](request, done));
}

/**
 * @param {Ask} ask
 * @param {Options} options
 * @returns {Promise<Game>}
 */
async function open(ask, options) {
  const { game } = accepted(await ask("open", opening(options)));
  /** @param {Outcome} outcome */
  const reply = ({ status, body }) => ({ status, body });
  return {
    call: async (method, path, body) =>
      reply(
        await ask("call", { game, method: textOf("method", method), path: textOf("path", path), body: bodyOf(body) }),
      ),
    save: async () => accepted(await ask("save", { game })).bytes,
    load: async (save) => reply(await ask("load", { game, bytes: bytesOf("the save", save) })),
    close: async () => void accepted(await ask("close", { game })),
  };
}

/** @param {Outcome} outcome */
function accepted(outcome) {
  if (outcome.status !== 200) throw new CadastreError(outcome);
  return outcome;
}

/**
 * Moves the bytes out of the options, and leaves the names that errors will use.
 * @param {Options} options
 */
function opening(options) {
  if (kindOf(options) !== "Object") throw new TypeError(`options must be an object, not ${kindOf(options)}`);
  const { base, mods = [], load, ...rest } = options;
  if (!Array.isArray(mods)) throw new TypeError(`mods must be an array of zips, not ${kindOf(mods)}`);
  const zips = Object.fromEntries(Array.from(mods, (zip, i) => [`mod${i + 1}.zip`, bytesOf(`mods[${i}]`, zip)]));
  return {
    options: encode({
      ...rest,
      base: base === undefined ? undefined : "base.zip",
      mods: mods.length === 0 ? undefined : Object.keys(zips),
      load: load === undefined ? undefined : "load",
    }),
    mods: base === undefined ? zips : { ...zips, "base.zip": bytesOf("base", base) },
    saves: load === undefined ? {} : { load: bytesOf("load", load) },
  };
}

/** @param {unknown} body */
function bodyOf(body) {
  if (body === undefined || body === null) return "";
  if (typeof body === "string") return textOf("body", body);
  if (kindOf(body) !== "Object") throw new TypeError(`body must be JSON text or an object, not ${kindOf(body)}`);
  return encode(body);
}

/**
 * Refuses what JSON.stringify would change in silence, and writes a BigInt as text.
 * @param {unknown} object
 */
function encode(object) {
  return JSON.stringify(object, (key, /** @type {unknown} */ value) => {
    const name = JSON.stringify(textOf("a key", key));
    if (typeof value === "bigint") return String(value);
    if (typeof value === "string") return textOf(name, value);
    if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
      throw new TypeError(`${name} is ${value}, which is not exact: give a large number as text or a BigInt`);
    }
    if (!["Object", "Array", "Number", "Boolean", "Null", "Undefined"].includes(kindOf(value))) {
      throw new TypeError(`${name} is ${kindOf(value)}, which JSON cannot hold`);
    }
    return value;
  });
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function textOf(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be text, not ${kindOf(value)}`);
  if (!value.isWellFormed()) throw new TypeError(`${name} has a lone surrogate, which UTF-8 cannot hold`);
  return value;
}

/**
 * Copies, so that the caller may reuse its buffer at once.
 * @param {string} name
 * @param {unknown} value
 */
function bytesOf(name, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
  if (kindOf(value) === "ArrayBuffer") return new Uint8Array(/** @type {ArrayBuffer} */ (value)).slice();
  throw new TypeError(`${name} must be an ArrayBuffer or a typed array, not ${kindOf(value)}`);
}

/**
 * Unlike instanceof, this knows the objects of another frame.
 * @param {unknown} value
 */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
