import { overlap } from "./atlas.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Border } from "./borders.js" */
/** @import { Camera } from "./camera.js" */

/**
 * Draws the faint lines between provinces, unless they are too small to see.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Atlas} atlas
 * @param {Border[]} borders
 */
export function drawProvinceLines(pen, camera, atlas, borders) {
  const size = atlas.grain * camera.scale;
  if (size < 5) return;
  pen.lineWidth = 1 / devicePixelRatio;
  pen.strokeStyle = `rgb(30 30 45 / ${Math.min(0.3, size / 70) * Math.sqrt(devicePixelRatio)})`;
  stroke(pen, camera, borders, ({ inside, outside }) => {
    return outside >= 0 && !atlas.regions[inside].sea && !atlas.regions[outside].sea;
  });
}

/**
 * Draws coasts, and the lines between countries.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Atlas} atlas
 * @param {Border[]} borders
 * @param {(string | null)[]} owners by index
 */
export function drawFrontiers(pen, camera, atlas, borders, owners) {
  /** @param {number} index */
  const isLand = (index) => index >= 0 && !atlas.regions[index].sea;
  const size = atlas.grain * camera.scale;
  pen.lineJoin = "round";
  pen.lineWidth = size < 14 ? 1 / devicePixelRatio : Math.min(2, 1 + size / 60);
  pen.strokeStyle = "#3f5c75";
  stroke(
    pen,
    camera,
    borders,
    ({ inside, outside }) => atlas.regions[inside].node || isLand(inside) !== isLand(outside),
  );
  pen.strokeStyle = "#23222e";
  stroke(pen, camera, borders, ({ inside, outside }) => {
    return isLand(inside) && isLand(outside) && owners[inside] !== owners[outside];
  });
}

/**
 * Draws a bright line round a country's land.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Border[]} borders
 * @param {(index: number) => boolean} owns
 * @param {string} color
 */
export function drawRealm(pen, camera, borders, owns, color) {
  pen.save();
  pen.lineCap = "round";
  pen.lineWidth = 5;
  pen.strokeStyle = "#23222e";
  stroke(pen, camera, borders, ({ inside, outside }) => owns(inside) !== owns(outside));
  pen.lineWidth = 3;
  pen.strokeStyle = color;
  pen.stroke();
  pen.restore();
}

/**
 * Draws a line from each node to each of its neighbours.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Atlas} atlas
 */
export function drawLinks(pen, camera, atlas) {
  pen.lineWidth = atlas.grain * camera.scale < 14 ? 1 / devicePixelRatio : 2;
  pen.strokeStyle = "#8d93a0";
  atlas.regions.forEach((from, index) => {
    for (const neighbor of from.neighbors ?? []) {
      const to = atlas.regions[neighbor];
      if (to.node && neighbor < index) continue;
      pen.beginPath();
      camera.trace(pen, [from.x, from.y, to.x, to.y]);
      pen.stroke();
    }
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Border[]} borders
 * @param {(border: Border) => boolean} isWanted
 */
function stroke(pen, camera, borders, isWanted) {
  pen.beginPath();
  for (const border of borders) {
    if (overlap(border.box, camera.box) && isWanted(border)) camera.trace(pen, border.points);
  }
  pen.stroke();
}
