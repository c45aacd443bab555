// Pages of paper, from the server's printout. The preview and the print are the same elements.

import { wait } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fitText } from "./fitting.js";
import { drawPiece, svg } from "./pieces.js";

/** WebKit, which is also every browser on an iPhone, keeps its margins whatever a page asks for. */
export const OWN_MARGINS = navigator.vendor.startsWith("Apple");
// It prints 90 of a page's pixels to the inch, not 96.
const MILLIMETRE = OWN_MARGINS ? 90 / 96 : 1;
const CARDS_AT_A_TIME = 200;

/** Only the middle that has ink on it, so that it can sit in the middle of whatever the margins leave. */
function drawSheet({ design, pieces, cut_marks: cutMarks }, { paper, needs, designs }) {
  const { width, height } = needs;
  const placed = pieces.map((piece) => {
    const { x, y, turn } = piece.place;
    return svg("g", { transform: `translate(${x} ${y}) rotate(${turn})` }, drawPiece(designs[design], piece));
  });
  const viewBox = [(paper.width - width) / 2, (paper.height - height) / 2, width, height].join(" ");
  const sheet = svg("svg", { class: "sheet", viewBox }, ...placed, svg("path", { class: "cut-marks", d: cutMarks }));
  sheet.style.cssText = `--width: ${width}; --height: ${height}`;
  return sheet;
}

/** Gives null if `wanted()` turns false on the way. A big pack takes seconds, so it lets the page breathe. */
export async function drawSheets(printout, wanted) {
  const { pages, paper } = printout;
  const sheets = [];
  while (sheets.length < pages.length) {
    if (sheets.length) await wait(0);
    if (!wanted()) return null;
    const start = sheets.length;
    for (let cards = 0; cards < CARDS_AT_A_TIME && sheets.length < pages.length; ) {
      const page = pages[sheets.length];
      sheets.push(drawSheet(page, printout));
      cards += page.pieces.length;
    }
    fitText(sheets.slice(start));
  }
  return pages.map(({ part, caption }, index) => h("figure.leaf", { "data-part": part },
    h(".paper", { style: `--paper-width: ${paper.width}; --paper-height: ${paper.height}; --mm: ${MILLIMETRE}mm` }, sheets[index]), h("figcaption", caption)));
}
