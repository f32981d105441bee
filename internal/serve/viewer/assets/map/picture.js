import { drawFrontiers, drawLinks, drawProvinceLines, drawRealm } from "./ink.js";
import { drawLabels } from "./labels.js";
import { Raster } from "./raster.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Border } from "./borders.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Seat } from "./labels.js" */

/** @typedef {{owners: (string | null)[], seats: Seat[], player?: string | null, marked?: string | null}} Politics */

/**
 * The map as one camera sees it, kept as a bitmap. It is made of layers, and an
 * update redraws only those whose inputs are other objects than last time.
 */
export class Picture {
  #fills = newPen();
  #lines = newPen();
  #frontiers = newPen();
  #whole = newPen();
  #raster = new Raster(1, 1);
  /** @type {{camera: Camera, colors: number[], politics: Politics | null, stripes?: (number | null)[]} | null} */
  #drawn = null;

  /**
   * @param {Atlas} atlas
   * @param {Border[]} borders
   */
  constructor(atlas, borders) {
    this.atlas = atlas;
    this.borders = borders;
  }

  get camera() {
    return this.#drawn?.camera;
  }

  /**
   * @param {Camera} camera
   * @param {number[]} colors
   * @param {Politics | null} politics null for a sketch, which has fills alone
   * @param {(number | null)[]} [stripes]
   */
  update(camera, colors, politics, stripes) {
    const { atlas, borders } = this;
    const moved = camera !== this.#drawn?.camera;
    const recolored = moved || colors !== this.#drawn?.colors || stripes !== this.#drawn?.stripes;
    const redivided = moved || politics !== this.#drawn?.politics;
    if (!recolored && !redivided) return;
    this.#drawn = { camera, colors, politics, stripes };

    if (moved) {
      const { width, height } = wipe(this.#fills, camera).canvas;
      const { image } = this.#raster;
      if (image.width !== width || image.height !== height) this.#raster = new Raster(width, height);
      this.#raster.survey(atlas.regions, camera);
      if (politics) drawProvinceLines(wipe(this.#lines, camera), camera, atlas, borders);
    }
    if (recolored) this.#fills.putImageData(this.#raster.paint(colors, stripes), 0, 0);
    if (redivided && politics) {
      drawFrontiers(wipe(this.#frontiers, camera), camera, atlas, borders, politics.owners);
      const { owners, marked, player } = politics;
      if (marked) drawRealm(this.#frontiers, camera, borders, (index) => owners[index] === marked, "#ffffff");
      if (player) drawRealm(this.#frontiers, camera, borders, (index) => owners[index] === player, "#ffc93c");
      drawLabels(this.#frontiers, camera, atlas, politics.seats);
    }
    const pen = wipe(this.#whole, camera);
    pen.fillStyle = backdrop(atlas);
    pen.fillRect(0, 0, camera.width, camera.height);
    if (politics) drawLinks(pen, camera, atlas);
    for (const layer of politics ? [this.#fills, this.#lines, this.#frontiers] : [this.#fills]) {
      pen.drawImage(layer.canvas, 0, 0, camera.width, camera.height);
    }
  }

  /**
   * Draws the bitmap where it belongs under another camera.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  project(pen, camera) {
    if (!this.#drawn) return;
    const { box, width, height, scale } = this.#drawn.camera;
    const zoom = camera.scale / scale;
    pen.drawImage(this.#whole.canvas, camera.screenX(box.left), camera.screenY(box.top), width * zoom, height * zoom);
  }
}

/**
 * Returns the colour of what is no province: paper for a graph, and otherwise sea.
 * @param {Atlas} atlas
 */
export function backdrop(atlas) {
  return atlas.isGraph ? "#eeebe2" : "#b9d3e6";
}

/** @param {HTMLCanvasElement} [canvas] */
export function newPen(canvas = document.createElement("canvas")) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/**
 * Clears a canvas and gives it the camera's size, to be drawn on in CSS pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 */
export function wipe(pen, camera) {
  const density = Math.min(devicePixelRatio, 2);
  const width = Math.ceil(camera.width * density);
  const height = Math.ceil(camera.height * density);
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  pen.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  return pen;
}
