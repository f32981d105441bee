// One press is one act: the rest of a double-click that sent a request, or armed a button, is dropped.

import { observe } from "./state.js";

let hasActed = false;

/** Notes that the latest click changed the game. */
export function noteAct() {
  hasActed = true;
}

observe(({ armed }) => armed && noteAct());

addEventListener(
  "click",
  (event) => {
    const repeats = event.target instanceof Element && event.target.closest("[data-repeats]");
    if (event.detail < 2 || repeats) hasActed = false;
    if (!hasActed) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
