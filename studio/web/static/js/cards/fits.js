// Whether a card fits a face, exactly as studio/pack/fits.py has it: true, false, or null for unknown.

import { pageData } from "../lib/dom.js";

const BROADER = new Map(Object.entries(pageData("words").broader));
const wordsByFace = new WeakMap();

const broader = (word) => BROADER.get(word) ?? [word];

/** A face's tags and traits, and the categories that they belong to. */
export function wordsOf(face) {
  if (!wordsByFace.has(face)) wordsByFace.set(face, new Set([...face.tags, ...face.traits].flatMap(broader)));
  return wordsByFace.get(face);
}

export function hasWord(face, word) {
  const present = wordsOf(face);
  if (present.has(word)) return true;
  const ruledOut = broader(word).some((each) => face.reviewed.includes(each) && !present.has(each));
  return face.fully_tagged || ruledOut ? false : null;
}

function hasAny(face, words) {
  const verdicts = words.map((word) => hasWord(face, word));
  if (verdicts.includes(true)) return true;
  return verdicts.includes(null) ? null : false;
}

export const isMarked = (card, face) => Object.hasOwn(card.marks, face.id);

export const isVotedOn = (card, face) => Boolean(card.votes) && card.votes.cast === face.cast_place?.[0];

function fitsByVotes({ votes, suits, unless }, face) {
  const hasAdded = (words, shipped) => words.length > shipped.length && hasAny(face, words.filter((word) => !shipped.includes(word)));
  if (hasAdded(unless, votes.unless)) return false;
  return (hasAdded(suits, votes.suits) && !hasAny(face, unless)) || votes.fits[face.cast_place[1]] === "1";
}

export function cardFits(card, face) {
  if (isMarked(card, face)) return card.marks[face.id];
  if (isVotedOn(card, face)) return fitsByVotes(card, face);
  if (!card.suits.length && !card.unless.length) return null;
  const suited = card.suits.length ? hasAny(face, card.suits) : true;
  const excluded = hasAny(face, card.unless);
  if (suited === false || excluded) return false;
  return suited && excluded === false ? true : null;
}
