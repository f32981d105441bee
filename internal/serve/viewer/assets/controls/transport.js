import { api } from "../api.js";
import { h, withValue } from "../dom.js";
import { addDays, plural } from "../format.js";
import { state, update } from "../state.js";
import { attempt } from "../sync.js";

/** @import { Status } from "../shapes.js" */

/** In days a second. 0 is as fast as the server can go. */
const speeds = [1, 5, 10, 30, 100, 365, 1000, 0];

/** Describes the controls of time: play, pause, steps, speed and the timeline. */
export function transport() {
  const { status, past } = state;
  if (!status) return [];
  const { paused, speed, tick } = status;
  const date = addDays(status.date, (past ?? tick) - tick);
  const disabled = !status.admin || Boolean(status.error);
  const title = status.admin ? undefined : "Only the admin controls time";

  /**
   * @param {string} unit
   * @param {number} days
   */
  function step(unit, days) {
    const click = () => attempt(api.advance(days, state.pausesOnChoice ? "choice" : undefined));
    return h(
      "button",
      { "aria-label": `Advance a ${unit}`, "data-repeats": true, disabled: disabled || past !== null, title, click },
      `+${unit}`,
    );
  }

  return [
    h(
      "button.play",
      {
        "aria-label": paused ? "Play" : "Pause",
        disabled,
        title,
        click: () => attempt(api.speed({ paused: !paused, pause_on_choice: state.pausesOnChoice })),
      },
      h(
        "svg",
        { viewBox: "0 0 16 16", "aria-hidden": "true" },
        h("path", { d: paused ? "M4 2l10 6-10 6z" : "M3 2h4v12H3zM9 2h4v12H9z" }),
      ),
    ),
    h(
      "div.clock",
      {},
      h("time", { id: "date" }, date),
      h("small", {}, past === null ? `tick ${tick}` : `tick ${past} of ${tick}`),
    ),
    h(
      "select",
      {
        "aria-label": "Speed",
        disabled,
        title,
        value: speed,
        change: withValue((value) => attempt(api.speed({ speed: Number(value) }))),
      },
      [...new Set([...speeds, speed])].map((n) =>
        h("option", { key: n, value: n }, n ? `${plural(n, "day")}/s` : "Flat out"),
      ),
    ),
    h("div.steps", {}, step("day", 1), step("month", 30), step("year", 365)),
    timeline(status, date),
  ];
}

/**
 * @param {Status} status
 * @param {string} date in view
 */
function timeline({ first_tick: first, last_tick: last, tick, date: today }, date) {
  return h(
    "div.timeline",
    {},
    h("small", {}, addDays(today, first - tick)),
    h("input", {
      type: "range",
      "aria-label": "Timeline",
      "aria-valuetext": date,
      min: first,
      max: last,
      disabled: first === last,
      value: state.past ?? last,
      input: withValue((value) => update({ past: Number(value) < last ? Number(value) : null })),
    }),
    h("small", {}, today),
  );
}
