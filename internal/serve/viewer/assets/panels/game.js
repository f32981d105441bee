import { api } from "../api.js";
import { h } from "../dom.js";
import { bytes, number, plural } from "../format.js";
import { openNewGame } from "../frame/newgame.js";
import { saves } from "../frame/saves.js";
import { giveBack } from "../play.js";
import { countryName, state, update } from "../state.js";
import { attempt } from "../sync.js";
import { group, hint, warily } from "./parts.js";

/** @import { Status } from "../shapes.js" */

/** Describes who is played, the saves, and the use of memory. */
export function gamePanel() {
  const { status, player } = state;
  if (!status) return null;
  const isHandedOver = state.edition?.countries.get(player ?? "")?.ai;
  return [
    h("h2", {}, player ? `You play ${countryName(player)}` : "You are watching"),
    h("p.traits", {}, `Seed ${status.seed}`),
    h(
      "div.row",
      {},
      status.admin && h("button.primary", { id: "new-game", click: openNewGame }, "New game"),
      player &&
        !isHandedOver &&
        warily("give back", "Hand over to the AI", { id: "give-back", disabled: state.past !== null }, () =>
          giveBack(player),
        ),
    ),
    status.admin ? pauseSwitch() : hint("Only the admin controls time, saves and loads."),
    status.admin && saves(),
    h("details.machinery", {}, h("summary", {}, "Memory"), memory(status)),
  ];
}

function pauseSwitch() {
  function click() {
    update({ pausesOnChoice: !state.pausesOnChoice });
    return attempt(api.speed({ pause_on_choice: state.pausesOnChoice }));
  }
  return h(
    "button.toggle",
    { id: "pause-on-choice", role: "checkbox", "aria-checked": String(state.pausesOnChoice), click },
    "Pause when a player is asked something",
  );
}

/** @param {Status} status */
function memory({ pools, timeline_bytes: used, timeline_budget: budget }) {
  return [
    group(
      "Pools",
      Object.entries(pools).map(([name, pool]) => {
        const growth = pool.grown ? `, grown ${plural(pool.grown, "time")}` : "";
        return gauge(
          name.replaceAll("_", " "),
          pool.used,
          pool.capacity,
          `${number(pool.used)} of ${number(pool.capacity)}${growth}`,
        );
      }),
    ),
    group("Timeline", [gauge("snapshots", used, budget, `${bytes(used)} of ${bytes(budget)}`)]),
  ];
}

/**
 * @param {string} name
 * @param {number} used
 * @param {number} capacity
 * @param {string} text
 */
function gauge(name, used, capacity, text) {
  return h(
    "li.gauge",
    { key: name },
    h("div.fact", {}, h("span", {}, name), h("b", {}, text)),
    h("progress", { "aria-label": name, max: Math.max(capacity, 1), value: used }),
  );
}
