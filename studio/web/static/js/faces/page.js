// The faces page: taking photos in, the grid, and what to do next.

import "../drawing/faces-page.js";
import { pack, watch } from "../editor/pack.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { counted, limits } from "../lib/text.js";
import "../people/page.js";
import "./damage.js";
import { showDeleted } from "./deleted.js";
import { openFace } from "./details.js";
import "./grid.js";
import { needsNaming } from "./known.js";
import "./results.js";
import { takeFiles } from "./sources.js";
import { addFiles } from "./uploads.js";

const home = `/packs/${pack.details.slug}`;

takeFiles((files) => {
  $("#intake").classList.remove("first");
  addFiles(files);
});

const naming = h("a.button.sun", { href: `${home}/faces/name` });
$("#next-steps").append(naming);

function offer(control, count, symbol, label) {
  control.hidden = !count;
  if (control.textContent !== label) fill(control, icon(symbol), label);
}

watch(({ faces }) => {
  const unnamed = faces.filter(needsNaming).length;
  offer(naming, unnamed, "edit", `Name ${counted(unnamed, "face")}`);
  $("#intake").classList.toggle("first", !faces.length && $("#uploads").hidden);
  const missing = limits.MIN_FACES - faces.length;
  $("#too-few").hidden = missing <= 0;
  $("#too-few-count").textContent = faces.length ? `${counted(missing, "more face")} to go.` : `A game needs ${missing} faces.`;
});

$("#recently-deleted").addEventListener("click", showDeleted);

function followLink() {
  const face = pack.faces.find(({ id }) => [id, encodeURIComponent(id)].some((each) => location.hash === `#face-${each}`));
  if (!face) return;
  history.replaceState(null, "", location.pathname);
  openFace(face.id);
}

addEventListener("hashchange", followLink);
followLink();
