/** @import { Atlas, Box } from "./atlas.js" */

/** What part of the map a rectangle of the screen shows. It never changes. */
export class Camera {
  /**
   * @param {number} width in CSS pixels
   * @param {number} height
   * @param {number} scale pixels to a unit of the map
   * @param {number} x the point of the map at the centre
   * @param {number} y
   */
  constructor(width, height, scale, x, y) {
    this.width = width;
    this.height = height;
    this.scale = scale;
    this.x = x;
    this.y = y;
    /** @type {Box} */
    this.box = {
      left: x - width / 2 / scale,
      right: x + width / 2 / scale,
      top: y - height / 2 / scale,
      bottom: y + height / 2 / scale,
    };
  }

  /**
   * Shows the whole of a map.
   * @param {Atlas} atlas
   * @param {number} width
   * @param {number} height
   */
  static fitting(atlas, width, height) {
    const scale = 0.97 * Math.min(width / atlas.width, height / atlas.height);
    return new Camera(width, height, scale, atlas.width / 2, atlas.height / 2);
  }

  /**
   * Puts a box in the centre, with a margin.
   * @param {Box} box
   * @param {number} most the greatest scale
   */
  framing({ left, top, right, bottom }, most) {
    const scale = Math.min(most, (0.75 * this.width) / (right - left), (0.75 * this.height) / (bottom - top));
    return new Camera(this.width, this.height, scale, (left + right) / 2, (top + bottom) / 2);
  }

  /** @param {number} x on the map */
  screenX(x) {
    return (x - this.box.left) * this.scale;
  }

  /** @param {number} y on the map */
  screenY(y) {
    return (y - this.box.top) * this.scale;
  }

  /**
   * Zooms about a point of the screen and then drags the map, but never so far
   * that it is lost from sight.
   * @param {Atlas} atlas
   * @param {Motion} motion
   */
  moved(atlas, { dx = 0, dy = 0, zoom = 1, x = this.width / 2, y = this.height / 2 }) {
    const whole = Camera.fitting(atlas, this.width, this.height).scale;
    const scale = clamp(this.scale * zoom, whole / 2, Math.max(whole * 4, 600 / atlas.grain));
    const shift = 1 / this.scale - 1 / scale;
    return new Camera(
      this.width,
      this.height,
      scale,
      clamp(this.x + (x - this.width / 2) * shift - dx / scale, 0, atlas.width),
      clamp(this.y + (y - this.height / 2) * shift - dy / scale, 0, atlas.height),
    );
  }

  /**
   * Adds a line to the path, leaving out points that are too close to tell apart.
   * @param {CanvasPath} path
   * @param {number[]} points
   */
  trace(path, points) {
    let x = this.screenX(points[0]);
    let y = this.screenY(points[1]);
    path.moveTo(x, y);
    for (let i = 2; i < points.length; i += 2) {
      const nextX = this.screenX(points[i]);
      const nextY = this.screenY(points[i + 1]);
      if (i + 2 < points.length && Math.abs(nextX - x) + Math.abs(nextY - y) < 1.5) continue;
      path.lineTo((x = nextX), (y = nextY));
    }
  }
}

/** @typedef {{dx?: number, dy?: number, zoom?: number, x?: number, y?: number}} Motion */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
