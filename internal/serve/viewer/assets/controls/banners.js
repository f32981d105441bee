import { getToken, setToken } from "../api.js";
import { h, withText } from "../dom.js";
import { state, update } from "../state.js";
import { isLoading, refresh } from "../sync.js";

/** @import { Child } from "../dom.js" */
/** @import { Diagnostic, Status } from "../shapes.js" */

const mostDiagnostics = 20;

/** Describes the messages that lie over the map. */
export function banners() {
  const { link, status, outcome, faults, past } = state;
  if (link === "locked") return tokenPrompt();
  if (link === "connecting" || !status)
    return banner("link", "plain", link === "lost" ? `${faults.status} Trying again…` : "Loading the world…");
  return [
    link === "lost" && banner("link", "bad", h("strong", {}, "Connection lost. "), `${faults.status} Trying again…`),
    isLoading() && past === null && banner("loading", "plain", "Loading the present…"),
    past !== null &&
      banner(
        "past",
        "warning",
        h("strong", {}, "This is the past. "),
        isLoading() ? "Loading that day… " : "It is read-only. ",
        h("button", { click: () => update({ past: null }) }, "Return to the present"),
      ),
    status.error &&
      banner(
        "halt",
        "bad",
        h("strong", {}, "The world has halted. "),
        "Load a save, or fix the mod.",
        h("pre", {}, status.error),
      ),
    ...reloadBanners(status),
    link === "open" &&
      faults.map &&
      banner("map", "bad", h("strong", {}, "The map cannot be coloured."), h("pre", {}, faults.map)),
    outcome &&
      banner(
        "outcome",
        outcome.failed ? "bad" : "plain",
        closer(() => update({ outcome: null })),
        outcome.text,
      ),
  ];
}

/**
 * @param {string} name
 * @param {"plain" | "warning" | "bad"} tone
 * @param {Child[]} content
 */
function banner(name, tone, ...content) {
  return h(`div.banner.${tone}`, { key: name, id: `banner-${name}` }, ...content);
}

/** @param {() => void} click */
function closer(click) {
  return h("button.close", { "aria-label": "Dismiss", click }, "×");
}

/**
 * Errors stay until the mod is fixed. Warnings and notes can be closed.
 * @param {Status} status
 */
function reloadBanners({ diagnostics, notes, game }) {
  const list = [
    ...diagnostics.slice(0, mostDiagnostics).map(diagnostic),
    diagnostics.length > mostDiagnostics && h("p", {}, `and ${diagnostics.length - mostDiagnostics} more`),
  ];
  if (diagnostics.some(({ severity }) => severity === "error")) {
    return [
      banner(
        "diagnostics",
        "bad",
        h("strong", {}, "The mods do not load. "),
        "The game goes on under the old rules.",
        list,
      ),
    ];
  }
  const dismissed = JSON.stringify([game, diagnostics, notes]);
  if (dismissed === state.dismissed || diagnostics.length + notes.length === 0) return [];
  const tone = diagnostics.length ? "warning" : "plain";
  return [
    banner(
      "notes",
      tone,
      closer(() => update({ dismissed })),
      notes.map((note) => h("div", {}, note)),
      list,
    ),
  ];
}

/** @param {Diagnostic} problem */
function diagnostic({ mod, file, line, column, severity, message, source }) {
  const where = [mod, file].filter(Boolean).join("/") + (line ? `:${line}:${column}` : "");
  // The column is not that of a line whose start was cut.
  const isCut = source?.startsWith("...");
  const caret = [...(source ?? "")].slice(0, Math.max(column - 1, 0)).map((c) => (c === "\t" ? c : " "));
  return h(
    "pre",
    {},
    `${where && `${where}: `}${severity}: ${message}`,
    source && h("code", {}, `${source}${isCut ? "" : `\n${caret.join("")}^`}`),
  );
}

function tokenPrompt() {
  const submit = withText((token) => {
    setToken(token);
    refresh();
  });
  return banner(
    "token",
    "plain",
    h("strong", {}, getToken() ? "The server does not accept that token." : "This server needs a token."),
    h(
      "form.row",
      { submit },
      h("input", { type: "password", "aria-label": "Token", autocomplete: "off", required: true, pattern: "[ -~]+" }),
      h("button", {}, "Connect"),
    ),
  );
}
