// @ts-check
// The bar that asks "Same joke?" about each rewritten card in turn. It never takes the focus or blocks typing.

import { $, $$, fill, h, icon } from "../lib/dom.js";
import { deck, watchDeck } from "./cards.js";
import { answer, isInDoubt, sameJoke, watchAnswers } from "./same-joke.js";

/** @typedef {import("./same-joke.js").Card} Card */

const bar = h("section.panel.rewritten", { id: "rewritten", "aria-label": "Rewritten cards", "aria-live": "polite", hidden: true });
let editors = 0;
/** Put off until the next visit, or the next rewrite. */
let later = new Set();
/** @type {string | undefined} */
let showing;
let drawn = "";

/**
 * Keep quiet while a card is open in its editor, which asks for itself. Gives the function that ends that.
 * @param {string} id
 */
export function askedElsewhere(id) {
  editors++;
  draw();
  return () => {
    editors--;
    showing = id;
    draw();
  };
}

/** Half-typed text is no rewrite yet. */
function beingTyped() {
  const field = document.activeElement;
  return field?.matches("textarea, input:not([type=checkbox])") ? field.closest("[data-id]")?.getAttribute("data-id") : null;
}

function draw() {
  const typed = beingTyped();
  const cards = /** @type {Card[]} */ (deck.cards).filter((card) => isInDoubt(card) && !card.waiting && card.id !== typed);
  const card = cards.find(({ id }) => id === showing) ?? cards[0];
  const hadFocus = bar.contains(document.activeElement);
  bar.hidden = editors > 0 || cards.every(({ id }) => later.has(id));
  if (bar.hidden && hadFocus) $("#main").focus({ preventScroll: true });
  const ids = cards.map(({ id }) => id);
  const state = JSON.stringify([card?.text, ids]);
  if (bar.hidden || state === drawn) return;
  [showing, drawn] = [card.id, state];
  const putOff = () => {
    later = new Set(ids);
    draw();
  };
  /** @type {(label: string, same: boolean) => HTMLElement} */
  const all = (label, same) => h("button.button.quiet.small", { onclick: () => answer(ids, same) }, label);
  fill(bar, sameJoke(card, { showText: true }),
    h("button.button.quiet.square", { "aria-label": "Ask me later", onclick: putOff }, icon("close")),
    ids.length > 1 && h(".row.rewritten-all",
      h("span.small.grow", `1 of ${ids.length.toLocaleString("en")}`), all("All the same", true), all("All new jokes", false)));
  if (hadFocus && !bar.contains(document.activeElement)) $$("button", bar)[0].focus();
}

$("#deck").before(bar);
watchDeck(draw);
watchAnswers(draw);
document.addEventListener("focusout", ({ target }) => bar.contains(target) || setTimeout(draw));
