import { byID, h, patch } from "../dom.js";
import { number } from "../format.js";
import { countryName, provinceName, state } from "../state.js";
import { entityName, isOffering } from "./chooser.js";
import { emblems } from "./emblems.js";
import { keyName } from "./modes.js";
import { candidateAt, wantsEntity } from "./picking.js";
import { kindOf } from "./routes.js";

/** @import { Coloring } from "../shapes.js" */
/** @import { Survey } from "../state.js" */
/** @import { Group } from "./groups.js" */
/** @import { Target } from "./view.js" */

const mostRows = 5;

/**
 * Says what is under the pointer.
 * @param {Target | null} target
 */
export function showTooltip(target) {
  const tooltip = byID("tooltip");
  const { survey, picking } = state;
  const group = !picking || wantsEntity(picking) ? target?.group : undefined;
  tooltip.hidden = !target || !survey || isOffering() || (target.index < 0 && !group);
  if (!target || !survey || tooltip.hidden) return;
  patch(tooltip, group ? describeGroup(group) : describeProvince(survey, target.index));
  const { clientWidth, clientHeight } = byID("map");
  const x = Math.max(0, Math.min(target.x + 14, clientWidth - tooltip.offsetWidth - 4));
  const below = target.y + 18 + tooltip.offsetHeight < clientHeight;
  tooltip.style.translate = `${x}px ${below ? target.y + 18 : target.y - tooltip.offsetHeight - 8}px`;
}

/**
 * @param {Survey} survey
 * @param {number} index
 */
function describeProvince(survey, index) {
  const { edition, picking, player, preview } = state;
  const region = edition?.atlas.regions[index];
  const owner = survey.owners[index];
  const value = valueAt(survey.coloring, index);
  const vacancy = region?.impassable ? "Impassable" : !region?.sea && "No owner";
  return [
    h("strong", {}, region?.name),
    owner ? h("div", {}, countryName(owner), owner === player && " (yours)") : vacancy && h("div", {}, vacancy),
    survey.mode.by !== "owner" && value && h("div", {}, `${survey.mode.title}: ${value}`),
    preview && preview.route.at(-1) === region?.id && h("div", {}, `Arrives ${preview.arrives}`),
    picking && !wantsEntity(picking) && !candidateAt(index) && h("em", {}, "Cannot be chosen"),
  ];
}

/**
 * @param {Coloring} coloring
 * @param {number} index
 */
function valueAt({ keys, key_of, numbers }, index) {
  const amount = numbers[index];
  return typeof amount === "number" ? number(amount) : key_of[index] >= 0 && keyName(keys[key_of[index]]);
}

/** @param {Group} group */
function describeGroup({ entities, isWide }) {
  const kinds = emblems();
  const parties = Map.groupBy(entities, ({ id, owner }) => {
    return `${kinds.get(kindOf(id))?.name}${owner ? ` of ${countryName(owner)}` : ""}`;
  });
  const place = provinceName(entities[0].location ?? "");
  if (entities.length === 1) {
    return [h("strong", {}, entityName(entities[0])), h("div", {}, `${[...parties.keys()][0]}, in ${place}`)];
  }
  return [
    h("strong", {}, `${number(entities.length)} ${isWide ? "around" : "in"} ${place}`),
    ...[...parties].slice(0, mostRows).map(([name, party]) => h("div", {}, `${number(party.length)} × ${name}`)),
    parties.size > mostRows && h("div", {}, "and others"),
  ];
}
