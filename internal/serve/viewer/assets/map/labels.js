import { overlap } from "./atlas.js";

/** @import { Country } from "../shapes.js" */
/** @import { Atlas, Box, Region } from "./atlas.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{name: string, x: number, y: number, area: number}} Seat Where a country's name goes. */

const mostLabels = 400;
const longestName = 32;

/**
 * Finds the province nearest to the middle of each country, the largest country first.
 * @param {Atlas} atlas
 * @param {(string | null)[]} owners by index
 * @param {Map<string, Country>} countries
 * @returns {Seat[]}
 */
export function seatsOf(atlas, owners, countries) {
  const realms = Map.groupBy(atlas.regions, (region, index) => (region.node ? null : owners[index]));
  const seats = [];
  for (const [id, regions] of realms) {
    if (!id) continue;
    const area = regions.reduce((sum, region) => sum + region.area, 0);
    // The second pass all but ignores land far overseas.
    const rough = middleOf(regions, (region) => region.area);
    const middle = middleOf(regions, (region) => region.area / (1 + squaredDistance(region, rough) / area));
    /** @param {Region} region */
    const distance = (region) => squaredDistance(region, middle);
    const seat = regions.reduce((best, region) => (distance(region) < distance(best) ? region : best));
    seats.push({ name: countries.get(id)?.name || id, x: seat.x, y: seat.y, area });
  }
  return seats.sort((a, b) => b.area - a.area);
}

/**
 * @param {Region[]} regions
 * @param {(region: Region) => number} weight
 */
function middleOf(regions, weight) {
  /** @param {(region: Region) => number} part */
  const total = (part) => regions.reduce((sum, region) => sum + part(region) * weight(region), 0);
  return { x: total(({ x }) => x) / total(() => 1), y: total(({ y }) => y) / total(() => 1) };
}

/**
 * @param {{x: number, y: number}} a
 * @param {{x: number, y: number}} b
 */
function squaredDistance(a, b) {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2;
}

/**
 * Names the countries and provinces that have room for it. No two names overlap.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Atlas} atlas
 * @param {Seat[]} seats
 */
export function drawLabels(pen, camera, atlas, seats) {
  /** @type {Box[]} */
  const taken = [];
  const screen = { left: 0, top: 0, right: camera.width, bottom: camera.height };

  /**
   * @param {string} name
   * @param {number} x
   * @param {number} y
   * @param {number} size of the font, which is set
   * @param {number} room the most width
   */
  function write(name, x, y, size, room) {
    const text = name.length > longestName ? `${name.slice(0, longestName)}…` : name;
    const half = pen.measureText(text).width / 2;
    const box = { left: x - half - 2, right: x + half + 2, top: y - size * 0.6, bottom: y + size * 0.6 };
    if (half * 2 > room || !overlap(box, screen) || taken.some((other) => overlap(box, other))) return;
    taken.push(box);
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 2.5;
  pen.strokeStyle = "rgb(255 255 255 / 0.6)";
  pen.fillStyle = "#1b1a24";
  for (const seat of seats) {
    const width = Math.sqrt(seat.area) * camera.scale;
    const size = Math.min(20, Math.round(7 + width / 16));
    if (size < 10 || taken.length >= mostLabels) break;
    pen.font = `600 ${size}px Georgia, serif`;
    write(seat.name, camera.screenX(seat.x), camera.screenY(seat.y), size, width * 1.4);
  }
  const size = atlas.isGraph && atlas.grain * camera.scale > 40 ? 14 : 11;
  pen.font = `${size}px system-ui, sans-serif`;
  for (const region of atlas.regions) {
    const width = Math.sqrt(region.area) * camera.scale;
    if (
      width < (region.node ? 12 : region.sea ? 130 : 60) ||
      taken.length >= mostLabels ||
      !overlap(region.box, camera.box)
    )
      continue;
    const y = region.node ? camera.screenY(region.box.bottom) + size : camera.screenY(region.y);
    write(region.name, camera.screenX(region.x), y, size, region.node ? Infinity : width);
  }
}
