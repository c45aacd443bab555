// @ts-check
// What counts as the same text, for every search box. studio/pack/searching.py has the same quotes.

import { tidy } from "./text.js";

/** The first of each group stands for the rest. */
export const QUOTES = ["'‘’‚‛ʼ′`´‹›", '"“”„‟″«»'];
const [SINGLE, DOUBLE] = QUOTES.map((group) => new RegExp(`[${group}]`, "g"));

/**
 * Text without its case, accents or style of quote.
 * @type {(text: string) => string}
 */
export const searchKey = (text) => tidy(text).replace(SINGLE, "'").replace(DOUBLE, '"')
  .normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");

/**
 * A test for a search key: whether it has every word of the query. Closing punctuation need not match.
 * @param {string} query
 * @returns {(key: string) => boolean}
 */
export function searchFor(query) {
  const key = searchKey(query);
  const words = (key.replace(/[.!? ]+$/, "") || key).split(" ").filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

/**
 * Gives the search key of a row, worked out once. A row that changes must be a new object.
 * @template {object} Row
 * @param {(row: Row) => string} textOf
 * @returns {(row: Row) => string}
 */
export function searchKeys(textOf) {
  const keys = new WeakMap();
  return (row) => {
    if (!keys.has(row)) keys.set(row, searchKey(textOf(row)));
    return keys.get(row);
  };
}

/**
 * The source of a regular expression that finds this text, with any style of quote.
 * @type {(text: string) => string}
 */
export const patternFor = (text) => [...text].map((char) => {
  const group = QUOTES.find((each) => each.includes(char));
  return group ? `[${group}]` : char.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
}).join("");
