// What must hold wherever the module runs. The Go tests call these in Node.js and in a worker.

/** @import { Cadastre, Game } from "../cadastre.mjs" */

const seed = "18446744073709551557";

/**
 * @param {unknown} got
 * @param {unknown} want
 */
function same(got, want) {
  if (got !== want) throw new Error(`got ${got}, want ${want}`);
}

/**
 * @param {Promise<unknown>} promise
 * @param {RegExp} want
 */
async function refused(promise, want) {
  const got = await promise.then(
    () => "no error",
    (error) => `${error.name} ${error.status ?? "-"} ${error.message}`,
  );
  if (!want.test(got)) throw new Error(`got ${got}, want ${want}`);
}

/**
 * @param {Game} game
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Record<string, unknown>>}
 */
async function ask(game, path, body) {
  const reply = await game.call(body ? "POST" : "GET", path, body);
  if (reply.status !== 200) throw new Error(`${path}: ${reply.status} ${reply.body}`);
  return JSON.parse(reply.body);
}

/** @param {Game} game */
const checksum = async (game) => (await ask(game, "/v1/world")).checksum;

/**
 * Gets a value past the type checker.
 * @param {unknown} value
 */
const wrong = (value) => /** @type {never} */ (value);

/**
 * Plays 20 days in games that are open at once, and gives the save of one.
 * @param {Cadastre} cadastre
 * @param {Uint8Array} plague
 */
export async function play(cadastre, plague) {
  const padded = new Uint8Array(plague.length + 6);
  padded.set(plague, 3);
  const games = await Promise.all([
    cadastre.open({ seed, mods: [plague] }),
    cadastre.open({ seed: BigInt(seed), mods: [new DataView(padded.buffer, 3, plague.length)] }),
  ]);
  const [first, second] = games;
  same((await ask(second, "/v1/status")).seed, seed);
  await Promise.all([ask(first, "/v1/advance", { days: 20 }), ask(second, "/v1/advance", { days: 10 })]);
  const [want, save] = [await checksum(first), await second.save()];
  same((await ask(second, "/v1/status")).tick, 10);
  await second.close();

  same((await first.load(save)).status, 200);
  same((await ask(first, "/v1/status")).tick, 10);
  await ask(first, "/v1/advance", { days: 10 });
  same(await checksum(first), want);
  const last = await first.save();
  await first.close();
  return last;
}

/**
 * Gives bad input of every kind beside a game, which must not change.
 * @param {Cadastre} cadastre
 * @param {Uint8Array} plague
 */
export async function misuse(cadastre, plague) {
  const game = await cadastre.open();
  const [before, save] = [await checksum(game), await game.save()];

  /** @type {[unknown, RegExp][]} */
  const options = [
    [null, /^TypeError - options must be an object/],
    ["{", /^TypeError - options must be an object/],
    [{ mods: plague }, /^TypeError - mods must be an array/],
    [{ mods: ["plague.zip"] }, /^TypeError - mods\[0\] must be an ArrayBuffer/],
    [{ base: 0 }, /^TypeError - base must be an ArrayBuffer/],
    [{ seed: 2 ** 53 }, /^TypeError - "seed" .* not exact/],
    [{ seed: NaN }, /^TypeError - "seed" is NaN/],
    [{ players: new Set(["c1"]) }, /^TypeError - "players" is Set/],
    [{ players: ["\ud800"] }, /^TypeError - .* lone surrogate/],
    [{ seed: -1 }, /^CadastreError 400 .*seed/],
    [{ sead: 1 }, /^CadastreError 400 .*sead/],
    [{ with: ["nothing"] }, /^CadastreError 400 .*nothing/],
    [{ mods: [plague, plague.subarray(0, 100)] }, /^CadastreError 400 .*mod2\.zip/s],
    [{ base: new Uint8Array() }, /^CadastreError 400 .*base\.zip/s],
    [{ load: save.subarray(0, save.length - 9) }, /^CadastreError 400 /],
  ];
  for (const [given, want] of options) await refused(cadastre.open(wrong(given)), want);

  await refused(game.call(wrong(1), "/v1/status"), /^TypeError - method must be text/);
  await refused(game.call("GET", "/v1/\udc00"), /^TypeError - path has a lone surrogate/);
  await refused(game.call("POST", "/v1/eval", '{"expression": "\ud800"}'), /^TypeError - body has a lone surrogate/);
  await refused(game.call("POST", "/v1/advance", wrong(5)), /^TypeError - body must be/);
  await refused(game.load(wrong("save")), /^TypeError - the save must be/);
  const deep = 9000;
  for (const reply of [
    await game.call("POST", "/v1/advance", '{"days": '),
    await game.call("POST", "/v1/advance", `{"days": ${"[".repeat(deep)}${"]".repeat(deep)}}`),
    await game.call("POST", "/v1/eval", { expression: `${"(".repeat(2000)}1${")".repeat(2000)}` }),
    await game.call("GET", "/v1/nothing"),
    await game.call("", "%"),
    await game.load(save.subarray(0, save.length - 9)),
    await game.load(new Uint8Array()),
  ]) {
    same(Math.floor(reply.status / 100), 4);
    same(JSON.parse(reply.body).status, reply.status);
  }
  same(await checksum(game), before);

  await game.close();
  await refused(game.close(), /^CadastreError 410 /);
  await refused(game.save(), /^CadastreError 410 /);
  same((await game.call("GET", "/v1/status")).status, 410);
  same((await game.load(save)).status, 410);
}

/**
 * Opens and closes games in a new instance, and gives its size after each.
 * @param {Cadastre} cadastre
 * @param {number} games
 */
export async function churn(cadastre, games) {
  const sizes = [];
  while (sizes.length < games) {
    const game = await cadastre.open({ seed: sizes.length });
    await ask(game, "/v1/advance", { days: 1 });
    await game.close();
    sizes.push(cadastre.memory());
  }
  return sizes;
}
