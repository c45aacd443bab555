// The deck: the pack's cards a part at a time, as cards or as a list, to search, open and delete.

import { pack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { $, syncList } from "../lib/dom.js";
import { searchFor, searchKeys } from "../lib/search.js";
import { counted } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import "./above-audience.js";
import { arranged, clearFilters, forgetPlaces, isFiltered, isList, isWaiting, keepInPlace, watchArrangement } from "./arranging.js";
import { cardEditor } from "./card-editor.js";
import { changes, findings } from "./card-facts.js";
import { cardAnchor, deck, deleteCards, watchDeck } from "./cards.js";
import "./composer.js";
import { drawCard, newCard } from "./deck-card.js";
import { drawRow, newRow, releaseGoneRows } from "./list-row.js";
import "./replacing.js";
import { drawSelection, newTick, selected } from "./selecting.js";
import "../ideas/dealer.js";

const PART = 60;
const drawn = new WeakMap();
const keyOf = searchKeys((card) => card.text);
let matching = [];
let shown = PART;
let open = null;

function createCard({ id }) {
  if (id === open?.slot) return open.editor.element;
  const parts = { tick: newTick(id), onOpen: () => openCard(id), onStep: (step, control) => stepFrom(id, step, control) };
  return isList() ? newRow(id, parts) : newCard(parts);
}

function updateCard(element, card) {
  if (card.id === open?.slot) return;
  const from = [card, pack.faces, changes.byId, findings.byId];
  if (drawn.get(element)?.every((each, index) => each === from[index])) return;
  drawn.set(element, from);
  element.id = `card-${card.id}`;
  element.classList.toggle("waiting", Boolean(card.waiting));
  $(".card-tick input", element).setAttribute("aria-label", `Select “${card.text}”`);
  (isList() ? drawRow : drawCard)(element, card);
}

function drawView() {
  const list = $("#cards");
  if (list.classList.contains("card-list") === isList()) return;
  for (const child of [...list.children]) if (child !== open?.editor.element) child.remove();
  list.classList.toggle("card-list", isList());
  list.classList.toggle("deck", !isList());
  $("#list-keys").hidden = !isList();
}

function draw() {
  if (open && !deck.card(open.id)) release({ rescue: true });
  const query = $("#search").value.trim();
  const found = searchFor(query);
  if (open) keepInPlace(deck.card(open.id));
  matching = arranged(deck.cards, (card) => !query || found(keyOf(card)));

  const items = matching.slice(0, shown).map((card) => (card.id === open?.id ? { id: open.slot } : card));
  if (open && !items.some(({ id }) => id === open.slot)) items.unshift({ id: open.slot });
  drawView();
  syncList($("#cards"), items, createCard, updateCard);
  drawSelection(matching);

  const all = counted(deck.cards.length, "card");
  const count = query || isFiltered() ? `${matching.length.toLocaleString("en")} of ${all}` : all;
  if ($("#deck-count").textContent !== count) $("#deck-count").textContent = count;
  $("#deck").hidden = !deck.cards.length;
  $("#no-match").hidden = matching.length > 0 || isWaiting();
  $("#no-match").textContent = isFiltered() ? "No card passes these filters. Take one off." : "No card has those words. Try fewer, or write it above.";
  $("#more-cards").hidden = matching.length <= shown;
}

/** Taking away a field that has the focus saves it, and that must not draw the deck in the middle of a drawing. */
let drawing = null;
function redraw() {
  if (drawing) return void (drawing.again = true);
  drawing = { again: true };
  try {
    while (drawing.again) {
      drawing.again = false;
      draw();
      releaseGoneRows();
    }
  } finally {
    drawing = null;
  }
}

/** Move the focus to the same control of the next row, or of the one before. */
function stepFrom(id, step, control) {
  const rows = matching.filter((card) => card.id !== open?.id);
  const place = rows.findIndex((card) => card.id === id) + step;
  if (place >= shown - 1) showMore();
  const next = rows[place] && $(control, document.getElementById(`card-${rows[place].id}`));
  next?.focus({ preventScroll: true });
  next?.setSelectionRange?.(next.value.length, next.value.length);
  next?.closest("li").scrollIntoView({ block: "nearest" });
}

function release(options) {
  const { editor } = open;
  open = null;
  if (!isList()) forgetPlaces();
  editor.release(options);
  history.replaceState(null, "", location.pathname);
}

const OPENER = ".card-text, .list-open";
const focusCard = (id) => ($(OPENER, document.getElementById(`card-${id}`) ?? document) ?? $("#new-card")).focus();

async function closeCard() {
  const closing = open;
  if (!(await closing.editor.mayClose())) return false;
  if (open === closing) release();
  redraw();
  focusCard(closing.id);
  return true;
}

function remove(ids) {
  const doomed = new Set(ids);
  const next = matching.slice(matching.findIndex(({ id }) => doomed.has(id))).find(({ id }) => !doomed.has(id));
  if (doomed.has(open?.id)) release();
  deleteCards(ids);
  focusCard(next?.id);
}

async function openCard(id) {
  if (open?.id === id) return open.editor.focus();
  if (open && !(await closeCard())) return history.replaceState(null, "", cardAnchor(open.id));
  if (!deck.card(id)) return toast("That card is no longer in the pack.", { bad: true });
  // The editor takes the card's place under another key, so that the list swaps the two elements.
  open = { id, slot: `\n${id}`, editor: cardEditor(id, { onDone: closeCard, onDelete: () => remove([id]) }) };
  history.replaceState(null, "", cardAnchor(id));
  redraw();
  open.editor.focus();
}

function followAddress() {
  if (!location.hash.startsWith("#card-")) return;
  const id = new URLSearchParams(`id=${location.hash.slice("#card-".length).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  openCard(id);
}

function search() {
  forgetPlaces();
  shown = PART;
  redraw();
}

function showMore() {
  shown += PART;
  redraw();
}

$("#search").addEventListener("input", search);
$("#composer").addEventListener("card-added", () => {
  $("#search").value = "";
  clearFilters();
  search();
});
$("#more-cards").addEventListener("click", showMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore(), { rootMargin: "600px" }).observe($("#more-cards"));
$("#delete-selected").addEventListener("click", () => remove([...selected]));
$("#download").addEventListener("click", async (event) => {
  if (!deck.cards.some((card) => card.waiting)) return;
  event.preventDefault();
  if (await settle()) $("#download").click();
});
addEventListener("hashchange", followAddress);

watchArrangement((chosen) => (chosen ? search() : redraw()));
watchDeck(redraw);
followAddress();
