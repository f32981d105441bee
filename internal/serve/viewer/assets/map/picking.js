// Answers state.picking from the map.

import { byID, h } from "../dom.js";
import { countryName, observe, provinceName, state, update } from "../state.js";
import { kindOf } from "./routes.js";

/** @import { Picking } from "../state.js" */
/** @import { Entity } from "./routes.js" */

/** How long the pointer must rest on a candidate before it is previewed, in milliseconds. */
const rest = 70;

/** @type {string | null} The candidate that is being previewed. */
let considered = null;
/** Whether a finger has tapped it, so that another tap chooses it. */
let isTapped = false;
let timer = 0;
/** @type {Element | null} What had the focus before the map took it. */
let asker = null;

observe((change) => {
  if (!("picking" in change)) return;
  clearTimeout(timer);
  [considered, isTapped] = [null, false];
  const map = byID("map");
  if (change.picking) {
    if (document.activeElement !== map) asker = document.activeElement;
    map.focus();
  } else {
    // Someone who is typing keeps the focus, or their Enter would go on to press the button.
    const isTyping = document.activeElement instanceof HTMLInputElement;
    if (asker instanceof HTMLElement && !isTyping) asker.focus({ preventScroll: true });
    asker = null;
  }
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && state.picking) stop();
});

function stop() {
  update({ picking: null, preview: null });
}

/** @param {Picking | null} picking */
export function wantsEntity(picking) {
  return picking !== null && picking.scope !== "province" && picking.scope !== "country";
}

/**
 * Returns the province or the country that a click on a province would choose, if any.
 * @param {number} index
 */
export function candidateAt(index) {
  const { picking, edition, survey } = state;
  if (!picking || wantsEntity(picking)) return null;
  const id = picking.scope === "country" ? survey?.owners[index] : edition?.atlas.regions[index]?.id;
  return id && (picking.candidates?.has(id) ?? true) ? id : null;
}

/**
 * @param {Picking} picking
 * @param {Entity} entity
 */
export function isCandidate({ scope, candidates }, { id }) {
  return candidates ? candidates.has(id) : kindOf(id) === scope;
}

/**
 * Darkens every province that cannot be chosen.
 * @param {number[]} colors
 */
export function shade(colors) {
  return colors.map((color, index) => (candidateAt(index) ? color : ((color >> 2) & 0x3f3f3f) + 0x484c54));
}

/** @param {string | null} id the candidate under the pointer */
export function hover(id) {
  if (!isTapped || id) consider(id);
}

/** @param {string | null} id */
function consider(id) {
  const preview = state.picking?.preview;
  if (!preview || id === considered) return;
  [considered, isTapped] = [id, false];
  clearTimeout(timer);
  timer = setTimeout(() => (id ? preview(id) : update({ preview: null })), rest);
}

/**
 * Chooses a candidate. A finger cannot hover, so its first tap gives the preview.
 * @param {string} id
 * @param {string} [device]
 */
export function choose(id, device) {
  const { picking } = state;
  if (device === "touch" && picking?.preview && !(isTapped && id === considered)) {
    consider(id);
    isTapped = true;
    return update({});
  }
  stop();
  picking?.choose(id);
}

/** Describes the question that the map is asking. */
export function prompt() {
  const { picking } = state;
  if (!picking) return null;
  const tapped = isTapped && considered;
  const name = tapped && !wantsEntity(picking) && (picking.scope === "country" ? countryName : provinceName)(tapped);
  const hint = picking.candidates?.size === 0 ? "There is nothing to choose." : name;
  return h(
    "div",
    { id: "prompt", key: "prompt", role: "status" },
    h("span", {}, picking.prompt, hint && h("small", {}, hint)),
    tapped && h("button.confirm", { click: () => choose(tapped) }, "Choose"),
    h("button.cancel", { click: stop }, "Cancel"),
  );
}
