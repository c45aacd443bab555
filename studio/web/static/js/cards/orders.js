// @ts-check
// The ways in which the deck can be sorted and filtered.

import { limits } from "../lib/text.js";
import { isEven } from "./balance.js";
import { changes, findings, lengthOf, shareOf, tallyOf } from "./card-facts.js";
import { RATINGS } from "./ratings.js";

/** @typedef {import("./card-facts.js").Card} Card */
/** @typedef {typeof changes | typeof findings} Facts */
/** @typedef {{ label: string, value?: (card: Card) => number | string | null, falling?: boolean, needs?: Facts }} Sort */
/** @typedef {{ title: string, needs?: Facts, choices: Record<string, { label: string, test: (card: Card) => boolean }> }} Group */

const SHORT_CHARS = 50;
// A longer card needs a wider place in a player's hand.
const LONG_CHARS = 110;

/** The Report's kinds of finding about cards, worst first. */
export const FINDINGS = {
  rewritten: "Rewritten: same joke?",
  fits_no_one: "Fits no one",
  fits_everyone: "Fits everyone",
  too_narrow: "Could be broader",
  too_broad: "Could be narrower",
  split_alike: "Splits alike",
  split_nearly_alike: "Splits nearly alike",
  cards_without_evidence: "Too little evidence",
};

/** @type {(card: Card) => string[]} */
export const findingsOf = ({ id }) => (findings.byId?.get(id) ?? []).filter((kind) => kind in FINDINGS);

/** @type {(card: Card) => string} */
const statusOf = ({ id }) => changes.byId?.get(id)?.status ?? "";

/** @type {(values: string[], ...had: string[]) => number | null} */
const placeIn = (values, ...had) => (values.some((each) => had.includes(each)) ? values.findIndex((each) => had.includes(each)) : null);

const RATING_VALUES = RATINGS.map(({ value }) => value);
/** @type {(card: Card) => number | null} */
const rudeness = ({ rating }) => placeIn(RATING_VALUES, rating);

/**
 * A card whose value is null comes last either way. Equal ones stay newest first.
 * @type {Record<string, Sort>}
 */
export const SORTS = {
  newest: { label: "Newest first" },
  oldest: { label: "Oldest first" },
  text: { label: "A to Z", value: ({ text }) => text },
  mildest: { label: "Mildest first", value: rudeness },
  rudest: { label: "Rudest first", value: rudeness, falling: true },
  fewest: { label: "Fits fewest first", value: shareOf },
  most: { label: "Fits most first", value: shareOf, falling: true },
  shortest: { label: "Shortest first", value: lengthOf },
  longest: { label: "Longest first", value: lengthOf, falling: true },
  changed: { label: "Changed first", value: (card) => placeIn(["changed", "new"], statusOf(card)), needs: changes },
  findings: { label: "Findings first", value: (card) => placeIn(Object.keys(FINDINGS), ...findingsOf(card)), needs: findings },
};

const [LEAST, MOST] = [limits.MIN_SIDE_PERCENT, 100 - limits.MIN_SIDE_PERCENT];

/**
 * The bands meet where the Report's and the editor's advice changes.
 * @param {Card} card
 */
function bandOf(card) {
  const { fits, known } = tallyOf(card);
  if (!known) return "unknown";
  if (isEven(fits, known)) return "even";
  if (2 * fits < known) return fits ? "few" : "none";
  return fits < known ? "many" : "all";
}

const BANDS = { none: "No one", few: `Under ${LEAST}%`, even: `${LEAST}% to ${MOST}%`, many: `Over ${MOST}%`, all: "Everyone", unknown: "Not known" };

/**
 * A card must pass one of the chosen filters in each group.
 * @type {Record<string, Group>}
 */
export const FILTERS = {
  rating: {
    title: "Rating",
    choices: Object.fromEntries([...RATINGS, { value: "", label: "Unrated" }].map(({ value, label }) =>
      [value || "unrated", { label, test: (/** @type {Card} */ { rating }) => rating === value }])),
  },
  fits: {
    title: "Fits",
    choices: Object.fromEntries(Object.entries(BANDS).map(([band, label]) =>
      [band, { label, test: (/** @type {Card} */ card) => bandOf(card) === band }])),
  },
  length: {
    title: "Length",
    choices: {
      short: { label: `Up to ${SHORT_CHARS}`, test: (card) => lengthOf(card) <= SHORT_CHARS },
      medium: { label: `${SHORT_CHARS + 1} to ${LONG_CHARS}`, test: (card) => lengthOf(card) > SHORT_CHARS && lengthOf(card) <= LONG_CHARS },
      long: { label: `Over ${LONG_CHARS}`, test: (card) => lengthOf(card) > LONG_CHARS },
    },
  },
  original: {
    title: "Since the original",
    needs: changes,
    choices: {
      changed: { label: "Changed", test: (card) => statusOf(card) === "changed" },
      new: { label: "New", test: (card) => statusOf(card) === "new" },
      same: { label: "Unchanged", test: (card) => !statusOf(card) },
    },
  },
  report: {
    title: "Report",
    needs: findings,
    choices: {
      ...Object.fromEntries(Object.entries(FINDINGS).map(([kind, label]) =>
        [kind, { label, test: (/** @type {Card} */ card) => findingsOf(card).includes(kind) }])),
      clear: { label: "No finding", test: (card) => !findingsOf(card).length },
    },
  },
};
