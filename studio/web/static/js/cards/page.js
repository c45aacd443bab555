// The deck: the pack's cards, newest first and a part at a time, to search, open, select and delete.

import { pack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { showSelected } from "../editor/selection.js";
import { $, fill, h, syncList } from "../lib/dom.js";
import { searchFor, searchKeys } from "../lib/search.js";
import { counted } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import "./above-audience.js";
import { cardEditor } from "./card-editor.js";
import { cardAnchor, deck, deleteCards, rateCards, watchDeck } from "./cards.js";
import "./composer.js";
import { cardFits } from "./fits.js";
import { ratingChip } from "./ratings.js";
import "../ideas/dealer.js";

const PART = 60;
const selected = new Set();
const drawn = new WeakMap();
const keyOf = searchKeys((card) => card.text);
let matching = [];
let shown = PART;
let lastTicked = null;
let open = null;

function fitSummary(card) {
  if (card.waiting) return "Saving…";
  const verdicts = pack.faces.map((face) => cardFits(card, face));
  const known = verdicts.filter((verdict) => verdict !== null).length;
  return known ? `Fits ${verdicts.filter(Boolean).length} of ${known}` : "";
}

function createCard({ id }) {
  if (id === open?.slot) return open.editor.element;
  return h("li.card.deck-card",
    h("button.card-text", { dir: "auto", onclick: () => openCard(id) }),
    h(".card-foot", h("span.card-rating"), h("span.card-fit")),
    h("label.card-tick", h("input", { type: "checkbox", onclick: (event) => tick(id, event) })));
}

function updateCard(element, card) {
  if (card.id === open?.slot) return;
  $("input", element).checked = selected.has(card.id);
  const last = drawn.get(element);
  if (last?.card === card && last.faces === pack.faces) return;
  drawn.set(element, { card, faces: pack.faces });
  element.id = `card-${card.id}`;
  element.classList.toggle("waiting", Boolean(card.waiting));
  $(".card-text", element).textContent = card.text;
  $(".card-fit", element).textContent = fitSummary(card);
  fill($(".card-rating", element), ratingChip(card.rating), card.borrowed && h("span", "Borrowed"));
  $("input", element).setAttribute("aria-label", `Select “${card.text}”`);
}

function draw() {
  if (open && !deck.card(open.id)) release({ rescue: true });
  const query = $("#search").value.trim();
  const found = searchFor(query);
  matching = deck.cards.filter((card) => !query || card.id === open?.id || found(keyOf(card))).reverse();
  for (const id of selected) if (!deck.card(id)) selected.delete(id);
  const selectedHere = matching.filter(({ id }) => selected.has(id)).length;

  const items = matching.slice(0, shown).map((card) => (card.id === open?.id ? { id: open.slot } : card));
  if (open && !items.some(({ id }) => id === open.slot)) items.unshift({ id: open.slot });
  syncList($("#cards"), items, createCard, updateCard);

  const all = counted(deck.cards.length, "card");
  const count = query ? `${matching.length.toLocaleString("en")} of ${all}` : all;
  if ($("#deck-count").textContent !== count) $("#deck-count").textContent = count;
  $("#deck").hidden = !deck.cards.length;
  $("#no-match").hidden = matching.length > 0;
  $("#more-cards").hidden = matching.length <= shown;
  $("#selection").hidden = !selected.size;
  showSelected($("#selected-count"), selected.size, selectedHere);
  $("#select-all b").textContent = matching.length.toLocaleString("en");
  $("#select-all").hidden = selectedHere === matching.length;
}

function tick(id, { target, shiftKey }) {
  const places = [id, shiftKey ? lastTicked : id].map((each) => matching.findIndex((card) => card.id === each)).filter((place) => place >= 0);
  for (const card of matching.slice(Math.min(...places), Math.max(...places) + 1)) {
    if (target.checked) selected.add(card.id);
    else selected.delete(card.id);
  }
  lastTicked = id;
  draw();
}

function release(options) {
  const { editor } = open;
  open = null;
  editor.release(options);
  history.replaceState(null, "", location.pathname);
}

const focusCard = (id) => (document.getElementById(`card-${id}`)?.firstElementChild ?? $(".card-text") ?? $("#new-card")).focus();

async function closeCard() {
  const closing = open;
  if (!(await closing.editor.mayClose())) return false;
  if (open === closing) release();
  draw();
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
  draw();
  open.editor.focus();
}

function followAddress() {
  if (!location.hash.startsWith("#card-")) return;
  const id = new URLSearchParams(`id=${location.hash.slice("#card-".length).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  openCard(id);
}

function search() {
  shown = PART;
  draw();
}

function showMore() {
  shown += PART;
  draw();
}

$("#search").addEventListener("input", search);
$("#composer").addEventListener("card-added", () => {
  $("#search").value = "";
  search();
});
$("#more-cards").addEventListener("click", showMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore(), { rootMargin: "600px" }).observe($("#more-cards"));
$("#select-all").addEventListener("click", () => {
  for (const { id } of matching) selected.add(id);
  draw();
  $("#select-none").focus();
});
$("#select-none").addEventListener("click", () => {
  selected.clear();
  draw();
});
$("#rate-selected").addEventListener("change", ({ target }) => {
  rateCards([...selected], target.value);
  target.selectedIndex = 0;
});
$("#delete-selected").addEventListener("click", () => remove([...selected]));
$("#download").addEventListener("click", async (event) => {
  if (!deck.cards.some((card) => card.waiting)) return;
  event.preventDefault();
  if (await settle()) $("#download").click();
});
addEventListener("hashchange", followAddress);

watchDeck(draw);
followAddress();
