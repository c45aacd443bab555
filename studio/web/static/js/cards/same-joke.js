// @ts-check
// "Same joke?", for a card that was rewritten. The server marks it `in_doubt`, however its text was changed,
// and sets its old fits aside until someone answers.

import { pack } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toastError } from "../lib/toast.js";

/** @typedef {{ id: string, text: string, fitted_text?: string | null, in_doubt?: boolean, waiting?: boolean }} Card */

/** Cards whose answers are on their way. */
const answered = new Set();
/** @type {Set<() => void>} */
const listeners = new Set();

/** @type {(card: Card | undefined) => boolean} */
export const isInDoubt = (card) => Boolean(card?.in_doubt) && !answered.has(card?.id);

/**
 * Call `listener` when an answer is given or refused. Gives a function that stops it.
 * @param {() => void} listener
 */
export function watchAnswers(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @type {(id: string) => string | undefined} */
const ratingOf = (id) => pack.card(id)?.rating;
const announce = () => listeners.forEach((listener) => listener());

/**
 * Keep or clear who fits these cards, as one undo step.
 * @param {string[]} ids
 * @param {boolean} same
 */
export async function answer(ids, same) {
  for (const id of ids) answered.add(id);
  announce();
  const family = ids.filter((id) => ratingOf(id) === "family");
  try {
    const { settled, step } = await save("POST", "/same-joke", { ids, same });
    const unrated = family.filter((id) => ratingOf(id) === "").length;
    const rating = !unrated ? "" : settled === 1 ? ", and its family rating" : `, and ${counted(unrated, "family rating")}`;
    if (settled) toastUndo(`${same ? "Kept" : "Cleared"} who fits ${settled === 1 ? "that card" : counted(settled, "card")}${rating}.`, step);
  } catch (error) {
    toastError(error);
  }
  for (const id of ids) answered.delete(id);
  announce();
}

/**
 * The question about one card.
 * @param {Card} card
 * @param {{ showText?: boolean, onAnswer?: () => void }} [options] `showText` where the new text is not in sight.
 */
export function sameJoke({ id, text, fitted_text: old }, { showText = false, onAnswer } = {}) {
  /** @type {(label: string, same: boolean, hint: string) => HTMLElement} */
  const button = (label, same, hint) => h("button.button", {
    class: same ? null : "sun",
    "data-key": label,
    title: hint,
    onclick: () => {
      answer([id], same);
      onAnswer?.();
    },
  }, label);
  return h(".same-joke", { role: "group", "aria-label": "Is it the same joke?" },
    h(".same-joke-words",
      h("p", h("b", "Same joke?"), " Until you say, it plays without its old fits."),
      h("p.small", "Was: ", h("bdi", old)),
      showText && h("p.small", "Now: ", h("b", h("bdi", text)))),
    h(".row", button("Same joke", true, "Keep who fits it"), button("New joke", false, "Clear who fits it")));
}
