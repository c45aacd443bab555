// @ts-check
// The cards that are ticked, and the bar of what can be done to them.

import { showSelected } from "../editor/selection.js";
import { sendDialog } from "../editor/sending.js";
import { wordsDialog } from "../editor/words-dialog.js";
import { pack } from "../editor/pack.js";
import { $, $$, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { deck, rateCards, tagCards } from "./cards.js";
import { wordsOf } from "./fits.js";

/** @typedef {import("./card-facts.js").Card} Card */

/** @type {Set<string>} */
export const selected = new Set();
/** @type {Card[]} */
let matching = [];
/** @type {string | null} */
let lastTicked = null;

/** @type {() => Card[]} */
const chosen = () => [...selected].map((id) => deck.card(id)).filter(Boolean);

/** @param {Card[]} [cards] Those that the search and the filters let through, in their order. */
export function drawSelection(cards = matching) {
  matching = cards;
  for (const id of selected) if (!deck.card(id)) selected.delete(id);
  for (const box of $$("#cards .card-tick input")) box.checked = selected.has(box.value);
  const selectedHere = matching.filter(({ id }) => selected.has(id)).length;
  $("#selection").hidden = !selected.size;
  showSelected($("#selected-count"), selected.size, selectedHere);
  $("#select-all b").textContent = matching.length.toLocaleString("en");
  $("#select-all").hidden = selectedHere === matching.length;
}

/**
 * Shift ticks all that lie between this and the last.
 * @param {string} id
 */
export function newTick(id) {
  const box = h("input", { type: "checkbox", value: id });
  box.addEventListener("click", (/** @type {MouseEvent} */ { shiftKey }) => {
    const places = [id, shiftKey ? lastTicked : id].map((each) => matching.findIndex((card) => card.id === each)).filter((place) => place >= 0);
    for (const card of matching.slice(Math.min(...places), Math.max(...places) + 1)) {
      if (box.checked) selected.add(card.id);
      else selected.delete(card.id);
    }
    lastTicked = id;
    drawSelection();
  });
  return h("label.card-tick", box);
}

function tag() {
  /** @type {{ traits: string[] }[]} */
  const faces = /** @type {any} */ (pack).faces;
  const marked = chosen().filter(({ marks }) => Object.keys(marks).length).length;
  wordsDialog({
    title: `Tag ${counted(selected.size, "card")}`,
    note: marked ? `You picked faces yourself for ${counted(marked, "card")}, and that outranks the words.` : "",
    lists: { suits: "Fits anyone who is…", unless: "Unless they are…" },
    rows: chosen,
    // Only a word that some face has can make a card fit anyone, and jokes are mostly about traits.
    suggestions: () => [...faces.flatMap((face) => face.traits), ...faces.flatMap((face) => [...wordsOf(face)])],
    onChange: (list, word, wanted) => tagCards([...selected], list, word, wanted),
  });
}

$("#select-all").addEventListener("click", () => {
  for (const { id } of matching) selected.add(id);
  drawSelection();
  $("#select-none").focus();
});
$("#select-none").addEventListener("click", () => {
  selected.clear();
  drawSelection();
});
$("#rate-selected").addEventListener("change", () => {
  rateCards([...selected], $("#rate-selected").value);
  $("#rate-selected").selectedIndex = 0;
});
$("#tag-selected").addEventListener("click", tag);
$("#send-selected").addEventListener("click", () => sendDialog("card", [...selected], (ids) => {
  for (const id of ids) selected.delete(id);
  drawSelection();
  if (!selected.size) ($("#deck").hidden ? $("#new-card") : $("#open-tools")).focus({ preventScroll: true });
}));
