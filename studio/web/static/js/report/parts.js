// Links, faces and long lists, as the report shows them.

import { pack, tileUrl } from "../editor/pack.js";
import { $$, h } from "../lib/dom.js";

export const home = `/packs/${pack.details.slug}`;
export const cardLink = (id) => `${home}/cards#card-${encodeURIComponent(id)}`;
export const fitsLink = (id) => `${home}/cards/fits?card=${encodeURIComponent(id)}`;

export const faceTile = (face, note) =>
  h("a.tile", { href: `${home}/faces#face-${encodeURIComponent(face.id)}` },
    h("img", { src: tileUrl(face), alt: "", loading: "lazy", width: 512, height: 512 }),
    h("span.tile-name", { dir: "auto" }, face.name),
    note);

/** A list that draws `step` items at a time. `draw` gives an item's <li>. */
export function inBatches(selector, items, step, draw) {
  const list = h(selector);
  const more = h("button.button.show-more", { onclick: () => $$("a, button, summary", grow())[0]?.focus() });
  function grow() {
    const batch = items.slice(list.children.length, list.children.length + step).map(draw);
    list.append(...batch);
    const left = items.length - list.children.length;
    more.hidden = !left;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    return batch[0];
  }
  grow();
  return h(".stack", list, more);
}
