/** @import { Motion } from "./camera.js" */

/** @typedef {{x: number, y: number}} Point in CSS pixels from the canvas's corner */

/**
 * @typedef {object} Listener
 * @property {(motion: Motion) => void} move
 * @property {() => void} fit
 * @property {(point: Point, device: string) => void} tap "device" is a pointer's type, or "key"
 * @property {(point: Point | null) => void} hover
 */

/** How far a press may wander, in pixels, and still be a tap. */
const slop = 5;

/** @type {Record<string, Motion | undefined>} */
const keys = {
  ArrowLeft: { dx: 60 },
  ArrowRight: { dx: -60 },
  ArrowUp: { dy: 60 },
  ArrowDown: { dy: -60 },
  "+": { zoom: 1.4 },
  "=": { zoom: 1.4 },
  "-": { zoom: 1 / 1.4 },
};

/**
 * Turns the mouse, the wheel, fingers and keys on a canvas into motions and taps.
 * @param {HTMLCanvasElement} canvas
 * @param {Listener} listener
 */
export function watchGestures(canvas, listener) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  let dragging = false;

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    dragging = pressed.size > 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = pressed.get(event.pointerId);
    const to = pointOf(event);
    if (!from) return listener.hover(to);
    dragging ||= Math.hypot(to.x - from.x, to.y - from.y) > slop;
    if (!dragging) return;
    const before = grip(pressed);
    const after = grip(pressed.set(event.pointerId, to));
    const zoom = before.spread > 0 ? after.spread / before.spread : 1;
    listener.move({ x: before.x, y: before.y, dx: after.x - before.x, dy: after.y - before.y, zoom });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && !dragging) listener.tap(pointOf(event), event.pointerType);
  });
  // Or else a click would follow, on whatever the tap has just opened under the finger.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => listener.hover(null));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
      listener.move({ ...pointOf(event), zoom: Math.exp(-pixels / (event.ctrlKey ? 100 : 450)) });
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const motion = keys[event.key];
    if (motion) listener.move(motion);
    else if (event.key === "0") listener.fit();
    else if (event.key === "Enter") listener.tap({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 }, "key");
    else return;
    event.preventDefault();
  });
}

/**
 * Returns the middle of the first two pointers, and how far apart they are.
 * @param {Map<number, Point>} pressed
 */
function grip(pressed) {
  const [a, b = a] = pressed.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}
