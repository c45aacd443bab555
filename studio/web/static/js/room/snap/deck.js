// The 52 cards as elements, made once so that turning one never waits for its picture.

import { wait } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tileUrl } from "../connection.js";

const RANKS = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"];
const SUITS = ["spades", "hearts", "diamonds", "clubs"];
const ATTEMPTS = 3;

/** A picture that never loads leaves its name in its place, and the game goes on. */
async function decode(image) {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      return await image.decode();
    } catch {
      await wait(300 * attempt);
      image.src = image.getAttribute("src");
    }
  }
}

export const cardBack = () => h("img", { src: "/static/cards/back.svg", alt: "", draggable: "false" });

/** `faces` are the 13 that stand for the ranks, or null for playing cards. */
export function createDeck(faces) {
  const nameOf = ({ rank, suit }) => (faces ? faces[rank].name : `${RANKS[rank]} of ${SUITS[suit]}`);
  const make = (card) => {
    const src = faces ? tileUrl(faces[card.rank].image) : `/static/cards/${card.rank}-${card.suit}.svg`;
    return h(faces ? ".playing-card.portrait" : ".playing-card", { "data-rank": card.rank },
      h("img", { src, alt: nameOf(card), decoding: "sync", draggable: "false" }),
      faces && h("span.one-line", { dir: "auto", "aria-hidden": true }, nameOf(card)));
  };
  const cards = RANKS.map((_, rank) => SUITS.map((_, suit) => make({ rank, suit })));
  const images = [cardBack(), ...cards.flat().map((card) => card.firstChild)];
  return {
    nameOf,
    /** Height over width. */
    shape: faces ? 1.22 : 1.4,
    loaded: Promise.all(images.map(decode)),
    card: ({ rank, suit }) => cards[rank][suit],
    copy: ({ rank, suit }) => cards[rank][suit].cloneNode(true),
  };
}
