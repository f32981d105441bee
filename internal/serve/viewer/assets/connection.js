import { api, Problem } from "./api.js";
import { Atlas } from "./map/atlas.js";
import { isRemembered } from "./memory.js";
import { Pacer } from "./pacer.js";
import { state, update } from "./state.js";

/** @import { Status } from "./shapes.js" */
/** @import { Edition } from "./state.js" */

// The viewer takes an event only as a sign to ask again, so a missed one does no
// harm. Above this speed there is always news, and it polls instead of listening.
const fastestStreamed = 10;
const retryDelay = 1500;
const builtIn = ["terrain", "good", "stat", "var", "building", "modifier", "kind", "entity", "event", "action"];

/** Keeps the status and the edition current, through reloads and restarts. */
export class Connection {
  #pacer = new Pacer(150, () => this.#refresh());
  /** @type {EventSource | null} */
  #stream = null;
  #retry = 0;
  #onNews;

  /** @param {() => void} onNews called when the world may have changed */
  constructor(onNews) {
    this.#onNews = onNews;
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  refresh() {
    this.#pacer.now();
  }

  async #refresh() {
    // A browser allows a server six connections, so hidden tabs give theirs up.
    if (document.hidden && state.edition) return this.#hangUp();
    let status;
    try {
      status = await api.status();
      if (state.link !== "open" || status.game !== state.edition?.game) adopt(await fetchEdition(status), status);
      else if (status.roster !== state.status?.roster) await followCountries(state.edition);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#hangUp();
      update({ link: error.status === 401 ? "locked" : "lost", faults: { ...state.faults, status: error.message } });
      if (error.status !== 401) this.#tryLater();
      return;
    }
    update({ status, link: "open" });
    const player = playerOf(status, state.edition);
    if (player !== state.player) update({ player });
    if (state.past !== null && state.past < status.first_tick) update({ past: status.first_tick });
    this.#onNews();
    if (status.paused || status.error || (status.speed > 0 && status.speed <= fastestStreamed)) return this.#listen();
    this.#hangUp();
    this.#pacer.soon();
  }

  #listen() {
    if (this.#stream) return;
    this.#stream = api.stream();
    for (const name of ["open", "tick", "status", "resync"]) {
      this.#stream.addEventListener(name, () => this.#pacer.soon());
    }
    this.#stream.addEventListener("error", () => {
      this.#hangUp();
      this.#tryLater();
    });
  }

  #hangUp() {
    this.#stream?.close();
    this.#stream = null;
  }

  #tryLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#pacer.soon(), retryDelay);
  }
}

/**
 * @param {Status} status
 * @returns {Promise<Edition>}
 */
async function fetchEdition({ game, seed }) {
  const declared = (await api.definitions("kind")).definitions;
  const kinds = [...builtIn, ...declared.map(({ id }) => id)];
  const [map, countries, lists] = await Promise.all([
    api.map(),
    fetchCountries(),
    Promise.all(kinds.map((kind) => api.definitions(kind))),
  ]);
  return {
    game,
    seed,
    atlas: new Atlas(map),
    countries,
    definitions: new Map(kinds.map((kind, i) => [kind, new Map(lists[i].definitions.map((d) => [d.id, d]))])),
  };
}

/**
 * Returns the token's country, or else the one that this page played, or else the first that the AI does not play.
 * @param {Status} status
 * @param {Edition | null} edition
 */
function playerOf({ country }, edition) {
  const played = [...(edition?.countries.values() ?? [])].filter(({ ai }) => !ai).map(({ id }) => id);
  return country ?? played.find((id) => id === state.player) ?? played.at(0) ?? null;
}

async function fetchCountries() {
  const { countries } = await api.countries(null);
  return new Map(countries.map((country) => [country.id, country]));
}

/**
 * Takes in the countries that were founded or named. The edition stays the same one,
 * so that what is being fetched for it is not thrown away.
 * @param {Edition} edition
 */
async function followCountries(edition) {
  edition.countries = await fetchCountries();
  if (!state.country) update({ country: [...edition.countries.keys()].at(0) ?? null });
}

/**
 * Changes to another world, keeping what is selected if it is still there.
 * @param {Edition} edition
 * @param {Status} status
 */
function adopt(edition, status) {
  const { countries, atlas, definitions } = edition;
  const old = state.edition;
  const player = playerOf(status, edition);
  const isOther = old !== null && (old.seed !== edition.seed || old.atlas.regions.length !== atlas.regions.length);
  const hasEntity = !isOther && definitions.get("entity")?.has(state.entity?.split("/")[0] ?? "");
  const opensOnPlayer = player !== null && (old ? isOther || player !== state.player : !isRemembered);
  const wanted = [opensOnPlayer ? player : state.country, player, ...countries.keys()];
  update({
    edition,
    status,
    player,
    survey: null,
    treasury: null,
    choices: [],
    past: null,
    picking: null,
    preview: null,
    outcome: state.outcome?.failed ? null : state.outcome,
    province: !isOther && atlas.indexes.has(state.province ?? "") ? state.province : null,
    country: wanted.find((id) => id && countries.has(id)) ?? null,
    entity: hasEntity ? state.entity : null,
    tab: (opensOnPlayer && state.tab !== "game") || (state.tab === "entity" && !hasEntity) ? "country" : state.tab,
  });
  if (player && (opensOnPlayer || !old)) update({ reveal: { scope: "country", id: player } });
}
