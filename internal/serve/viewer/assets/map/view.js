import { bordersOf } from "./borders.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { seatsOf } from "./labels.js";
import { backdrop, newPen, Picture, wipe } from "./picture.js";

/** @import { Country } from "../shapes.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Motion } from "./camera.js" */
/** @import { Point } from "./gestures.js" */
/** @import { Politics } from "./picture.js" */

/** How long the camera must rest, in milliseconds, before the map is drawn afresh. */
const rest = 120;

/**
 * The map on the page. While the camera moves, a frame only stretches the last
 * picture over a sketch of the whole world, so it costs the same for any map.
 */
export class MapView {
  #pen;
  /** @type {{atlas: Atlas, sharp: Picture, sketch: Picture, whole: Camera} | null} */
  #world = null;
  #camera = new Camera(1, 1, 1, 0, 0);
  #isFitted = true;
  /** @type {number[]} */
  #colors = [];
  /** @type {Politics} */
  #politics = { owners: [], seats: [] };
  #selected = -1;
  #hovered = -1;
  #frame = 0;
  #restTimer = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(id: string | null) => void} onPick
   * @param {(hover: (Point & {index: number}) | null) => void} onHover
   */
  constructor(canvas, onPick, onHover) {
    this.#pen = newPen(canvas);
    /** @param {Point | null} point */
    const hover = (point) => {
      const index = point ? this.#pick(point) : -1;
      if (index < 0 && this.#hovered < 0) return;
      if (index !== this.#hovered) this.#invalidate();
      this.#hovered = index;
      onHover(point && index >= 0 ? { ...point, index } : null);
    };
    watchGestures(canvas, {
      hover,
      fit: () => this.fit(),
      tap: (point) => onPick(this.#world?.atlas.regions[this.#pick(point)]?.id ?? null),
      move: (motion) => {
        hover(null);
        this.move(motion);
      },
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /**
   * Shows a world. The arrays are in the atlas's order. What has not changed costs nothing.
   * @param {Atlas} atlas
   * @param {number[]} colors
   * @param {(string | null)[]} owners
   * @param {Map<string, Country>} countries
   * @param {string | null} selected
   */
  show(atlas, colors, owners, countries, selected) {
    const old = this.#world?.atlas;
    if (atlas !== old) {
      const borders = bordersOf(atlas.regions);
      const whole = Camera.fitting(atlas, 900, 600);
      this.#world = { atlas, whole, sharp: new Picture(atlas, borders), sketch: new Picture(atlas, borders) };
      this.#hovered = -1;
      this.#isFitted ||= atlas.width !== old?.width || atlas.height !== old.height;
      this.#resize();
    }
    if (atlas !== old || differ(owners, this.#politics.owners)) {
      this.#politics = { owners, seats: seatsOf(atlas, owners, countries) };
      this.#invalidate();
    }
    if (differ(colors, this.#colors)) {
      this.#colors = colors;
      this.#invalidate();
    }
    const index = atlas.indexes.get(selected ?? "") ?? -1;
    if (index !== this.#selected) this.#invalidate();
    this.#selected = index;
  }

  /** @param {Motion} motion */
  move(motion) {
    if (!this.#world) return;
    this.#camera = this.#camera.moved(this.#world.atlas, motion);
    this.#isFitted = false;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      this.#restTimer = 0;
      this.#invalidate();
    }, rest);
    this.#invalidate();
  }

  /** Shows the whole map, and goes on doing so when the window changes size. */
  fit() {
    this.#isFitted = true;
    this.#resize();
  }

  /**
   * Puts a province in the centre, large enough to see.
   * @param {string} id
   */
  reveal(id) {
    const atlas = this.#world?.atlas;
    const region = atlas?.regions[atlas.indexes.get(id) ?? -1];
    if (!atlas || !region) return;
    const { width, height, scale } = this.#camera;
    this.#camera = new Camera(width, height, Math.max(scale, 18 / atlas.grain), region.x, region.y);
    this.#isFitted = false;
    this.#invalidate();
  }

  /** @param {Point} point */
  #pick({ x, y }) {
    const { box, scale } = this.#camera;
    return this.#world?.atlas.pick(box.left + x / scale, box.top + y / scale, 12 / scale) ?? -1;
  }

  #resize() {
    const width = Math.max(this.#pen.canvas.clientWidth, 1);
    const height = Math.max(this.#pen.canvas.clientHeight, 1);
    const { scale, x, y } = this.#camera;
    const fitting = this.#isFitted && this.#world && Camera.fitting(this.#world.atlas, width, height);
    this.#camera = fitting || new Camera(width, height, scale, x, y);
    this.#invalidate();
  }

  #invalidate() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#world) return;
    const { atlas, sharp, sketch, whole } = this.#world;
    const camera = this.#camera;
    const pen = wipe(this.#pen, camera);
    if (this.#restTimer) {
      sketch.update(whole, this.#colors, null);
      pen.fillStyle = backdrop(atlas);
      pen.fillRect(0, 0, camera.width, camera.height);
      // Smoothing is slow without a GPU, and these frames are soon replaced.
      pen.imageSmoothingEnabled = false;
      sketch.project(pen, camera);
    } else {
      sharp.update(camera, this.#colors, this.#politics);
    }
    sharp.project(pen, camera);
    this.#outline(this.#hovered, "#ffffff", 1.5);
    this.#outline(this.#selected, "#14131c", 5.5);
    this.#outline(this.#selected, "#ffffff", 2.5);
  }

  /**
   * @param {number} index
   * @param {string} color
   * @param {number} width
   */
  #outline(index, color, width) {
    const pen = this.#pen;
    pen.beginPath();
    for (const ring of this.#world?.atlas.regions[index]?.rings ?? []) {
      this.#camera.trace(pen, ring);
      pen.closePath();
    }
    pen.lineJoin = "round";
    pen.lineWidth = width;
    pen.strokeStyle = color;
    pen.stroke();
  }
}

/**
 * @template T
 * @param {T[]} a
 * @param {T[]} b
 */
function differ(a, b) {
  return a !== b && (a.length !== b.length || a.some((value, index) => value !== b[index]));
}
