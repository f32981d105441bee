// Draws the way that an entity takes.

/** @import { Region } from "./atlas.js" */
/** @import { Camera } from "./camera.js" */

/** @typedef {{stops: Region[], arrives?: string}} Journey It has at least one stop. */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Journey} journey
 * @param {boolean} isTentative
 */
export function drawRoute(pen, camera, { stops }, isTentative) {
  const points = stops.map(({ x, y }) => [camera.screenX(x), camera.screenY(y)]);
  const [x, y] = points[points.length - 1];
  const [fromX, fromY] = points.at(-2) ?? [x, y - 1];
  pen.save();
  pen.lineCap = pen.lineJoin = "round";
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.lineWidth = 6;
  pen.strokeStyle = "#14131c";
  pen.stroke();
  pen.lineWidth = 3;
  pen.strokeStyle = pen.fillStyle = isTentative ? "#ffc93c" : "#ffffff";
  pen.setLineDash(isTentative ? [6, 7] : []);
  pen.stroke();

  pen.translate(x, y);
  pen.rotate(Math.atan2(y - fromY, x - fromX));
  const head = new Path2D("M5 0L-11 8L-8 0L-11 -8Z");
  pen.setLineDash([]);
  pen.lineWidth = 1.5;
  pen.strokeStyle = "#14131c";
  pen.fill(head);
  pen.stroke(head);
  pen.restore();
}

/**
 * Writes the date of arrival by the last stop, or at the edge of the map if that is out of sight.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Journey} journey
 */
export function drawArrival(pen, camera, { stops, arrives }) {
  if (!arrives) return;
  const end = stops[stops.length - 1];
  const text = `Arrives ${arrives}`;
  pen.font = "600 12px system-ui, sans-serif";
  const width = pen.measureText(text).width + 12;
  const x = Math.max(2, Math.min(camera.screenX(end.x) + 10, camera.width - width - 2));
  const y = Math.max(2, Math.min(camera.screenY(end.y) - 30, camera.height - 22));
  pen.beginPath();
  pen.roundRect(x, y, width, 20, 4);
  pen.fillStyle = "#20242e";
  pen.fill();
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.fillStyle = "#ffffff";
  pen.fillText(text, x + 6, y + 10.5);
}
