// @ts-check
// Before the deal, on a board that the computer does not know: say so, and offer to teach it.

import { api } from "../../lib/api.js";
import { fill, h, icon } from "../../lib/dom.js";
import { counted } from "../../lib/text.js";
import { announce } from "../attention.js";
import { home, room, setup } from "../connection.js";
import { attempt, hasSeat } from "../parts.js";
import { ignorance, takeAcceptance } from "./late-offer.js";
import { lesson } from "./lesson.js";

/** @typedef {import("./lesson.js").Board} Board */

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function mountOffer(root, signal) {
  const path = `boards/${room.view.offer}`;
  const deal = (decline = false) => attempt(`${path}/deal`, { decline });
  const playAnyway = () => h("button.button.big", { onclick: () => deal(true) }, "Play anyway");
  const settings = h("button.button.quiet", { onclick: () => attempt("lobby") }, icon("settings"), "Change settings");

  /** @param {string} title @param {string} words @param {...unknown} rest */
  function say(title, words, ...rest) {
    fill(root, h("section.offer.stack", h("span.offer-mark", icon("computer")), h("h2", title), h("p", words), rest));
    announce(`${title}. ${words}`);
  }

  /** @param {Board} board @param {boolean} teaching */
  function offer(board, teaching) {
    const left = board.cards.filter(({ known }) => !known).length;
    const { slug } = room.view.pack;
    const faces = h(".offer-faces", board.faces.map(({ image, name }) => h("img", { src: `/images/${image}`, alt: name, width: 512, height: 512 })));
    if (!left) return say("The computer knows this board now", "It is ready when you are.", faces, h("button.button.primary.big", { onclick: () => deal() }, "Deal"), settings);
    if (teaching) return lesson(root, board, { path, deal, leave: load, restart: teach });
    say(
      ignorance(board),
      `Nobody has told it who fits ${left === board.cards.length ? "" : `${left} of `}this board’s ${counted(board.cards.length, "card")}, so it would play them on hunches. Show it, and then play this very board.`,
      faces,
      h(".offer-choices", h("button.button.primary.big", { onclick: teach }, `Teach it ${counted(left, "card")}`), playAnyway()),
      h(".row.centre",
        slug && board.strangers && [
          h("a.button.quiet", { href: `/packs/${slug}/faces/tag` }, icon("tag"), "Tag the faces"),
          h("a.button.quiet", { href: `/packs/${slug}/look` }, icon("eye"), "Let it look at the photos"),
        ],
        settings));
  }

  // The board is read afresh for a lesson, since another tab may have taught or edited it.
  const [load, teach] = [() => read(false), () => read(true)];

  /** @param {boolean} teaching */
  function read(teaching) {
    api("GET", `/api${home}/${path}`).then(
      (/** @type {Board} */ board) => signal.aborted || offer(board, teaching),
      (error) => signal.aborted || (error.status === 404 && error.body.error ? packGone(error) : unread(error, teaching)));
  }

  /** @type {(error: Error, teaching: boolean) => void} */
  const unread = ({ message }, teaching) => say("The computer does not know this pack", message,
    h(".offer-choices", h("button.button.primary.big", { onclick: () => read(teaching) }, "Try again"), playAnyway()), settings);

  /** @param {Error} error */
  const packGone = ({ message }) => say("This pack is no longer here",
    room.view.pack.slug ? message : "It was played from a file, which the Studio keeps only until it stops.",
    h("button.button.primary.big", { onclick: () => attempt("lobby") }, "Choose another pack"));

  if (room.view.is_host) read(takeAcceptance());
  else say("The computer does not know this pack", "It would play on hunches. The host can teach it this board’s cards first.", !setup.tv && hasSeat(room.view) && playAnyway());
  return () => {};
}
