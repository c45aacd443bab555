// @ts-check
// Shrinks words until they fit their box, since a card may be three words or two hundred characters.

import { $$ } from "../../lib/dom.js";

const SMALLEST = 0.4;
/** Below this, breaking a word reads better than shrinking it. */
const SMALLEST_UNBROKEN = 0.6;
const STEP = 0.94;

/**
 * Gives whether the words fit in the end.
 * @param {HTMLElement} box
 * @param {number} smallest
 * @param {string} overflowWrap
 */
function shrink(box, smallest, overflowWrap) {
  const words = /** @type {HTMLElement} */ (box.firstElementChild);
  words.style.overflowWrap = overflowWrap;
  for (let scale = 1; scale > smallest; scale *= STEP) {
    box.style.setProperty("--fit", scale.toFixed(3));
    if (words.offsetHeight <= box.clientHeight + 1 && words.scrollWidth <= box.clientWidth + 1) return true;
  }
  return false;
}

/**
 * Sets `--fit`, which the styles multiply the font's size by, on every `[data-fit]` inside.
 * @param {HTMLElement} root
 */
export function fitWords(root) {
  for (const box of $$("[data-fit]", /** @type {any} */ (root))) {
    if (!shrink(box, SMALLEST_UNBROKEN, "normal")) shrink(box, SMALLEST, "");
  }
}
