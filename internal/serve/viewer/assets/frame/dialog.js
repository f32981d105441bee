// The window that lies over the whole page.

import { byID, h, patch } from "../dom.js";
import { countryName, state, update } from "../state.js";
import { ledger } from "./ledger.js";
import { newGame } from "./newgame.js";

const element = /** @type {HTMLDialogElement} */ (byID("dialog"));

element.addEventListener("close", () => element.open || update({ dialog: null }));
element.addEventListener("click", ({ target, detail }) => target === element && detail < 2 && element.close());

/** Opens, redraws or closes it, as the state says. */
export function renderDialog() {
  const { dialog, player } = state;
  if (!dialog) return element.close();
  patch(
    element,
    h(
      "div.titlebar",
      {},
      h("h2", { id: "dialog-title" }, dialog === "new" ? "New game" : `Ledger of ${countryName(player ?? "")}`),
      h("button.close", { "aria-label": "Close", click: () => element.close() }, "×"),
    ),
    h("div.content", { key: dialog }, dialog === "new" ? newGame() : ledger()),
  );
  if (element.open) return;
  element.showModal();
  element.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
