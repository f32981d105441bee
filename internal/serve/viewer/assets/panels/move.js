// Where an entity is going, and sending it somewhere else.

import { h, pressed } from "../dom.js";
import { plural } from "../format.js";
import { observe, provinceName, update } from "../state.js";
import { follow } from "../sync.js";
import { definition, label, link } from "./names.js";
import { actor, give, refusal } from "./option.js";
import { cut } from "./parts.js";
import { allProvinces, picker, pickOnMap, stopPicking } from "./picker.js";
import { fetchOptions, kindOf, unless } from "./routes.js";
import { onTurn } from "./ui.js";

/** @import { Picking } from "../state.js" */
/** @import { Entity, Option } from "./shapes.js" */

/**
 * A move that is being considered.
 * @typedef {object} Plan
 * @property {string} country
 * @property {string} entity
 * @property {string} [picked]
 * @property {string} [pointed] the province under the pointer, while the map is asked
 * @property {Option} [option] the server's last word
 */

const firstSteps = 8;

/** @type {Plan | null} */
let plan = null;

const survey = follow("route", 400, [], async () => {
  const asked = plan;
  if (!asked) return;
  const province = goal(asked);
  const { country, entity } = asked;
  // The entity may have been destroyed meanwhile, which its page tells.
  const [option] = (province && (await unless(422, fetchOptions({ country, entity, province })))) || [];
  if (asked !== plan || province !== goal(asked)) return;
  asked.option = option;
  update({
    preview: option?.route?.length && option.arrives ? { route: option.route, arrives: option.arrives } : null,
  });
});

onTurn(abandon);
observe(({ picking }) => {
  if (picking !== null || !plan?.pointed) return;
  plan.pointed = undefined;
  survey();
});

/** @param {Plan} considered */
function goal({ pointed, picked }) {
  return pointed ?? picked;
}

function abandon() {
  if (!plan) return;
  plan = null;
  stopPicking();
  update({ preview: null });
}

/**
 * @param {Plan} considered
 * @returns {Picking}
 */
function question(considered) {
  /** @param {Partial<Plan>} change */
  function revise(change) {
    Object.assign(considered, change);
    survey();
    update({});
  }
  return {
    prompt: `Pick where to send ${label(kindOf(considered.entity), considered.entity)}`,
    scope: "province",
    candidates: null,
    choose: (picked) => revise({ picked, pointed: undefined }),
    preview: (pointed) => revise({ pointed }),
  };
}

/**
 * Describes an entity's journey, and the orders that change it.
 * @param {Entity} entity
 */
export function journey({ id, owner, location, destination, route, arrives }) {
  const country = definition("entity", kindOf(id))?.moves && location ? actor(owner) : null;
  if (!country && !destination) return null;
  /** @param {string} country */
  function begin(country) {
    plan = { country, entity: id };
    pickOnMap(question(plan));
  }
  return h(
    "div.group.journey",
    { key: "journey" },
    h("h3", {}, "Movement"),
    destination && h("p", {}, "Going to ", link("province", destination), arrives && `, arrives ${arrives}`),
    steps("route", route),
    country &&
      h(
        "div.row",
        {},
        h(
          "button",
          { id: "send", "aria-expanded": String(plan !== null), click: () => (plan ? abandon() : begin(country)) },
          plan ? "Close" : "Send to…",
        ),
        destination &&
          location &&
          h(
            "button",
            { id: "stop", ...pressed(() => give({ type: "move", country, entity: id, province: location })) },
            "Stop",
          ),
      ),
    country && plan && form(plan),
  );
}

/** @param {Plan} considered */
function form(considered) {
  const { picked } = considered;
  const option = considered.option?.command.province === goal(considered) ? considered.option : undefined;
  const province = option?.command.province ?? "";
  function go() {
    if (option) void give(option.command);
    abandon();
  }
  return h(
    "div.form",
    {},
    picker("Destination", allProvinces(), picked, question(considered)),
    h(
      "div",
      {},
      option?.allowed &&
        h(
          "p",
          {},
          option.days
            ? `${provinceName(province)} in ${plural(option.days, "day")}, arrives ${option.arrives}`
            : "It stays where it is.",
        ),
      option && steps("plan", option.route ?? []),
      option && refusal(option),
    ),
    h("button", { id: "go", disabled: !option?.allowed || province !== picked, ...pressed(go) }, "Go"),
  );
}

/**
 * @param {string} key
 * @param {string[]} route
 */
function steps(key, route) {
  return (
    route.length > 1 &&
    h(
      "ul.inline.route",
      { "aria-label": "Route" },
      cut(key, route, firstSteps, (id) => h("li", {}, link("province", id))),
    )
  );
}
