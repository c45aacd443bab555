// Pages of paper, from the server's plan. The preview and the print are the same elements.

import { wait } from "../lib/api.js";
import { $, h } from "../lib/dom.js";
import { fitText } from "./fitting.js";
import { back, front, pixelsPerMm } from "./pieces.js";

export const CSS_PIXELS_PER_MM = 96 / 25.4;
const CARDS_AT_A_TIME = 200;

function placed(piece, run, { x, y, turn }) {
  const scale = CSS_PIXELS_PER_MM / pixelsPerMm(run);
  // Layout rounds to whole pixels and a transform does not, so fronts and backs meet exactly.
  piece.style.transform = `translate(${x}mm, ${y}mm) rotate(${turn}deg) scale(${scale}) translate(-50%, -50%)`;
  return piece;
}

function cutMarks(lines, { width, height }) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "cut-marks");
  svg.setAttribute("aria-hidden", "true");
  Object.assign(svg.style, { width: `${width}mm`, height: `${height}mm` });
  path.setAttribute("transform", `scale(${CSS_PIXELS_PER_MM})`);
  path.setAttribute("d", lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join(""));
  svg.append(path);
  return svg;
}

const page = (run, caption, ...content) =>
  h("figure.leaf", { "data-part": run.part }, h(".paper", h(".sheet", content)), h("figcaption", caption));

/** Gives null if `wanted()` turns false on the way. A big pack takes seconds, so it lets the page breathe. */
export async function drawSheets(plan, wanted) {
  const pages = [];
  for (const run of plan.runs) {
    const fronts = Array.from({ length: run.count }, (_, index) => front(run, index, plan));
    const reverse = run.backs.length ? back(run, plan) : null;
    if (reverse) fitText([reverse]);
    for (let start = 0; start < run.count; start += CARDS_AT_A_TIME) {
      if (start) await wait(0);
      if (!wanted()) return null;
      fitText(fronts.slice(start, start + CARDS_AT_A_TIME));
    }
    for (let sheet = 1; sheet <= run.sheets; sheet++) {
      const cards = fronts.splice(0, run.fronts.length);
      const title = $(`#label-${run.part}`).textContent + (run.sheets > 1 ? `, ${sheet} of ${run.sheets}` : "");
      pages.push(page(run, title,
        cards.map((card, index) => placed(card, run, run.fronts[index])),
        cutMarks(sheet < run.sheets ? run.marks : run.last_marks, plan.paper)));
      if (reverse) pages.push(page(run, `${title}: back`, cards.map((_, index) => placed(reverse.cloneNode(true), run, run.backs[index]))));
    }
  }
  return pages;
}
