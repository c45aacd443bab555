// @ts-check
// Teaching the computer one board: a card, tap the faces that it fits, next. Each card is saved as it is left.

import { fill, h, icon } from "../../lib/dom.js";
import { toastError } from "../../lib/toast.js";
import { act } from "../connection.js";
import { boardArea } from "./board-area.js";

/**
 * @typedef {{ id: string, text: string, stamp: string, fits: string[], known: boolean }} Card
 * @typedef {{ faces: { id: string, name: string, image: string }[], cards: Card[], strangers: boolean }} Board
 */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };

/**
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {{ path: string, deal: () => unknown, leave: () => void, restart: () => void }} offer
 */
export function lesson(root, board, { path, deal, leave, restart }) {
  const cards = board.cards.filter(({ known }) => !known);
  const picks = cards.map(({ fits }) => new Set(fits));
  let place = 0;
  let touched = false;
  let saving = false;

  const tiles = board.faces.map(({ id, name, image }, index) => h("button.slot", {
    onclick: () => {
      if (saving) return;
      if (!picks[place].delete(id)) picks[place].add(id);
      touched = true;
      draw();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key in ARROWS) tiles[index + ARROWS[event.key]]?.focus();
      else if (event.key !== "Enter") return;
      else if (!event.repeat) next();
      event.preventDefault();
    },
  }, h("span.flipper", h(".tile", h("img", { src: `/images/${image}`, alt: "", draggable: "false" }), h("span.tile-name", { dir: "auto" }, name))), h("span.lesson-tick", icon("check"))));

  const [count, progress] = [h("b"), h("progress", { max: cards.length, "aria-label": "Cards taught" })];
  const text = h("span.grow", { dir: "auto", "aria-live": "polite" });
  const confirm = h("button.button.primary.big.grow", { onclick: next });

  function draw() {
    const fitting = picks[place].size;
    count.textContent = `Card ${place + 1} of ${cards.length}`;
    progress.setAttribute("value", String(place));
    if (text.textContent !== cards[place].text) text.textContent = cards[place].text;
    confirm.textContent = `Fits ${fitting || "nobody"}, ${place === cards.length - 1 ? "deal" : "next"}`;
    tiles.forEach((tile, index) => tile.setAttribute("aria-pressed", String(picks[place].has(board.faces[index].id))));
  }

  /** Stays on the card, picks and all, if they could not be saved. @param {() => unknown} then */
  async function save(then) {
    if (saving) return;
    saving = true;
    try {
      await act(`${path}/marks`, { card: cards[place].id, stamp: cards[place].stamp, fits: [...picks[place]] });
      touched = false;
      await then();
    } catch (error) {
      toastError(error);
      // The pack was edited meanwhile, so the same picks would only be refused again.
      if (/** @type {{ status?: number }} */ (error).status === 409) restart();
    } finally {
      saving = false;
    }
  }

  /** @param {number} by */
  function step(by) {
    [place, touched] = [place + by, false];
    draw();
  }

  function next() {
    save(() => (place === cards.length - 1 ? deal() : step(1)));
  }

  /** A card that was not touched has not been judged. @param {() => unknown} then */
  const keeping = (then) => (touched ? save(then) : saving || then());

  fill(root, h(".match.lesson",
    h(".lesson-head", h(".grow", count, progress), h("button.button.quiet", { onclick: () => keeping(deal) }, "Deal now")),
    boardArea(h(".board", { role: "group", "aria-label": "Faces that this card fits" }, tiles)),
    h("section.dock", { "aria-label": "The card" },
      h("p.prompt", "Tap everyone that it ", h("b", "fits"), "."),
      h(".card.asked", text),
      h(".dock-buttons", h("button.button.big.lesson-back", { "aria-label": "Back", onclick: () => keeping(() => (place ? step(-1) : leave())) }, icon("back")), confirm))));
  draw();
  tiles[0].focus({ preventScroll: true });
}
