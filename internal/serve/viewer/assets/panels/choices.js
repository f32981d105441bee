import { api } from "../api.js";
import { h } from "../dom.js";
import { selectProvince } from "../select.js";
import { mayCommand, provinceName, state, update } from "../state.js";
import { attempt, follow } from "../sync.js";
import { countryLink, hint } from "./parts.js";

/** @import { Choice } from "../shapes.js" */

const mostChoices = 50;

/** Describes the events that wait for an answer. */
export function choicesPanel() {
  const { choices } = state;
  if (!choices.length)
    return hint("No choice is pending. Events with options wait here for countries that the AI does not play.");
  return [
    ...choices.slice(0, mostChoices).map(card),
    choices.length > mostChoices && hint(`${choices.length - mostChoices} more follow these.`),
  ];
}

/** @param {Choice} choice */
function card({ country, province, entity, event, name, description, args, due, options }) {
  return h(
    "article.choice",
    { key: JSON.stringify([country, province, entity, event, args]) },
    h("h2", {}, name || event),
    h(
      "p.traits",
      {},
      countryLink(country),
      province && h("button.link", { click: () => selectProvince(province, true) }, provinceName(province)),
      entity && h("span", {}, entity),
      h("span", {}, `Answer by ${due}`),
    ),
    description && h("p", {}, description),
    options.map((option) => {
      const click = () => attempt(api.command(option.command));
      return h(
        "div",
        { key: option.id, "data-answer": option.id },
        h("button.answer", { disabled: !option.allowed || !mayCommand(country), click }, option.name || option.id),
        !option.allowed && h("p.reason", {}, option.hint ?? option.reason),
      );
    }),
  );
}

follow("choices", 400, ["player"], async () => update(await api.choices(state.status?.country ?? null, state.past)));
