// @ts-check
// One card as a row of the list, edited in place. Enter saves it and moves on.

import { bindField } from "../editor/fields.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { limits, countChars, tidy } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { keepInPlace } from "./arranging.js";
import { fitSummary, lengthOf } from "./card-facts.js";
import { notesOn } from "./card-notes.js";
import { cardPath, changeCard, deck, tooLong, twinOf } from "./cards.js";
import { RATINGS } from "./ratings.js";

/** @typedef {import("./card-facts.js").Card} Card */
/** @typedef {{ tick: HTMLElement, onOpen: () => void, onStep: (step: number, control: string) => void }} Parts */

/**
 * Only a row that has the focus, or holds text that cannot be saved, is tied to the saving queue.
 * @type {Map<HTMLElement, { field: ReturnType<typeof bindField>, began: string }>}
 */
const editing = new Map();

/**
 * @param {string} id
 * @param {string} text
 */
function objection(id, text) {
  if (!deck.card(id)) return "This card was deleted while you were editing it.";
  const twin = /** @type {Card | undefined} */ (twinOf(text, id));
  if (twin) return `Already in the pack: ${twin.text}`;
  return text ? tooLong(text) : "A card cannot be empty.";
}

/**
 * The field's parent holds a hidden copy of the text, which gives both their height.
 * @param {any} row
 * @param {number} length
 */
function showLength(row, length) {
  $(".list-field", row).dataset.text = $("textarea", row).value;
  $(".list-length", row).textContent = length;
  $(".list-length", row).classList.toggle("problem", length > limits.MAX_CARD_CHARS);
}

/**
 * @param {string} id
 * @param {Parts} parts
 */
export function newRow(id, { tick, onOpen, onStep }) {
  const input = h("textarea", { rows: 1, dir: "auto", enterkeyhint: "next", "aria-label": "Card text" });
  const problem = h("p.problem.small.list-problem", { role: "alert" });
  const rating = h("select.list-rating", [{ value: "", label: "Unrated" }, ...RATINGS].map(({ value, label }) => h("option", { value }, label)));
  const row = h("li.list-row", tick, h(".list-field", input), problem, h(".list-notes"),
    h(".list-facts", rating, h("span.card-fit"), h("span.list-length", { title: "Characters" })),
    h("button.button.quiet.square.list-open", { onclick: onOpen }, icon("target")));
  const heldBack = () => (tidy(input.value) === deck.card(id)?.text ? null : objection(id, tidy(input.value)));

  function begin() {
    if (editing.has(row) || !deck.card(id)) return;
    const options = { path: cardPath(id), field: "text", read: () => deck.card(id)?.text, objection: (/** @type {string} */ text) => objection(id, text) };
    editing.set(row, { field: bindField(input, /** @type {any} */ (options)), began: input.value });
  }

  function typed() {
    problem.textContent = (tidy(input.value) && heldBack()) || "";
    input.ariaInvalid = problem.textContent ? "true" : null;
    showLength(row, countChars(input.value));
  }

  /** @param {string} text */
  function putBack(text) {
    input.value = text;
    input.dispatchEvent(new Event("input"));
  }

  function end() {
    // The window has lost the focus, and the row has not.
    if (document.activeElement === input || !deck.card(id)) return;
    if (!tidy(input.value)) putBack(deck.card(id).text);
    if (heldBack()) return;
    release(row);
    input.value = deck.card(id).text;
    typed();
  }

  /** @param {KeyboardEvent} event */
  function stepOf({ key, shiftKey, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return 0;
    if (key === "Enter") return shiftKey ? -1 : 1;
    const caret = input.selectionStart === input.selectionEnd && !shiftKey ? input.selectionStart : null;
    const oneLine = caret !== null && input.clientHeight < 2 * parseFloat(getComputedStyle(input).lineHeight) + 2 * parseFloat(getComputedStyle(input).paddingTop);
    if (key === "ArrowDown" && (oneLine || caret === input.value.length)) return 1;
    return key === "ArrowUp" && (oneLine || caret === 0) ? -1 : 0;
  }

  for (const control of [input, rating]) control.addEventListener("focus", () => deck.card(id) && keepInPlace(deck.card(id)));
  input.addEventListener("focus", begin);
  input.addEventListener("focusout", end);
  input.addEventListener("input", typed);
  input.addEventListener("editor:followed", typed);
  input.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") putBack(editing.get(row)?.began ?? input.value);
    const step = stepOf(event);
    if (!step) return;
    event.preventDefault();
    problem.textContent = heldBack() ?? "";
    if (problem.textContent) return;
    editing.get(row)?.field.commit();
    onStep(step, "textarea");
  });
  rating.addEventListener("change", () => changeCard(id, "rating", rating.value, deck.card(id).rating).catch(toastError));
  rating.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    onStep(event.shiftKey ? -1 : 1, "select");
  });
  return row;
}

/**
 * @param {any} row
 * @param {Card} card
 */
export function drawRow(row, card) {
  if (!editing.has(row)) {
    $("textarea", row).value = card.text;
    showLength(row, lengthOf(card));
  }
  const rating = $("select", row);
  rating.value = rating.dataset.rating = card.rating;
  rating.ariaLabel = `Rating of “${card.text}”`;
  $(".list-open", row).ariaLabel = `Open “${card.text}”`;
  $(".card-fit", row).textContent = fitSummary(card);
  fill($(".list-notes", row), notesOn(card, { withOriginal: true }));
}

/** @param {HTMLElement} row */
function release(row) {
  const field = editing.get(row)?.field;
  editing.delete(row);
  field?.release();
}

/** For rows that have left the page. Text that could not be saved joins the list of unsaved cards. */
export function releaseGoneRows() {
  for (const row of [...editing.keys()]) if (!row.isConnected) release(row);
}
