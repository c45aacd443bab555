// @ts-check
// The ways in which the deck can be sorted and filtered.

import { changes, findings, lengthOf, shareOf } from "./card-facts.js";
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
  fits_no_one: "Fits no one",
  fits_everyone: "Fits everyone",
  split_alike: "Splits like another",
  split_nearly_alike: "Splits nearly like another",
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

/** @type {(test: (share: number) => boolean) => (card: Card) => boolean} */
const byShare = (test) => (card) => {
  const share = shareOf(card);
  return share !== null && test(share);
};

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
    choices: {
      none: { label: "No one", test: byShare((share) => share === 0) },
      few: { label: "Under 20%", test: byShare((share) => share > 0 && share < 0.2) },
      some: { label: "20 to 39%", test: byShare((share) => share >= 0.2 && share < 0.4) },
      half: { label: "40 to 60%", test: byShare((share) => share >= 0.4 && share <= 0.6) },
      most: { label: "Over 60%", test: byShare((share) => share > 0.6) },
      unknown: { label: "Not known", test: (card) => shareOf(card) === null },
    },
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
