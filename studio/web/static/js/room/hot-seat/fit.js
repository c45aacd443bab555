// @ts-check
// Shrinks words until they fit their box, since a card may be three words or two hundred characters.

import { $$ } from "../../lib/dom.js";

const SMALLEST = 0.4;
const STEP = 0.94;

/**
 * Sets `--fit`, which the styles multiply the font's size by, on every `[data-fit]` inside.
 * @param {HTMLElement} root
 */
export function fitWords(root) {
  for (const box of $$("[data-fit]", /** @type {any} */ (root))) {
    for (let scale = 1; scale > SMALLEST; scale *= STEP) {
      box.style.setProperty("--fit", scale.toFixed(3));
      const words = box.firstElementChild;
      if (words.offsetHeight <= box.clientHeight + 1 && words.scrollWidth <= box.clientWidth + 1) break;
    }
  }
}
