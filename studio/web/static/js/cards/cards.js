// The pack's cards as the author has them: what is stored, with the edits that are still on their way.

import { pack, watch } from "../editor/pack.js";
import { save, toastUndo, watchSaving } from "../editor/saving.js";
import { counted, countChars, limits, newId, tidy } from "../lib/text.js";
import { toastError } from "../lib/toast.js";

const CHANGE = "/cards?id=";
const listeners = new Set();
const keys = new WeakMap();
let edits = [];
let byId = new Map();

/** Oldest first. A card with an unsent edit has `waiting`. */
export const deck = { cards: [], card: (id) => byId.get(id) };

export const cardPath = (id) => CHANGE + encodeURIComponent(id);
export const cardAnchor = (id) => `#card-${encodeURIComponent(id)}`;

function rebuild() {
  byId = new Map(pack.cards.map((card) => [card.id, card]));
  for (const { method, path, body } of edits.filter((edit) => edit.path.startsWith("/cards"))) {
    if (method === "DELETE") for (const id of body.ids) byId.delete(id);
    if (method === "POST") {
      for (const { id, text } of body.cards ?? [body]) {
        if (!byId.has(id)) byId.set(id, { id, text, suits: [], unless: [], marks: {}, waiting: true });
      }
    }
    const changed = method === "PATCH" && byId.get(decodeURIComponent(path.slice(CHANGE.length)));
    if (changed) byId.set(changed.id, { ...changed, ...body.set, waiting: true });
  }
  deck.cards = [...byId.values()];
  for (const listener of listeners) listener();
}

export function watchDeck(listener) {
  listeners.add(listener);
  listener();
  return () => listeners.delete(listener);
}

/** As `repeat_key` in studio/pack/text.py, which has the last word. */
export function repeatKey(text) {
  const folded = tidy(text).toLowerCase().replaceAll("ß", "ss").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return folded.replace(/[.!?… ]+$/, "") || folded;
}

export function keyOf(card) {
  if (!keys.has(card)) keys.set(card, repeatKey(card.text));
  return keys.get(card);
}

export function twinOf(text, exceptId) {
  const key = repeatKey(text);
  return deck.cards.find((card) => card.id !== exceptId && keyOf(card) === key);
}

/** A test for a repeat key: whether it has every word of the search. */
export function searchFor(query) {
  const words = repeatKey(query).split(" ").filter(Boolean);
  return (key) => words.every((word) => key.includes(word));
}

export function tooLong(text) {
  const over = countChars(text) - limits.MAX_CARD_CHARS;
  return over > 0 ? `Too long by ${counted(over, "character")}.` : null;
}

export const addCard = (text) => save("POST", "/cards", { id: newId(), text });

export const addCards = (texts) => save("POST", "/cards/many", { cards: texts.map((text) => ({ id: newId(), text })) });

export const changeCard = (id, field, value, was) =>
  save("PATCH", cardPath(id), { set: { [field]: value }, was: { [field]: was } });

export function deleteCards(ids) {
  save("DELETE", "/cards", { ids }).then(({ deleted }) => deleted && toastUndo(`Deleted ${counted(deleted, "card")}.`), toastError);
}

watch(rebuild);
watchSaving((saving) => {
  edits = saving.edits;
  rebuild();
});
