/** @import { MapData, Shape } from "../shapes.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Shape & {box: Box, x: number, y: number, area: number}} Region A shape, measured. */

/** The shapes of a world's provinces, in its order and in the map's own units. */
export class Atlas {
  /** @param {MapData} map */
  constructor(map) {
    this.width = Math.max(map.width, 1);
    this.height = Math.max(map.height, 1);
    this.regions = map.provinces.map(measure);
    this.indexes = new Map(this.regions.map((region, index) => [region.id, index]));
    this.isGraph = this.regions.filter((region) => region.node).length * 2 > this.regions.length;
    const sizes = this.regions.filter((region) => !region.sea).map((region) => Math.sqrt(region.area));
    /** The width of a middling land province. */
    this.grain = sizes.sort((a, b) => a - b)[sizes.length >> 1] || this.width;
    /** Rises when the names change. */
    this.naming = 0;
  }

  /** @param {MapData} map a later copy of the same map */
  rename(map) {
    for (const { id, name } of map.provinces) {
      const region = this.region(id);
      if (region) region.name = name || id;
    }
    this.naming++;
  }

  /**
   * @param {string | null} id
   * @returns {Region | undefined}
   */
  region(id) {
    return this.regions[this.indexes.get(id ?? "") ?? -1];
  }

  /**
   * Returns the index of the province at a point, or else of the nearest node
   * within reach, or else -1. Of two that overlap, the later is on top.
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  pick(x, y, reach) {
    const point = { left: x, right: x, top: y, bottom: y };
    let nearest = -1;
    for (let index = this.regions.length - 1; index >= 0; index--) {
      const region = this.regions[index];
      if (overlap(region.box, point) && contains(region, x, y)) return index;
      const distance = region.node ? Math.hypot(region.x - x, region.y - y) : Infinity;
      if (distance < reach) [nearest, reach] = [index, distance];
    }
    return nearest;
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/**
 * @param {number[][]} lines each as x0, y0, x1, y1, ...
 * @returns {Box}
 */
export function boxOf(lines) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      box.left = Math.min(box.left, line[i]);
      box.right = Math.max(box.right, line[i]);
      box.top = Math.min(box.top, line[i + 1]);
      box.bottom = Math.max(box.bottom, line[i + 1]);
    }
  }
  return box;
}

/**
 * A region's area and centre are those of its largest ring, so that a name lands
 * on the mainland.
 * @param {Shape} shape
 * @returns {Region}
 */
function measure(shape) {
  const { id, name, sea, impassable, node, neighbors, rings } = shape;
  const box = boxOf(rings);
  const region = {
    id,
    name: name || id,
    sea,
    impassable,
    node,
    neighbors,
    rings,
    box,
    x: box.left,
    y: box.top,
    area: 0,
  };
  for (const ring of rings) {
    let [twice, x, y] = [0, 0, 0];
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const cross = ring[j] * ring[i + 1] - ring[i] * ring[j + 1];
      twice += cross;
      x += (ring[j] + ring[i]) * cross;
      y += (ring[j + 1] + ring[i + 1]) * cross;
    }
    if (Math.abs(twice) / 2 > region.area) {
      region.area = Math.abs(twice) / 2;
      region.x = x / twice / 3;
      region.y = y / twice / 3;
    }
  }
  return region;
}

/**
 * @param {Region} region
 * @param {number} x
 * @param {number} y
 */
function contains(region, x, y) {
  let inside = false;
  for (const ring of region.rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      if (ring[i + 1] > y === ring[j + 1] > y) continue;
      const crossing = ring[i] + ((ring[j] - ring[i]) * (y - ring[i + 1])) / (ring[j + 1] - ring[i + 1]);
      if (x < crossing) inside = !inside;
    }
  }
  return inside;
}
