// The list that opens on a marker which stands for several entities.

import { byID, h } from "../dom.js";
import { number } from "../format.js";
import { countryName, observe, update } from "../state.js";
import { emblems, icon } from "./emblems.js";
import { kindOf } from "./routes.js";

/** @import { Point } from "./gestures.js" */
/** @import { Entity } from "./routes.js" */

const pageSize = 50;
const [width, mostHeight, rowHeight] = [230, 240, 31];

/** @type {{at: Point, entities: Entity[], shown: number, choose: (id: string) => void} | null} */
let open = null;

observe((change) => {
  if (["edition", "past", "picking"].some((name) => name in change)) open = null;
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !open) return;
  close();
  byID("map").focus();
});
for (const name of ["pointerdown", "wheel"]) {
  addEventListener(name, ({ target }) => {
    if (open && !(target instanceof Element && target.closest("#chooser"))) close();
  });
}

function close() {
  open = null;
  update({});
}

/**
 * Chooses the only one of some entities, or lets the user choose among several.
 * @param {Point} at
 * @param {Entity[]} entities
 * @param {(id: string) => void} choose
 */
export function offer(at, entities, choose) {
  if (entities.length === 1) return choose(entities[0].id);
  open = { at, entities, choose, shown: pageSize };
  update({});
  byID("chooser").querySelector("button")?.focus();
}

export function isOffering() {
  return open !== null;
}

/**
 * Returns an entity's name, or else makes one of its kind and its ID.
 * @param {Entity} entity
 */
export function entityName({ id, name }) {
  const kind = kindOf(id);
  const own = id.slice(kind.length + 1);
  return name && name !== id && name !== own ? name : `${emblems().get(kind)?.name} ${own}`;
}

export function chooser() {
  if (!open) return null;
  const list = open;
  const { at, entities, shown, choose } = list;
  const { clientWidth, clientHeight } = byID("map");
  const height = Math.min(mostHeight, entities.length * rowHeight + 10);
  const left = at.x + 18 + width < clientWidth ? at.x + 18 : Math.max(4, at.x - 18 - width);
  const top = Math.max(4, Math.min(at.y + 14, clientHeight - height - 4));
  const kinds = emblems();
  /** @param {Entity} entity */
  const row = (entity) => {
    const click = () => {
      close();
      byID("map").focus();
      choose(entity.id);
    };
    return h(
      "button",
      { key: entity.id, click },
      icon(kinds.get(kindOf(entity.id)), entity.owner),
      h("span", {}, entityName(entity)),
      entity.owner && h("small", {}, countryName(entity.owner)),
    );
  };
  const more = () => {
    list.shown += 4 * pageSize;
    update({});
  };
  return h(
    "div",
    {
      id: "chooser",
      key: "chooser",
      role: "group",
      "aria-label": "Choose one",
      style: { left: `${left}px`, top: `${top}px` },
    },
    entities.slice(0, shown).map(row),
    entities.length > shown && h("button", { click: more }, `and ${number(entities.length - shown)} more`),
  );
}
