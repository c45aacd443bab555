// The pack's cards as the author has them: what is stored, with the edits that are still on their way.

import { changedBy, hasValues, isAboutCards, rowAt } from "../editor/edits.js";
import { pack, watch } from "../editor/pack.js";
import { save, saveDeletion, watchSaving } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { counted, countChars, limits, newId, tidy } from "../lib/text.js";
import { toastError } from "../lib/toast.js";

const listeners = new Set();
const keys = new WeakMap();
let edits = [];
let lastEdits = "";
let byId = new Map();

/** Oldest first. A card with an unsent edit has `waiting`. */
export const deck = { cards: [], card: (id) => byId.get(id) };

export const cardPath = (id) => `/cards?id=${encodeURIComponent(id)}`;
export const cardAnchor = (id) => `#card-${encodeURIComponent(id)}`;

function rebuild() {
  byId = new Map(pack.cards.map((card) => [card.id, card]));
  for (const edit of edits.filter(({ path }) => isAboutCards(path))) {
    const { method, path, body } = edit;
    // A card that has been rewritten since stays in sight, as the author is going to be asked about it.
    if (method === "DELETE") for (const id of body.ids) if (hasValues(byId.get(id) ?? {}, body.was?.[id])) byId.delete(id);
    if (method === "POST") {
      for (const card of body.cards ?? [body]) {
        if (!byId.has(card.id)) byId.set(card.id, { suits: [], unless: [], marks: {}, rating: "", ...card, waiting: true });
      }
    }
    if (method === "PUT") {
      const rating = "rating" in body && { rating: body.rating };
      for (const id of body.ids ?? []) if (byId.has(id)) byId.set(id, { ...byId.get(id), ...rating, waiting: true });
    }
    const changed = method === "PATCH" && byId.get(rowAt(path).id);
    if (changed) byId.set(changed.id, { ...changedBy(changed, edit), waiting: true });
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

export function tooLong(text) {
  const over = countChars(text) - limits.MAX_CARD_CHARS;
  return over > 0 ? `Too long by ${counted(over, "character")}.` : null;
}

/** The queue lists a card that is refused. */
export const addCard = (text, details = {}) => save("POST", "/cards", { ...details, id: newId(), text }).catch(() => {});

/** Each is `{text, face}`, where `face` is the id of a face that the card fits, if any. */
export function addCards(wanted) {
  const cards = wanted.map(({ text }) => ({ id: newId(), text }));
  const fitting = Object.fromEntries(wanted.flatMap(({ face }, index) => (face ? [[cards[index].id, face]] : [])));
  return save("POST", "/cards/many", { cards, fitting });
}

export const changeCard = (id, field, value, was) =>
  save("PATCH", cardPath(id), { set: { [field]: value }, was: { [field]: was } });

export function rateCards(ids, rating) {
  save("PUT", "/cards/rating", { ids, rating })
    .then(({ rated, step }) => step && toastUndo(rating ? `Rated ${counted(rated, "card")} ${rating}.` : `Took the rating off ${counted(rated, "card")}.`, step), toastError);
}

/** `field` is "suits" or "unless". */
export function tagCards(ids, field, word, wanted) {
  save("PUT", "/cards/words", { ids, field, word, wanted }).then(({ tagged, step }) =>
    step && toastUndo(wanted ? `Added “${word}” to ${counted(tagged, "card")}.` : `Took “${word}” off ${counted(tagged, "card")}.`, step), toastError);
}

export function deleteCards(ids) {
  saveDeletion("/cards", ids.map(deck.card).filter(Boolean), ["text", "suits", "unless"])
    .then(({ deleted, step }) => deleted && toastUndo(`Deleted ${counted(deleted, "card")}.`, step), toastError);
}

watch(rebuild);
watchSaving((saving) => {
  // Every key that is typed in a field comes by here, and a large deck is slow to rebuild.
  const now = JSON.stringify(saving.edits);
  if (now === lastEdits) return;
  [edits, lastEdits] = [saving.edits, now];
  rebuild();
});
