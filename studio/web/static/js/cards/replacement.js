// @ts-check
// What find and replace would do to each card.

import { patternFor } from "../lib/search.js";
import { tidy } from "../lib/text.js";
import { deck, keyOf, repeatKey, tooLong } from "./cards.js";

/** @typedef {import("./card-facts.js").Card} Card */
/** @typedef {{ find: string, replacement: string, matchCase: boolean, wholeWords: boolean }} Wanted */
/** @typedef {{ card: Card, text: string, parts: (string | [string, string])[], problem: string | null }} Replaced */

// As in studio/pack/mentions.py: some scripts have no spaces between words.
const LETTER = "(?![\\u0e00-\\u0eff\\u2e80-\\ud7af])[\\p{L}\\p{N}\\p{M}]";

/** @type {(text: string) => boolean} */
const startsUpper = (text) => /^\p{Lu}/u.test(text);

/**
 * A space at either end counts, so that " ," can be replaced by ",".
 * @type {(text: string) => string}
 */
const keepingEnds = (text) => tidy(`|${text}|`).slice(1, -1);

/**
 * The cards that would change. A part is plain text, or what is found beside what replaces it.
 * @param {Card[]} cards
 * @param {Wanted} wanted
 * @returns {Replaced[]}
 */
export function replaceIn(cards, { find, replacement, matchCase, wholeWords }) {
  const [sought, given] = [keepingEnds(find), keepingEnds(replacement)];
  if (!sought) return [];
  const before = wholeWords && new RegExp(`^${LETTER}`, "u").test(sought) ? `(?<!${LETTER})` : "";
  const after = wholeWords && new RegExp(`${LETTER}$`, "u").test(sought) ? `(?!${LETTER})` : "";
  const pattern = new RegExp(`(${before}${patternFor(sought)}${after})`, matchCase ? "u" : "iu");
  // "this person" also finds the start of a sentence, which should keep its capital.
  const inPlaceOf = (/** @type {string} */ found) =>
    (startsUpper(found) && !startsUpper(sought) ? given.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()) : given);
  return cards.flatMap((card) => {
    /** @type {Replaced["parts"]} */
    const parts = card.text.split(pattern).map((part, index) => (index % 2 ? [part, inPlaceOf(part)] : part));
    const text = parts.length > 1 && tidy(parts.map((part) => (typeof part === "string" ? part : part[1])).join(""));
    return text === false || text === card.text ? [] : [{ card, text, parts, problem: null }];
  });
}

/**
 * Give each its `problem`: why the pack would not take its new text.
 * @param {Replaced[]} replaced
 * @param {Set<string>} spared The ids of those that the author leaves as they are.
 */
export function findProblems(replaced, spared) {
  const taken = new Set(replaced.length ? deck.cards.map(keyOf) : []);
  for (const each of replaced) {
    const key = repeatKey(each.text);
    const repeats = key !== keyOf(each.card) && taken.has(key);
    each.problem = !each.text ? "It would be empty." : tooLong(each.text) ?? (repeats ? "It would repeat another card." : null);
    if (!each.problem && !spared.has(each.card.id)) taken.add(key);
  }
}
