import { brief } from "../format.js";
import { colorOf, inkOn } from "./emblems.js";
import { groupsOf, stacksOf } from "./groups.js";
import { newPen } from "./picture.js";
import { kindOf } from "./routes.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Emblem } from "./emblems.js" */
/** @import { Group } from "./groups.js" */
/** @import { Entity } from "./routes.js" */

/** Half the side of a sprite, in CSS pixels. */
const half = 14;
const mostSprites = 4000;
/** How many times the groups change while the scale doubles. */
const levels = 2;

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** The entities on the map. A frame copies a few small bitmaps for each group in view, however large the groups are. */
export class Markers {
  #stacks;
  #emblems;
  /** @type {Map<number, Group[]>} by level of zoom */
  #groups = new Map();
  /** @type {Map<Entity, HTMLCanvasElement>} */
  #badges = new Map();

  /**
   * @param {Atlas} atlas
   * @param {Entity[]} entities
   * @param {Map<string, Emblem>} emblems
   * @param {string | null} player
   */
  constructor(atlas, entities, emblems, player) {
    this.#stacks = stacksOf(atlas, entities, player);
    this.#emblems = emblems;
  }

  /**
   * Returns the groups in view, and where each is on the screen.
   * @param {Camera} camera
   */
  placed(camera) {
    const level = Math.floor(Math.log2(camera.scale) * levels);
    const groups = this.#groups.get(level) ?? groupsOf(this.#stacks, 2 ** (level / levels));
    this.#groups.set(level, groups);
    const placed = [];
    for (const group of groups) {
      const x = Math.round(camera.screenX(group.x) + group.dx);
      const y = Math.round(camera.screenY(group.y) + group.dy);
      if (x > -2 * half && y > -half && x < camera.width + half && y < camera.height + half)
        placed.push({ group, x, y });
    }
    return placed;
  }

  /**
   * Returns the group under a point of the screen.
   * @param {Camera} camera
   * @param {number} x
   * @param {number} y
   */
  at(camera, x, y) {
    return this.placed(camera).find((spot) => Math.abs(spot.x - x) <= half && Math.abs(spot.y - y) <= half - 2)?.group;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {string | null} selected an entity
   */
  draw(pen, camera, selected) {
    for (const { group, x, y } of this.placed(camera).reverse()) {
      const { entities, other } = group;
      const chosen = selected ? entities.find(({ id }) => id === selected) : undefined;
      if (other) stamp(pen, this.#badge(chosen === other ? entities[0] : other), x - 5, y - 3);
      if (chosen) stamp(pen, sprite("halo", drawHalo), x, y, 1.3);
      stamp(pen, this.#badge(chosen ?? entities[0]), x, y);
      if (entities.length > 1) stamp(pen, tally(entities.length), x + 11, y + 8);
    }
  }

  /** @param {Entity} entity */
  #badge(entity) {
    const badge = this.#badges.get(entity) ?? this.#drawBadge(entity);
    this.#badges.set(entity, badge);
    return badge;
  }

  /** @param {Entity} entity */
  #drawBadge({ id, owner }) {
    const { path = "", letter = "" } = this.#emblems.get(kindOf(id)) ?? {};
    const color = colorOf(owner);
    return sprite(color + letter + path, (pen) => {
      const shape = new Path2D(path);
      pen.lineJoin = "round";
      pen.lineWidth = 4.5;
      pen.strokeStyle = "#ffffff";
      pen.stroke(shape);
      pen.fillStyle = color;
      pen.fill(shape);
      pen.lineWidth = 1.5;
      pen.strokeStyle = "#14131c";
      pen.stroke(shape);
      pen.fillStyle = inkOn(color);
      pen.fillText(letter, 0, 1);
    });
  }
}

/** @param {CanvasRenderingContext2D} pen */
function drawHalo(pen) {
  pen.arc(0, 0, half - 1, 0, 2 * Math.PI);
  pen.fillStyle = "#ffc93c";
  pen.fill();
  pen.stroke();
}

/** @param {number} count */
function tally(count) {
  return sprite(String(count), (pen) => {
    const text = count < 1000 ? String(count) : brief(Number(count.toPrecision(2)));
    const width = Math.min(2 * half, pen.measureText(text).width + 6);
    pen.roundRect(-width / 2, -6, width, 12, 6);
    pen.fillStyle = "#20242e";
    pen.fill();
    pen.fillStyle = "#ffffff";
    pen.fillText(text, 0, 0.5, 2 * half - 3);
  });
}

/**
 * Returns a bitmap, which is drawn the first time that it is asked for.
 * @param {string} key
 * @param {(pen: CanvasRenderingContext2D) => void} draw about the origin
 */
function sprite(key, draw) {
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size >= mostSprites) sprites.clear();
  const pen = newPen();
  const side = Math.ceil(2 * half * Math.min(devicePixelRatio, 2));
  Object.assign(pen.canvas, { width: side, height: side });
  pen.setTransform(side / half / 2, 0, 0, side / half / 2, side / 2, side / 2);
  pen.font = "700 10px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  draw(pen);
  sprites.set(key, pen.canvas);
  return pen.canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} bitmap
 * @param {number} x of its centre
 * @param {number} y
 */
function stamp(pen, bitmap, x, y, zoom = 1) {
  pen.drawImage(bitmap, x - half * zoom, y - half * zoom, 2 * half * zoom, 2 * half * zoom);
}
