// What has befallen the player's country.

import { api } from "../api.js";
import { h } from "../dom.js";
import { countryLink, group, hint } from "../panels/parts.js";
import { selectEntity, selectProvince } from "../select.js";
import { provinceName, state, update } from "../state.js";
import { follow } from "../sync.js";

/** @import { FeedItem } from "../shapes.js" */

const mostItems = 200;
const mostFresh = 3;
const freshFor = 7000;

const titles = { news: "News", lost: "Lost", gained: "Gained", timeout: "Timed out", built: "Finished" };

/** @type {{subject: string, items: FeedItem[], fresh: FeedItem[]}} Items are newest first. */
let feed = { subject: "", items: [], fresh: [] };

const subjectNow = () => JSON.stringify([state.edition?.game, state.player]);

follow("feed", 500, ["player"], async () => {
  const subject = subjectNow();
  const isFirst = subject !== feed.subject;
  if (isFirst) feed = { subject: "", items: [], fresh: [] };
  const items = state.player ? (await api.feed(state.player, feed.items[0]?.n ?? 0)).items.reverse() : [];
  if (subject !== subjectNow() || (!isFirst && !items.length)) return;
  const fresh = isFirst ? [] : [...items, ...feed.fresh].slice(0, mostFresh);
  feed = { subject, items: [...items, ...feed.items].slice(0, mostItems), fresh };
  update({});
  setTimeout(() => {
    feed.fresh = feed.fresh.filter((item) => !items.includes(item));
    update({});
  }, freshFor);
});

/** Describes the feed up to the date in view. */
export function feedList() {
  if (!state.player) return hint("Play a country to get its news.");
  const items = feed.items.filter(({ tick }) => tick <= (state.past ?? Infinity));
  return group("News", items.map(entry)) || hint("There is no news yet.");
}

/** Describes what has just happened, which lies over the map for a moment. */
export function tidings() {
  if (state.past !== null || state.tab === "choices") return [];
  return feed.fresh.map(({ n, kind, text }) =>
    h("button.tiding", { key: n, "data-kind": kind, click: () => update({ tab: "choices" }) }, h("span", {}, text)),
  );
}

/** @param {FeedItem} item */
function entry({ n, date, kind, text, province, entity, country }) {
  return h(
    "li.tiding",
    { key: n, "data-kind": kind },
    h("small", {}, `${date} · ${titles[kind]}`),
    h("p", {}, text),
    h(
      "div.traits",
      {},
      province && h("button.link", { click: () => selectProvince(province, true) }, provinceName(province)),
      entity && h("button.link", { click: () => selectEntity(entity) }, "Show"),
      country && countryLink(country),
    ),
  );
}
