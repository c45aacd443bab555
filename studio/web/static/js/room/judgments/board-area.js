// @ts-check
// The space that a board may fill.

import { h } from "../../lib/dom.js";

/** @param {HTMLElement} board */
export function boardArea(board) {
  const area = h(".board-area", board);
  if (CSS.supports("width", "1cqw")) return area;
  new ResizeObserver(([{ contentRect }]) => {
    board.style.setProperty("--across", `${contentRect.width}px`);
    board.style.setProperty("--down", `${contentRect.height}px`);
  }).observe(area);
  return area;
}
