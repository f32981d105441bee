// Keeps what the user chose through a reload of the page, for each tab by itself.

import { observe, state, update } from "./state.js";

const key = "cadastre-view";
const fields = /** @type {const} */ (["province", "country", "entity", "tab", "mode", "player", "pausesOnChoice"]);

const stored = sessionStorage.getItem(key);

/** Whether the page was reloaded, and not opened. */
export const isRemembered = stored !== null;

if (stored) update(JSON.parse(stored));

observe((change) => {
  if (!fields.some((name) => name in change)) return;
  sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(fields.map((name) => [name, state[name]]))));
});
