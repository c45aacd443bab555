// @ts-check
// What find and replace would do to each card, name and bio.

import { patternFor } from "../lib/search.js";
import { countChars, counted, limits, tidy } from "../lib/text.js";
import { deck, keyOf, repeatKey } from "./cards.js";

/** @typedef {{ key: string, id: string, field: "text" | "name" | "bio", was: string, owner?: string }} Place */
/** @typedef {{ find: string, replacement: string, matchCase: boolean, wholeWords: boolean }} Wanted */
/** @typedef {Place & { text: string, parts: (string | [string, string])[], problem: string | null }} Replaced */

// As in studio/pack/mentions.py: some scripts have no spaces between words.
const LETTER = "(?![\\u0e00-\\u0eff\\u2e80-\\ud7af])[\\p{L}\\p{N}\\p{M}]";

const LONGEST = { text: limits.MAX_CARD_CHARS, name: limits.MAX_NAME_CHARS, bio: limits.MAX_BIO_CHARS };

/** @type {(card: { id: string, text: string }) => Place} */
export const placeInCard = ({ id, text }) => ({ key: `text ${id}`, id, field: "text", was: text });

/** @type {(face: { id: string, name: string, bio: string }) => Place[]} */
export const placesInFace = (face) => /** @type {const} */ (["name", "bio"]).map((field) =>
  ({ key: `${field} ${face.id}`, id: face.id, field, was: face[field], owner: face.name }));

/** @type {(text: string) => boolean} */
const startsUpper = (text) => /^\p{Lu}/u.test(text);

/**
 * A space at either end counts, so that " ," can be replaced by ",".
 * @type {(text: string) => string}
 */
const keepingEnds = (text) => tidy(`|${text}|`).slice(1, -1);

/**
 * The places that would change. A part is plain text, or what is found beside what replaces it.
 * @param {Place[]} places
 * @param {Wanted} wanted
 * @returns {Replaced[]}
 */
export function replaceIn(places, { find, replacement, matchCase, wholeWords }) {
  const [sought, given] = [keepingEnds(find), keepingEnds(replacement)];
  if (!sought) return [];
  const before = wholeWords && new RegExp(`^${LETTER}`, "u").test(sought) ? `(?<!${LETTER})` : "";
  const after = wholeWords && new RegExp(`${LETTER}$`, "u").test(sought) ? `(?!${LETTER})` : "";
  const pattern = new RegExp(`(${before}${patternFor(sought)}${after})`, matchCase ? "u" : "iu");
  // "this person" also finds the start of a sentence, which should keep its capital.
  const inPlaceOf = (/** @type {string} */ found) =>
    (startsUpper(found) && !startsUpper(sought) ? given.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()) : given);
  return places.flatMap((place) => {
    /** @type {Replaced["parts"]} */
    const parts = place.was.split(pattern).map((part, index) => (index % 2 ? [part, inPlaceOf(part)] : part));
    const text = parts.length > 1 && tidy(parts.map((part) => (typeof part === "string" ? part : part[1])).join(""));
    return text === false || text === place.was ? [] : [{ ...place, text, parts, problem: null }];
  });
}

/**
 * Give each its `problem`: why the pack would not take its new text.
 * @param {Replaced[]} replaced
 * @param {Set<string>} spared The keys of those that the author leaves as they are.
 */
export function findProblems(replaced, spared) {
  const taken = new Set(replaced.length ? deck.cards.map(keyOf) : []);
  for (const each of replaced) {
    const key = each.field === "text" && repeatKey(each.text);
    const over = countChars(each.text) - LONGEST[each.field];
    if (!each.text && each.field !== "bio") each.problem = "It would be empty.";
    else if (over > 0) each.problem = `It would be too long by ${counted(over, "character")}.`;
    else each.problem = key && taken.has(key) && key !== repeatKey(each.was) ? "It would repeat another card." : null;
    if (key && !each.problem && !spared.has(each.key)) taken.add(key);
  }
}
