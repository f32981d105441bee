// Decides which entities share a marker.

import { kindOf } from "./routes.js";

/** @import { Atlas, Region } from "./atlas.js" */
/** @import { Entity } from "./routes.js" */

/** @typedef {{region: Region, entities: Entity[], parties: Entity[][]}} Stack Those in a province. A party has one kind and owner. */

/**
 * @typedef {object} Group
 * @property {number} x on the map
 * @property {number} y
 * @property {number} dx in pixels from there
 * @property {number} dy
 * @property {Entity[]} entities the first is the one that the marker looks like
 * @property {Entity} [other] one of another kind or owner, which shows behind it
 * @property {boolean} isWide whether they are in several provinces
 */

/** The least distance between the markers of different provinces, in pixels. */
const spacing = 42;
/** That between markers in a row. */
const pitch = 30;

/**
 * Sorts entities by province. The player's come first, and then the most numerous.
 * @param {Atlas} atlas
 * @param {Entity[]} entities
 * @param {string | null} player
 * @returns {Stack[]}
 */
export function stacksOf(atlas, entities, player) {
  /** @type {(a: Entity[], b: Entity[]) => number} */
  const order = (a, b) => Number(isPlayers(b)) - Number(isPlayers(a)) || b.length - a.length;
  /** @param {Entity[]} party */
  const isPlayers = (party) => player !== null && party[0].owner === player;
  const stacks = [];
  for (const [location, here] of Map.groupBy(entities, (entity) => entity.location)) {
    const region = atlas.region(location);
    if (!region) continue;
    const parties = here.length > 1 ? [...Map.groupBy(here, partyOf).values()].sort(order) : [here];
    stacks.push({ region, parties, entities: parties.flat() });
  }
  return stacks.sort((a, b) => order(a.entities, b.entities));
}

/** @param {Entity} entity */
function partyOf({ id, owner }) {
  return `${kindOf(id)} ${owner}`;
}

/**
 * Joins each stack to an earlier one that is too near, and sets out the parties of one that has room in a row.
 * @param {Stack[]} stacks
 * @param {number} scale pixels to a unit of the map
 * @returns {Group[]}
 */
export function groupsOf(stacks, scale) {
  const reach = spacing / scale;
  /** @type {Map<number, Stack[][]>} The crowds, by the square of a grid that their first stack is in. */
  const grid = new Map();
  const stride = 1 << 20;
  const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * stride + column));
  /** @type {Stack[][]} */
  const crowds = [];
  for (const stack of stacks) {
    const { x, y } = stack.region;
    const square = Math.floor(y / reach) * stride + Math.floor(x / reach);
    /** @param {Stack[]} crowd */
    const isNear = ([{ region }]) => Math.abs(region.x - x) < reach && Math.abs(region.y - y) < reach * 0.75;
    /** @type {Stack[] | undefined} */
    let crowd;
    for (const step of around) crowd ??= grid.get(square + step)?.find(isNear);
    if (!crowd) {
      crowds.push((crowd = []));
      grid.set(square, [...(grid.get(square) ?? []), crowd]);
    }
    crowd.push(stack);
  }
  return crowds.flatMap((crowd) => setOut(crowd, scale));
}

/**
 * @param {Stack[]} crowd
 * @param {number} scale
 * @returns {Group[]}
 */
function setOut(crowd, scale) {
  const { region, parties } = crowd[0];
  const width = Math.sqrt(region.area) * scale;
  // Above the name of a province that is large enough to have one, and on the rim of a node.
  const place = region.node
    ? { x: region.x, y: region.box.top, dy: -6 }
    : { x: region.x, y: region.y, dy: width < 60 ? 0 : -20 };
  if (crowd.length === 1 && parties.length * pitch <= width * (region.node ? 2.5 : 1)) {
    return parties.map((entities, i) => ({
      ...place,
      dx: (i - (parties.length - 1) / 2) * pitch,
      entities,
      isWide: false,
    }));
  }
  const entities = crowd.flatMap((stack) => stack.entities);
  const first = partyOf(entities[0]);
  return [{ ...place, dx: 0, entities, other: entities.find((e) => partyOf(e) !== first), isWide: crowd.length > 1 }];
}
