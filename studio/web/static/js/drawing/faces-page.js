// @ts-check
// Drawing, as the faces page meets it: the ways in, and the return from the maker.

import { pack, watch } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { $, $$, h, icon } from "../lib/dom.js";
import { limits } from "../lib/text.js";
import { drawCast } from "./cast.js";
import { keepDrafts, takeNews } from "./drafts.js";

const SETTLING_MS = 1000;
const CAST = "#cast";
const { slug } = /** @type {any} */ (pack).details;

/** The address says that it is open, so that a reload opens it again. */
function openCast() {
  history.replaceState(null, "", CAST);
  drawCast().addEventListener("close", () => history.replaceState(null, "", location.pathname));
}

/** For a face's details. The maker reads the stored face, so it waits for the last edit. @param {string} id */
export const redrawButton = (id) => h("button.button.sun", {
  onclick: async () => (await settle()) && location.assign(`/packs/${slug}/faces/draw?face=${encodeURIComponent(id)}`),
}, icon("brush"), "Change drawing");

/** @param {{ id: string, done: string, step?: string }} news */
function tell(news) {
  const face = pack.face(news.id);
  if (!face) return;
  toastUndo(`${news.done} ${face.name}.`, news.step);
  const tile = $$("#faces li").find((item) => item.dataset.id === face.id)?.firstChild;
  tile?.scrollIntoView({ block: "nearest" });
  tile?.focus({ preventScroll: true });
}

for (const button of $$("[data-draws-cast]")) button.addEventListener("click", openCast);
// While faces are short, the notice offers it instead.
watch((/** @type {any} */ { readiness }) => ($("#draw-more").hidden = readiness.faces < limits.MIN_FACES));
if (location.hash === CAST) openCast();
// A draft is a likeness too, so it goes with its face.
watch(() => keepDrafts(slug, (id) => !id || Boolean(pack.face(id)?.drawing)));

const saved = takeNews();
if (saved) {
  // On a phone, Undo is where Save was, and an impatient second tap would land on it.
  const { style } = $("#undo");
  style.pointerEvents = "none";
  setTimeout(() => (style.pointerEvents = ""), SETTLING_MS);
  // Once the grid has been drawn.
  setTimeout(() => tell(saved));
}
