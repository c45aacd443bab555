// @ts-check
// When a card splits the faces evenly, exactly as studio/pack/balance.py has it, and the advice that follows.

import { limits } from "../lib/text.js";

/** @type {(fits: number, known: number) => boolean} */
export const isEven = (fits, known) => known > 0 && 100 * Math.min(fits, known - fits) >= limits.MIN_SIDE_PERCENT * known;

/** @type {(fits: number, known: number) => boolean} */
export const isFair = (fits, known) => known > 0 && 100 * Math.min(fits, known - fits) >= limits.MIN_FAIR_PERCENT * known;

/**
 * Nothing until enough of the faces are known for the Report to judge the card.
 * @param {(boolean | null)[]} verdicts One for each face.
 */
export function balanceAdvice(verdicts) {
  const known = verdicts.filter((verdict) => verdict !== null).length;
  const fits = verdicts.filter(Boolean).length;
  if (known < 2 || 100 * known < limits.MIN_EVIDENCE_PERCENT * verdicts.length) return "";
  if (isEven(fits, known)) return "A good split.";
  const short = Math.ceil((limits.MIN_SIDE_PERCENT * known) / 100) - Math.min(fits, known - fits);
  const change = `${short} ${2 * fits < known ? "more" : "fewer"}`;
  if (isFair(fits, known)) return `A fair split. The best cards fit about half: ${change} would make it good.`;
  return `The best cards fit about half: aim for ${change} at least.`;
}
