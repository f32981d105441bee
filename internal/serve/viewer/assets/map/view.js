import { boxOf, overlap } from "./atlas.js";
import { bordersOf } from "./borders.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { drawArrival, drawRoute } from "./journey.js";
import { seatsOf } from "./labels.js";
import { backdrop, newPen, Picture, wipe } from "./picture.js";

/** @import { Country } from "../shapes.js" */
/** @import { Atlas, Region } from "./atlas.js" */
/** @import { Motion } from "./camera.js" */
/** @import { Point } from "./gestures.js" */
/** @import { Group } from "./groups.js" */
/** @import { Journey } from "./journey.js" */
/** @import { Markers } from "./markers.js" */
/** @import { Politics } from "./picture.js" */

/** @typedef {Point & {index: number, group?: Group}} Target What is at a point: a province or -1, and any marker. */

/**
 * All that the map shows. The arrays are in the atlas's order.
 * @typedef {object} Scene
 * @property {Atlas} atlas
 * @property {number} naming the atlas's
 * @property {number[]} colors
 * @property {(number | null)[]} stripes a second colour, where there is one
 * @property {(string | null)[]} owners
 * @property {Map<string, Country>} countries
 * @property {string | null} player
 * @property {string | null} marked another country to outline
 * @property {number} selected a province, or -1
 * @property {Markers} markers
 * @property {string | null} entity the selected one
 * @property {Journey | null} journey
 * @property {Journey | null} preview
 */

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
  /** @type {(number | null)[]} */
  #stripes = [];
  /** @type {Politics} */
  #politics = { owners: [], seats: [] };
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Point | null} */
  #pointer = null;
  #onHover;
  #hovered = -1;
  #frame = 0;
  #restTimer = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(target: Target, device: string) => void} onTap
   * @param {(target: Target | null) => void} onHover also called when the map changes under a resting pointer
   */
  constructor(canvas, onTap, onHover) {
    this.#pen = newPen(canvas);
    this.#onHover = onHover;
    watchGestures(canvas, {
      hover: (point) => this.#hover(point),
      fit: () => this.fit(),
      tap: (point, device) => onTap(this.#targetAt(point), device),
      move: (motion) => {
        this.#hover(null);
        this.move(motion);
      },
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  get camera() {
    return this.#camera;
  }

  /**
   * Shows a world. What has not changed costs nothing.
   * @param {Scene} scene
   */
  show(scene) {
    const { atlas, colors, stripes, owners, countries, player, marked, naming } = scene;
    const old = this.#scene;
    this.#scene = scene;
    if (atlas !== old?.atlas) {
      const borders = bordersOf(atlas.regions);
      const whole = Camera.fitting(atlas, 900, 600);
      this.#world = { atlas, whole, sharp: new Picture(atlas, borders), sketch: new Picture(atlas, borders) };
      this.#hovered = -1;
      this.#isFitted ||= atlas.width !== old?.atlas.width || atlas.height !== old.atlas.height;
      this.#resize();
    }
    if (atlas !== old?.atlas || countries !== old.countries || differ(owners, old.owners)) {
      this.#politics = { owners, player, marked, seats: seatsOf(atlas, owners, countries) };
    } else if (player !== old.player || marked !== old.marked || naming !== old.naming) {
      this.#politics = { ...this.#politics, player, marked };
    }
    if (differ(colors, this.#colors)) this.#colors = colors;
    if (differ(stripes, this.#stripes)) this.#stripes = stripes;
    if (!old || differ(Object.values(scene), Object.values(old))) this.#invalidate();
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
   * Puts a province in the centre, large enough to read and small enough to see whole.
   * @param {Region} region
   */
  reveal({ x, y, box, node }) {
    const grain = this.#world?.atlas.grain ?? 1;
    const [dx, dy] = [Math.max(x - box.left, box.right - x), Math.max(y - box.top, box.bottom - y)];
    const most = Math.max(this.#camera.scale, (node ? 18 : 70) / grain);
    this.#look(this.#camera.framing({ left: x - dx, right: x + dx, top: y - dy, bottom: y + dy }, most));
  }

  /**
   * Zooms to fit some provinces.
   * @param {Region[]} regions
   */
  frame(regions) {
    const atlas = this.#world?.atlas;
    if (!atlas || !regions.length) return;
    const whole = Camera.fitting(atlas, this.#camera.width, this.#camera.height).scale;
    const most = (atlas.isGraph ? 24 : 90) / atlas.grain;
    // A map this small can be read whole.
    if (most <= whole) return this.fit();
    this.#look(this.#camera.framing(boxOf(regions.map(({ box }) => [box.left, box.top, box.right, box.bottom])), most));
  }

  /** @param {Region} region */
  sees(region) {
    return overlap(region.box, this.#camera.box);
  }

  /**
   * Zooms in on a group of markers, and reports whether there was room to.
   * @param {Group} group
   */
  approach({ x, y }) {
    if (!this.#world) return false;
    const { width, height, scale } = this.#camera;
    this.#look(new Camera(width, height, scale, x, y).moved(this.#world.atlas, { zoom: 2.5 }));
    return this.#camera.scale > scale;
  }

  /** @param {Camera} camera */
  #look(camera) {
    this.#camera = camera;
    this.#isFitted = false;
    this.#invalidate();
  }

  /**
   * @param {Point} point
   * @returns {Target}
   */
  #targetAt({ x, y }) {
    const { box, scale } = this.#camera;
    const index = this.#world?.atlas.pick(box.left + x / scale, box.top + y / scale, 12 / scale) ?? -1;
    return { x, y, index, group: this.#scene?.markers.at(this.#camera, x, y) };
  }

  /** @param {Point | null} point */
  #hover(point) {
    this.#pointer = point;
    const target = point && this.#targetAt(point);
    const index = target?.index ?? -1;
    if (index !== this.#hovered) this.#invalidate();
    this.#hovered = index;
    this.#onHover(target);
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
    if (!this.#world || !this.#scene) return;
    const { selected, markers, entity, journey, preview } = this.#scene;
    if (this.#pointer) this.#hover(this.#pointer);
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
      sharp.update(camera, this.#colors, this.#politics, this.#stripes);
    }
    sharp.project(pen, camera);
    this.#outline(this.#hovered, "#ffffff", 1.5);
    this.#outline(selected, "#14131c", 5.5);
    this.#outline(selected, "#ffffff", 2.5);
    if (journey) drawRoute(pen, camera, journey, false);
    if (preview) drawRoute(pen, camera, preview, true);
    markers.draw(pen, camera, entity);
    if (journey && !preview) drawArrival(pen, camera, journey);
    if (preview) drawArrival(pen, camera, preview);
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
