// @ts-check
// Prompts: cards with a blank, which the host and the guests fill in.

/** @typedef {{ card: string, question: string }} Prompt */

export const BLANK = "___";

/**
 * @template T
 * @param {T[]} items
 */
export function shuffled(items) {
  return items.map((item) => ({ item, place: Math.random() })).sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/** @type {(prompt: Prompt, name: string) => string} */
export const questionAbout = ({ question }, name) => question.replace("{name}", () => name);

/**
 * Select the blank, if the field still has one, so that typing fills it.
 * @param {HTMLTextAreaElement} field
 */
export function selectBlank(field) {
  const start = field.value.indexOf(BLANK);
  if (start >= 0) field.setSelectionRange(start, start + BLANK.length);
}

/**
 * A tap selects the blank. A tap on a selection leaves a caret in it instead, and typing there fills it too.
 * @param {HTMLTextAreaElement} field
 */
export function fillBlankByTyping(field) {
  field.addEventListener("click", () => selectBlank(field));
  field.addEventListener("beforeinput", ({ inputType }) => {
    const start = field.value.indexOf(BLANK);
    const within = start >= 0 && field.selectionStart >= start && field.selectionEnd <= start + BLANK.length;
    if (within && inputType.startsWith("insert")) selectBlank(field);
  });
}

/**
 * People end an answer with a full stop, and the prompt has its own.
 * @type {(text: string) => string}
 */
export const withOneStop = (text) => text.replace(/((?:^|[^.])[.!?])\.$/, "$1");
