// A card or a whole sheet, from the layers of its design in `studio/printing/layers.py`. Each is drawn at one size and
// scaled onto the paper, so a browser's smallest font size never spoils a small card.

import { tileUrl } from "../editor/pack.js";
import { h } from "../lib/dom.js";
import { fitted } from "./fitting.js";

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Moved by a transform, since WebKit breaks the lines at a `y` that is past the height of a page. */
const boxed = ([x, y, width, height], content) => svg("foreignObject", { transform: `translate(${x} ${y})`, width, height }, content);

const paragraph = ({ text, rtl, lead, marker }) =>
  h("span.paragraph", { dir: rtl ? "rtl" : "ltr" }, marker && h("b.marker", marker), h("span", lead && h("b", lead), text));

const DRAW = {
  art: (layer) => Object.assign(svg("g", { "aria-hidden": true }), { innerHTML: layer.svg }),

  picture({ box, image, radius, turn }, piece) {
    const [x, y, width, height] = box;
    const tile = h("img", { src: tileUrl(image ? { image } : piece), alt: "" });
    tile.style.borderRadius = `${radius}px`;
    return svg("g", { transform: `rotate(${turn} ${x + width / 2} ${y + height / 2})` }, boxed(box, tile));
  },

  words({ name, box, largest, paragraphs, weight, colour, align, from_top: fromTop, line_height: lineHeight }, piece) {
    const words = fitted(name, (paragraphs.length ? paragraphs : [piece.words[name]]).map(paragraph), largest);
    Object.assign(words.style, { fontWeight: weight, color: colour, textAlign: align, alignItems: fromTop ? "start" : "center", lineHeight });
    return boxed(box, words);
  },
};

/** Its middle is at 0, 0, and its units are millimetres. */
export const drawPiece = ({ width, height, scale, layers }, piece) =>
  svg("g", { transform: `scale(${scale}) translate(${-width / 2} ${-height / 2})` }, ...layers.map((layer) => DRAW[layer.kind](layer, piece)));
