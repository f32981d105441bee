// The events that wait for an answer: in their tab, and the player's first over the map.

import { api } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { feedList } from "../frame/feed.js";
import { selectEntity, selectProvince } from "../select.js";
import { mayCommand, provinceName, state, update } from "../state.js";
import { attempt, follow } from "../sync.js";
import { countryLink, hint } from "./parts.js";

/** @import { Answer, Choice, Party } from "../shapes.js" */

const mostChoices = 50;

/** @type {Set<string>} The keys of the choices that were put off. */
let putOff = new Set();
/** Counts the answers, so that a list which was asked for before one is not shown after it. */
let answers = 0;

follow("choices", 400, ["player"], async () => {
  const { edition, status, past } = state;
  const answered = answers;
  const { choices } = await api.choices(status?.country ?? null, past);
  if (edition !== state.edition || answered !== answers) return;
  if (past === null) putOff = new Set(choices.map(keyOf).filter((key) => putOff.has(key)));
  update({ choices: choices.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))) });
});

/** @param {Choice} choice */
function keyOf({ country, province, entity, event, args, due }) {
  return JSON.stringify([country, province, entity, event, args, due]);
}

/** @param {Choice} choice */
function isOwn({ country }) {
  return country === state.player;
}

/** Describes the choices, and under them the feed. */
export function choicesPanel() {
  const { choices } = state;
  return [
    !choices.length && hint("No choice is pending."),
    ...choices.slice(0, mostChoices).map(card),
    choices.length > mostChoices && hint(`${choices.length - mostChoices} more follow these.`),
    feedList(),
  ];
}

/** Describes the player's first choice that has not been put off. */
export function question() {
  if (state.past !== null || state.tab === "choices" || state.picking) return [];
  const waiting = state.choices.filter((choice) => isOwn(choice) && !putOff.has(keyOf(choice)));
  if (!waiting.length) return [];
  function click() {
    for (const choice of waiting) putOff.add(keyOf(choice));
    update({});
  }
  return [
    h(
      "div.titlebar",
      {},
      h("span", {}, waiting.length > 1 ? `${plural(waiting.length, "decision")} await you` : "A decision awaits you"),
      h("button", { id: "put-off", title: "It waits in the News tab", click }, "Later"),
    ),
    card(waiting[0]),
  ];
}

/** @param {Choice} choice */
function card(choice) {
  const { country, province, entity, event, name, description, from, holder_name: holderName } = choice;
  const holder = { id: entity ?? province ?? country, scope: entity ? "" : province ? "province" : "country" };
  const isAsked = from && from.id !== holder.id;
  return h(
    "article.choice",
    { key: keyOf(choice) },
    h("h2", {}, name || event),
    h(
      "p.traits",
      {},
      isAsked && h("span", { "data-from": from.id }, "From ", link(from)),
      holder.id !== country && h("span", {}, entity ? "About " : "In ", link({ ...holder, name: holderName })),
      (!isOwn(choice) || (!isAsked && holder.id === country)) && h("span", {}, "For ", countryLink(country)),
    ),
    description && h("p.story", {}, description),
    choice.options.map((option) => answerRow(choice, option)),
    h("small.deadline", {}, `Answer by ${choice.last_day}`, choice.default && ", or the default is taken"),
  );
}

/** @param {Party} party */
function link({ id, scope, name }) {
  if (scope === "country") return countryLink(id);
  if (scope === "province") return h("button.link", { click: () => selectProvince(id, true) }, provinceName(id));
  return h("button.link", { click: () => selectEntity(id) }, name || id);
}

/**
 * @param {Choice} choice
 * @param {Answer} option
 */
function answerRow(choice, { id, name, description, command, allowed, text, effects = [] }) {
  async function click() {
    if (!(await attempt(api.command(command)))) return;
    answers++;
    update({ choices: state.choices.filter((other) => keyOf(other) !== keyOf(choice)), player: state.player });
  }
  return h(
    "div",
    { key: id, "data-answer": id },
    h(
      "button.answer",
      { disabled: !allowed || !mayCommand(choice.country), click },
      h("strong", {}, name || id, id === choice.default && h("small.default", {}, "default")),
      description && h("small", {}, description),
      effects.map((effect) => h("small.effect", {}, effect.text)),
    ),
    !allowed && h("p.reason", {}, text),
  );
}
