// @ts-check
// One row of a workbook's preview, and a list of them that is drawn a page at a time.

import { h } from "../lib/dom.js";

/**
 * @typedef {{ what: string, here: string, workbook: string | null }} Cell
 * @typedef {object} Entry
 * @property {string} key
 * @property {"card" | "face"} kind
 * @property {string} title
 * @property {Cell[]} cells
 * @property {boolean} question
 * @property {boolean} rewrite
 * @property {boolean} still_family
 * @property {string} clears
 * @property {string | null} image
 */

const PAGE = 40;
const LISTS = new Set(["Suits", "Unless", "Tags", "Personality"]);

/** @type {(tag: "del" | "ins", text: string) => HTMLElement | ""} */
const marked = (tag, text) => text && h(tag, h("span.visually-hidden", tag === "del" ? "was " : "now "), text);

/**
 * The words that both share at the start and the end stay plain.
 * @param {string} before
 * @param {string} after
 */
function textChange(before, after) {
  const [old, now] = [before, after].map((text) => (text ? text.split(" ") : []));
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start++;
  while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
  const middle = (/** @type {string[]} */ words) => words.slice(start, words.length - end).join(" ");
  const parts = [old.slice(0, start).join(" "), marked("del", middle(old)), marked("ins", middle(now)), old.slice(old.length - end).join(" ")];
  return parts.filter(Boolean).flatMap((part) => [part, " "]);
}

/** @type {(before: string, after: string) => unknown[]} */
function listChange(before, after) {
  const [old, now] = [before, after].map((text) => text.split(", "));
  const only = (/** @type {string[]} */ one, /** @type {string[]} */ other) => one.filter((word) => !other.includes(word)).join(", ");
  return [marked("del", only(old, now)), " ", marked("ins", only(now, old))];
}

/** @type {(pairs: [string, unknown][]) => HTMLElement | false} */
const facts = (pairs) => pairs.length > 0 && h("dl", pairs.map(([what, value]) => [h("dt", what), h("dd", { dir: "auto" }, value)]));

/** @param {Entry} entry */
export const heading = ({ title, image }, /** @type {unknown} */ text = title) =>
  h("p.row-title", image && h("img", { src: `/images/${image}`, alt: "", loading: "lazy" }), h("span", { dir: "auto" }, text));

/** @param {Entry} entry */
export function changes(entry) {
  const [first, ...others] = entry.cells;
  const retitled = ["Text", "Name"].includes(first.what);
  const change = (/** @type {Cell} */ { what, here, workbook }) => (LISTS.has(what) ? listChange : textChange)(here, workbook ?? here);
  return [heading(entry, retitled ? change(first) : entry.title), facts((retitled ? others : entry.cells).map((cell) => [cell.what, change(cell)]))];
}

/** @param {Entry} entry */
export const addition = (entry) => [heading(entry), facts(entry.cells.slice(1).map(({ what, workbook }) => [what, workbook]))];

/**
 * The row as one answer would leave it.
 * @param {Entry} entry
 * @param {"here" | "workbook"} side
 */
export const version = ({ cells }, side) => cells.map((cell) =>
  h("small", { dir: "auto" }, `${cell.what}: `, h("span", (cell[side] ?? cell.here) || "none")));

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} draw
 */
export function paged(items, draw) {
  const list = h("ul.plain-list");
  const more = h("button.button", { onclick: () => showMore()?.focus() });
  function showMore() {
    const from = list.children.length;
    list.append(...items.slice(from, from + (from ? 5 * PAGE : PAGE)).map((item) => h("li", { tabindex: -1 }, draw(item))));
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString("en")} left)`;
    return list.children[from];
  }
  showMore();
  return [list, more];
}
