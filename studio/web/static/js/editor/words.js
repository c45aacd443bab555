// A list of tags or traits as chips, with suggestions. Its look is in css/words.css.

import { fill, h, icon } from "../lib/dom.js";
import { searchFor, searchKey } from "../lib/search.js";
import { newId, tidy } from "../lib/text.js";
import { watch } from "./pack.js";
import { watchSaving } from "./saving.js";
import { dismiss, hold } from "./unsaved.js";

const SHOWN_SUGGESTIONS = 8;

/** The suggestions that contain the typed text, those that start with it first. */
export function matchingWords(words, typed) {
  const [wanted, found] = [searchKey(typed), searchFor(typed)];
  const keys = new Map([...new Set(words)].map((word) => [word, searchKey(word)]));
  const rank = (word) => (keys.get(word).startsWith(wanted) ? 0 : keys.get(word).includes(` ${wanted}`) ? 1 : 2);
  return [...keys.keys()].filter((word) => found(keys.get(word))).sort((a, b) => rank(a) - rank(b));
}

/** Commas part the words. */
export const typedWords = (text) => [...new Set(text.split(",").map((word) => tidy(word).toLowerCase()).filter(Boolean))];

/**
 * Gives an element that follows the pack until it leaves the page.
 * `read()` gives the stored words, and `suggestions` is a list or a function that gives one, best first.
 * `onChange(words, was)` saves them; if the promise that it returns rejects, the field says why.
 */
export function wordsField({ label, read, suggestions, onChange, placeholder = "Add a word…" }) {
  const id = `words-${newId()}`;
  const chosen = h("ul.words-chosen.plain-list");
  const offered = h(".words-offered", { role: "group", "aria-label": `Suggestions for ${label}` });
  const problem = h("p.problem.small", { role: "alert", hidden: true });
  const input = h("input", {
    id, placeholder, dir: "auto", autocomplete: "off", autocapitalize: "none", enterkeyhint: "enter",
  });
  const element = h(".field.words", h("label", { for: id }, label), h(".words-box", chosen, input), problem, offered);
  let words = read() ?? [];
  let sending = 0;

  // Pressing a chip leaves the focus in the field, so a phone's keyboard stays as it is.
  const chip = (word, attributes, ...content) =>
    h("button.chip", { "data-key": word, onmousedown: (event) => event.preventDefault(), ...attributes }, content);

  function draw() {
    fill(chosen, words.map((word) => h("li", chip(word, {
      class: "sun",
      "aria-label": `Remove ${word}`,
      onclick: ({ detail }) => change(words.filter((each) => each !== word), detail === 0),
    }, h("bdi", word), icon("close")))));
    const all = typeof suggestions === "function" ? suggestions() : suggestions;
    const fresh = matchingWords(all, tidy(input.value).toLowerCase()).filter((word) => !words.includes(word));
    fill(offered, fresh.slice(0, SHOWN_SUGGESTIONS).map((word) =>
      chip(word, { "aria-label": `Add ${word}`, onclick: ({ detail }) => add(word, detail === 0) }, icon("plus"), h("bdi", word))));
  }

  async function change(next, byKeyboard) {
    const was = words;
    words = next;
    forgive();
    if (byKeyboard) input.focus();
    draw();
    sending++;
    try {
      await onChange(next, was);
    } catch (error) {
      if (element.isConnected) complain(error, next.filter((word) => !was.includes(word)).join(", "));
    }
    sending--;
    follow();
  }

  /** Refused words go back into the field, unless the next one is being typed there. */
  function complain(error, refused) {
    problem.textContent = `Not saved. ${error.message}`;
    problem.hidden = false;
    const text = input.value ? "" : refused;
    input.value ||= text;
    hold(input, { state: "refused", text, reason: error.message });
    if (text) dismiss(error.leftOut ?? []);
  }

  function forgive() {
    problem.hidden = true;
    hold(input, null);
  }

  function add(text, byKeyboard = false) {
    const next = [...new Set([...words, ...typedWords(text)])];
    input.value = "";
    if (next.length > words.length) change(next, byKeyboard);
    else draw();
  }

  function follow() {
    const stored = read();
    if (sending || !stored || stored.join("\n") === words.join("\n")) return;
    words = stored;
    draw();
  }

  const addTyped = () => input.value && problem.hidden && add(input.value);
  input.addEventListener("input", () => {
    forgive();
    input.value.endsWith(",") ? add(input.value) : draw();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add(input.value);
  });
  element.addEventListener("focusout", ({ relatedTarget }) => element.contains(relatedTarget) || addTyped());
  addEventListener("editor:leaving", addTyped);

  let started = false;
  const watching = [watch, watchSaving].map((source) => source(() => {
    if (!started || element.isConnected) return follow();
    for (const stop of watching) stop();
    removeEventListener("editor:leaving", addTyped);
  }));
  started = true;
  draw();
  return element;
}
