import { boxOf } from "./atlas.js";

/** @import { Box, Region } from "./atlas.js" */

/**
 * A line between two provinces, by index. Outside is -1 where there is none.
 * @typedef {{inside: number, outside: number, points: number[], box: Box}} Border
 */

/**
 * Cuts outlines into borders. One that two provinces share is given once.
 * @param {Region[]} regions
 * @returns {Border[]}
 */
export function bordersOf(regions) {
  const beyond = pairEdges(regions);
  /** @type {Border[]} */
  const borders = [];
  let edge = 0;
  regions.forEach((region, inside) => {
    for (const ring of region.rings) {
      const closed = [...ring, ring[0], ring[1]];
      for (let start = 0, end = 2; end <= ring.length; end += 2) {
        const outside = beyond[edge++];
        if (end < ring.length && beyond[edge] === outside) continue;
        if (outside < inside) {
          const points = closed.slice(start, end + 2);
          borders.push({ inside, outside, points, box: boxOf([points]) });
        }
        start = end;
      }
    }
  });
  return borders;
}

/**
 * Returns, for each edge in order, the province that has the same edge, or -1.
 * An imported map has a million edges, too many for a Map with string keys.
 * @param {Region[]} regions
 */
function pairEdges(regions) {
  const count = regions.flatMap((region) => region.rings).reduce((sum, ring) => sum + ring.length / 2, 0);
  const beyond = new Int32Array(count).fill(-1);
  const owners = new Int32Array(count);
  const ends = new Int32Array(count * 4);
  const table = new Int32Array(count * 2 + 1).fill(-1);
  let edge = 0;
  regions.forEach((region, index) => {
    for (const ring of region.rings) {
      for (let i = 0; i < ring.length; i += 2, edge++) {
        const j = (i + 2) % ring.length;
        const low = (ring[i] - ring[j] || ring[i + 1] - ring[j + 1]) < 0 ? i : j;
        const key = [ring[low], ring[low + 1], ring[i + j - low], ring[i + j - low + 1]];
        ends.set(key, edge * 4);
        owners[edge] = index;
        let slot = (key.reduce(mix, 0) >>> 0) % table.length;
        while (table[slot] >= 0 && key.some((value, k) => ends[table[slot] * 4 + k] !== value)) {
          slot = (slot + 1) % table.length;
        }
        const twin = table[slot];
        if (twin < 0) table[slot] = edge;
        else [beyond[edge], beyond[twin]] = [owners[twin], index];
      }
    }
  });
  return beyond;
}

/**
 * @param {number} hash
 * @param {number} value
 */
function mix(hash, value) {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
