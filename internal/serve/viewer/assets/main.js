import { setToken } from "./api.js";
import { banners } from "./controls/banners.js";
import { legend } from "./controls/legend.js";
import { toolbar } from "./controls/toolbar.js";
import { transport } from "./controls/transport.js";
import { byID, patch } from "./dom.js";
import { renderDialog } from "./frame/dialog.js";
import { tidings } from "./frame/feed.js";
import { realm } from "./frame/realm.js";
import { question } from "./panels/choices.js";
import { panel, tabs } from "./panels/tabs.js";
import "./stage.js";
import { observe, state } from "./state.js";
import { isLoading, refresh } from "./sync.js";

let frame = 0;
let shown = { edition: state.edition, mode: state.mode };
/** While a button is held down, nothing may move out from under it. */
let isHeld = false;

function invalidate() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    render();
  });
}

function render() {
  document.body.classList.toggle("past", state.past !== null);
  document.body.toggleAttribute("data-loading", isLoading());
  document.body.dataset.link = state.link;
  // With hundreds of buildings the toolbar is large, and time never changes it.
  if (shown.edition !== state.edition || shown.mode !== state.mode) patch(byID("toolbar"), toolbar());
  shown = { edition: state.edition, mode: state.mode };
  patch(byID("transport"), transport());
  patch(byID("legend"), legend());
  if (isHeld) return;
  patch(byID("banners"), banners());
  patch(byID("realm"), realm());
  patch(byID("question"), question());
  patch(byID("tidings"), tidings());
  renderDialog();
  patch(byID("tabs"), tabs());
  patch(byID("panel"), panel());
}

/** Takes a token from the address, and out of it, so that it is not bookmarked or shown. */
function start() {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (token) {
    setToken(new URLSearchParams(`token=${token.replaceAll("+", "%2B")}`).get("token") ?? token);
    history.replaceState(null, "", location.pathname);
  }
  refresh();
}

addEventListener("pointerdown", ({ button, target }) => {
  isHeld = button === 0 && target instanceof Element && target.closest("button, label") !== null;
});
for (const name of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(name, () => {
    isHeld = false;
    invalidate();
  });
}
addEventListener("hashchange", start);
observe(invalidate);
invalidate();
start();
