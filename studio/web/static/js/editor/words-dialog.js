// @ts-check
// Adding a word to many faces or cards, or taking one off them. Each word is one undo step.

import { openDialog } from "../lib/dialogs.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { countChars, limits, tidy } from "../lib/text.js";
import { watch } from "./pack.js";
import { matchingWords, typedWords } from "./words.js";

const SHOWN_WORDS = 12;
const SHOWN_SUGGESTIONS = 8;

/**
 * @typedef {object} Options
 * @property {string} title
 * @property {string} [note]
 * @property {Record<string, string>} lists The label of each field that holds words.
 * @property {() => Record<string, any>[]} rows
 * @property {(list: string) => string[]} suggestions
 * @property {(list: string, word: string, wanted: boolean) => unknown} onChange
 */

/** @type {(word: string) => boolean} */
const isTooLong = (word) => countChars(word) > limits.MAX_TAG_CHARS;

/** @param {Options} options */
export function wordsDialog({ title, note, lists, rows, suggestions, onChange }) {
  const radios = Object.keys(lists).map((value, index) => h("input", { type: "radio", name: "word-list", value, checked: !index, onchange: draw }));
  const input = h("input.input", { "aria-label": "Word", placeholder: "A word…", dir: "auto", autocomplete: "off", autocapitalize: "none", oninput: draw });
  const [problem, offered, had] = [h("p.problem.small", { role: "alert" }), h(".row.word-choices"), h(".field")];
  const list = () => radios.find((radio) => radio.checked).value;

  /** @param {string[]} words */
  function add(words) {
    if (!words.length || words.some(isTooLong)) return input.focus();
    for (const word of words) onChange(list(), word, true);
    input.value = "";
    draw();
  }

  function draw() {
    const [typed, all] = [tidy(input.value).toLowerCase(), rows()];
    /** @type {Map<string, number>} */
    const uses = new Map();
    for (const word of all.flatMap((row) => row[list()])) uses.set(word, (uses.get(word) ?? 0) + 1);
    const commonest = matchingWords([...uses].sort((a, b) => b[1] - a[1]).map(([word]) => word), typed);
    const fresh = matchingWords(suggestions(list()), typed).filter((word) => uses.get(word) !== all.length);
    problem.textContent = typedWords(typed).some(isTooLong) ? `A word can have ${limits.MAX_TAG_CHARS} characters at most.` : "";
    fill(offered, fresh.slice(0, SHOWN_SUGGESTIONS).map((word) =>
      h("button.chip", { "aria-label": `Add ${word}`, "data-key": word, onclick: () => add([word]) }, icon("plus"), h("bdi", word))));
    fill(had, commonest.length > 0 && [
      h("span", "They have"),
      h(".row.word-choices", commonest.slice(0, SHOWN_WORDS).map((word) =>
        h("button.chip.sun", { "aria-label": `Remove ${word}`, "data-key": word, onclick: () => onChange(list(), word, false) },
          h("bdi", word), h("small", uses.get(word) === all.length ? "all" : uses.get(word)?.toLocaleString("en")), icon("close")))),
      commonest.length > SHOWN_WORDS && h("small.muted", "Type to find another."),
    ]);
    // The chip that was pressed may have gone.
    if (dialog.open && !dialog.contains(document.activeElement)) $(".primary", dialog).focus();
  }

  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    add(typedWords(input.value));
  };
  const finish = () => {
    if (problem.textContent) return input.focus();
    if (tidy(input.value)) add(typedWords(input.value));
    dialog.close();
  };
  const dialog = openDialog(title,
    h(".segments", { role: "radiogroup", "aria-label": "Which words" }, Object.values(lists).map((label, index) => h("label", radios[index], h("span", label)))),
    h("form.row.word-form", { onsubmit: submit }, input, h("button.button", { type: "submit" }, "Add")),
    problem, offered, had, note && h("p.small.muted", note),
    h(".row.end.dialog-foot", h("button.button.primary", { onclick: finish }, "Done")));
  dialog.classList.add("many-dialog");
  dialog.addEventListener("close", watch(draw));
  input.focus();
}
