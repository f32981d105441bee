import { overlap } from "./atlas.js";

/** @import { Region } from "./atlas.js" */
/** @import { Camera } from "./camera.js" */

const stripePitch = 10;

/**
 * Which province each pixel shows. Once that is known, new colours cost one
 * look-up a pixel, however many provinces and corners there are.
 */
export class Raster {
  /**
   * @param {number} width in device pixels
   * @param {number} height
   */
  constructor(width, height) {
    this.image = new ImageData(width, height);
    /** A province's index plus 1, or 0 for none. */
    this.cells = new Uint32Array(width * height);
    /** Where a row enters or leaves the region being filled. All 0 between regions. */
    this.crossings = new Uint8Array((width + 1) * height);
  }

  /**
   * @param {Region[]} regions
   * @param {Camera} camera
   */
  survey(regions, camera) {
    this.cells.fill(0);
    regions.forEach((region, index) => {
      if (overlap(region.box, camera.box)) this.#fill(region, index + 1, camera);
    });
  }

  /**
   * Returns the picture, which is clear where there is no province.
   * @param {number[]} colors 0xRRGGBB, by index
   * @param {(number | null)[]} [stripes] likewise, for the provinces that have them
   */
  paint(colors, stripes = []) {
    const table = tableOf(colors);
    const pixels = new Uint32Array(this.image.data.buffer);
    const cells = this.cells;
    for (let i = 0; i < cells.length; i++) pixels[i] = table[cells[i]];
    if (stripes.some((color) => color !== null)) {
      const second = tableOf(colors.map((color, index) => stripes[index] ?? color));
      const { width, height } = this.image;
      for (let y = 0, i = 0; y < height; y++) {
        for (let x = 0; x < width; x++, i++) if ((x + y) % stripePitch < stripePitch / 2) pixels[i] = second[cells[i]];
      }
    }
    return this.image;
  }

  /**
   * Marks the pixels whose centres are inside an odd number of the region's rings.
   * @param {Region} region
   * @param {number} mark
   * @param {Camera} camera
   */
  #fill(region, mark, camera) {
    const { cells, crossings } = this;
    const { width, height } = this.image;
    const { left, top } = camera.box;
    const scaleX = (camera.scale * width) / camera.width;
    const scaleY = (camera.scale * height) / camera.height;
    let first = width;
    let last = 0;
    for (const ring of region.rings) {
      for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
        // Always downward, so that both sides of a border round alike and leave no gap.
        const upper = ring[i + 1] < ring[j + 1] ? i : j;
        const lower = i + j - upper;
        const x = (ring[upper] - left) * scaleX;
        const y = (ring[upper + 1] - top) * scaleY;
        const endY = (ring[lower + 1] - top) * scaleY;
        const slope = ((ring[lower] - left) * scaleX - x) / (endY - y);
        for (let row = pixel(y, height), end = pixel(endY, height); row < end; row++) {
          const column = pixel(x + (row + 0.5 - y) * slope, width);
          crossings[row * (width + 1) + column] ^= 1;
          first = Math.min(first, column);
          last = Math.max(last, column);
        }
      }
    }
    const end = pixel((region.box.bottom - top) * scaleY, height);
    for (let row = pixel((region.box.top - top) * scaleY, height); row < end; row++) {
      for (let column = first, inside = 0; column <= last; column++) {
        inside ^= crossings[row * (width + 1) + column];
        crossings[row * (width + 1) + column] = 0;
        if (inside) cells[row * width + column] = mark;
      }
    }
  }
}

/**
 * Returns the first pixel whose centre is at or after a position, from 0 to limit.
 * @param {number} position
 * @param {number} limit
 */
function pixel(position, limit) {
  return Math.min(Math.max(Math.ceil(position - 0.5), 0), limit) | 0;
}

/**
 * Returns the pixel for each value of a cell.
 * @param {number[]} colors 0xRRGGBB, by index
 */
function tableOf(colors) {
  const bytes = new Uint8Array(4 * (colors.length + 1));
  colors.forEach((color, index) => {
    const at = 4 * (index + 1);
    [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]] = [color >> 16, color >> 8, color, 255];
  });
  return new Uint32Array(bytes.buffer);
}
