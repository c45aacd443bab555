// @ts-check
// A pack's cover and credits on import, and the question about one that is already here.

import { choose } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";

/**
 * @typedef {{ name: string, faces: number, cards: number, credit: string, licence: string, tiles: string[] }} Box
 * @typedef {{ what: string, gone: string, come: string }} Difference
 * @typedef {{ verb: "change" | "add" | "remove", noun: string, title: string, differences: Difference[], yours: boolean }} Effect
 */

const BADGES = { change: ["Changed", "sun"], add: ["Added", "mint"], remove: ["Removed", "hot"] };

/** @param {string[]} tiles */
export const coverStrip = (tiles) => tiles.length > 0 && h(".cover.strip", { "aria-hidden": "true" }, tiles.map((src) => h("img", { src, alt: "" })));

/** @param {{ credit: string, licence?: string }} pack */
export const credits = ({ credit, licence }) => [
  credit && h("p.small.credit", { dir: "auto" }, credit),
  licence && h("p.small.muted", { dir: "auto" }, `Licence: ${licence}`),
];

/** @type {(title: string, pack: Box) => HTMLElement} */
const box = (title, pack) => h(".twin-box", h("p.small.muted", title), coverStrip(pack.tiles.slice(0, 3)),
  h("b", { dir: "auto" }, pack.name), h("p.small", `${counted(pack.faces, "face")} · ${counted(pack.cards, "card")}`), credits(pack));

/** @param {Effect} effect */
function row({ verb, title, differences, yours }) {
  const [word, tone] = BADGES[verb];
  const marked = (/** @type {string} */ tag, /** @type {string} */ side, /** @type {string} */ text) => text && h(tag, h("span.visually-hidden", side), text);
  return h("li",
    h("p", h("span.chip", { class: tone }, word), " ", yours && [h("span.chip.sky", "Undoes your edit"), " "], h("b", { dir: "auto" }, title)),
    differences.length > 0 && h("dl.differences", differences.map(({ what, gone, come }) =>
      [h("dt", { dir: "auto" }, what), h("dd", { dir: "auto" }, marked("del", "yours: ", gone), " ", marked("ins", "the file’s: ", come))])));
}

/**
 * Resolves to "update", "keep both" or null. The focus is never on the answer that overwrites.
 * @param {{ here: Box, arriving: Box, binned: boolean, same: boolean, summary: string, warning: string, effects: Effect[], more: number }} twin
 */
export function askAboutTwin({ here, arriving, binned, same, summary, warning, effects, more }) {
  const body = h(".stack.twin",
    h(".versions", box(binned ? "In your bin" : "In your library", here), box("In the file", arriving)),
    h(warning ? "p.notice.bad" : "p", summary, " ", warning && h("b", warning), binned && " Updating takes yours out of the bin."),
    effects.length > 0 && h("details", h("summary", "What differs"),
      h("ul.plain-list", effects.map(row), more > 0 && h("li.muted", `And ${more.toLocaleString("en")} more.`))));
  const update = { label: same ? "Restore mine" : "Update mine", value: "update", style: warning ? "danger" : "" };
  const both = { label: "Keep both", value: "keep both" };
  const choices = !same ? [update, both] : binned ? [both, update] : [both, { label: "Keep just mine", value: null }];
  return choose("You already have this pack", body, [choices[0], { ...choices[1], style: "primary" }]);
}
