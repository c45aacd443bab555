// @ts-check
// One card as it lies in the deck.

import { $, fill, h } from "../lib/dom.js";
import { fitSummary } from "./card-facts.js";
import { notesOn } from "./card-notes.js";
import { ratingChip } from "./ratings.js";

/** @type {(parts: { tick: HTMLElement, onOpen: () => void }) => HTMLElement} */
export const newCard = ({ tick, onOpen }) => h("li.card.deck-card",
  h("button.card-text", { dir: "auto", onclick: onOpen }),
  h(".card-foot", h("span.card-rating"), h("span.card-fit")),
  tick);

/**
 * @param {any} element
 * @param {import("./card-facts.js").Card} card
 */
export function drawCard(element, card) {
  $(".card-text", element).textContent = card.text;
  $(".card-fit", element).textContent = fitSummary(card);
  fill($(".card-rating", element), ratingChip(card.rating), notesOn(card));
}
