// @ts-check
// Remarks under a card. Its changes and findings show while the deck is sorted or filtered by them.

import { h } from "../lib/dom.js";
import { changes } from "./card-facts.js";
import { FINDINGS, findingsOf } from "./orders.js";

/**
 * @param {import("./card-facts.js").Card} card
 * @param {{ withOriginal?: boolean }} options
 * @returns {HTMLElement[]}
 */
export function notesOn(card, { withOriginal = false } = {}) {
  const change = changes.byId?.get(card.id);
  const was = withOriginal && change?.was !== card.text && change?.was;
  const notes = [
    card.borrowed && "Borrowed",
    change && (change.status === "new" ? "New" : !was && "Changed"),
    card.in_doubt && FINDINGS.rewritten,
    ...findingsOf(card).map((kind) => FINDINGS[/** @type {keyof typeof FINDINGS} */ (kind)]),
  ];
  return [...[...new Set(notes)].filter(Boolean).map((note) => h("span.card-note", note)), ...(was ? [h("span.card-was", "Was: ", h("bdi", was))] : [])];
}
