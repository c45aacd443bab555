// @ts-check
// Small things that several screens draw.

import { h } from "../../lib/dom.js";
import { tileUrl } from "../connection.js";

/** @typedef {import("./moment.js").Face} Face */

export const portrait = (/** @type {Face} */ face) => h("img", { src: tileUrl(face.image), alt: "", draggable: "false" });

export const faceTile = (/** @type {Face} */ face) => h("span.hs-tile", portrait(face), h("span.hs-name", { dir: "auto" }, face.name));

/**
 * Words that shrink to the room they are given.
 * @param {string} selector
 * @param {...unknown} words
 */
export const fitted = (selector, ...words) => h(selector, { "data-fit": true }, h("span", { dir: "auto" }, words));

export const stamp = (/** @type {boolean | null} */ answer) =>
  h("span.hs-stamp", { "data-answer": String(answer) }, answer === null ? "No answer" : answer ? "Yes" : "No");

/**
 * @param {string} text
 * @param {...unknown} extras
 */
export const card = (text, ...extras) => h(".card.hs-card", fitted("span.hs-card-words", text), extras);

/** This round's cards so far, with their answers. */
export const askedList = (/** @type {import("./moment.js").Asked[]} */ history) =>
  h("ol.hs-asked.plain-list", history.map(({ text, answer }) => h("li", stamp(answer), fitted("span.hs-asked-words", text))));
