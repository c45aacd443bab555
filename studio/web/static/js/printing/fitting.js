// Finding the largest type at which each text fits its box, by measuring it in the browser's own fonts.

import { $$, h } from "../lib/dom.js";

const HALVINGS = 7;
// Below this share of the largest size, breaking a long word reads better than shrinking for it.
const WHOLE_WORDS_DOWN_TO = 0.4;
// A printer's text can be a hair wider than the screen's.
const SAFETY = 0.97;

/** A box for text of any length, in type of up to `largest` pixels. */
export const fitted = (kind, text, largest) => h(`.fit.${kind}`, { "data-largest": largest }, h("span", text));

const overflows = ({ box, text }) => text.scrollWidth > text.clientWidth || text.offsetHeight > box.clientHeight * SAFETY;

/** All are set and then all measured, so the page is laid out a few times however many there are. */
function tooBig(trials, sizeOf) {
  for (const trial of trials) trial.text.style.fontSize = `${sizeOf(trial)}px`;
  return trials.map(overflows);
}

/** Fit the boxes in elements that are not yet on the page. */
export function fitText(elements) {
  const bench = h(".print-bench", { "aria-hidden": true });
  for (const element of elements) bench.append(element);
  document.body.append(bench);
  const all = $$(".fit", bench).map((box) => ({ box, text: box.firstElementChild, fits: 0, fails: Number(box.dataset.largest) }));
  const shrinking = tooBig(all, ({ fails }) => fails).flatMap((big, index) => (big ? [all[index]] : []));
  tooBig(shrinking, ({ fails }) => fails * WHOLE_WORDS_DOWN_TO).forEach((big, index) => {
    if (big) shrinking[index].text.style.overflowWrap = "anywhere";
  });
  const middle = ({ fits, fails }) => (fits + fails) / 2;
  for (let round = 0; round < HALVINGS; round++) {
    tooBig(shrinking, middle).forEach((big, index) => {
      shrinking[index][big ? "fails" : "fits"] = middle(shrinking[index]);
    });
  }
  for (const trial of shrinking) trial.text.style.fontSize = `${(trial.fits || middle(trial)) * SAFETY}px`;
  bench.remove();
}
