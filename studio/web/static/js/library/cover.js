// @ts-check
// The cover on a pack's own page, and choosing its faces.

import { tileUrl, watch } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { openDialog } from "../lib/dialogs.js";
import { $, $$, fill, h, icon } from "../lib/dom.js";
import { limits } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";

/** @typedef {{ id: string, name: string, image: string }} Face */

const MOST = limits.MAX_COVER_FACES;
/** @type {Face[]} */
let faces = [];
/** @type {Face[]} */
let chosen = [];

/**
 * The chosen faces, then the first others, as in studio/library/packs.py.
 * @type {(strip: HTMLElement, first: Face[]) => void}
 */
function drawCover(strip, first) {
  const shown = [...new Set([...first, ...faces.slice(0, MOST)].map(({ id }) => id))].map((id) => faces.find((face) => face.id === id));
  fill(strip, Array.from({ length: MOST }, (_, place) => (shown[place] ? h("img", { src: tileUrl(shown[place]), alt: "" }) : h("span", icon("face")))));
}

watch((/** @type {{ faces: Face[], details: { cover: string[] } }} */ pack) => {
  faces = pack.faces;
  chosen = pack.details.cover.flatMap((id) => faces.find((face) => face.id === id) ?? []);
  drawCover($("#cover"), chosen);
  $("#choose-cover").hidden = !faces.length;
});

function chooseCover() {
  let picks = chosen;
  const strip = h(".cover.strip", { "aria-hidden": "true" });
  const placeOf = (/** @type {string | undefined} */ id) => picks.findIndex((face) => face.id === id) + 1;

  /** @param {Face} face */
  function toggle(face) {
    if (placeOf(face.id)) picks = picks.filter(({ id }) => id !== face.id);
    else if (picks.length < MOST) picks = [...picks, face];
    else toast(`A cover has room for ${MOST} faces. Untick one first.`);
    draw();
  }

  const tiles = h(".tiles", faces.map((face) => h("button.tile", { "data-id": face.id, onclick: () => toggle(face) },
    h("img", { src: tileUrl(face), alt: "", loading: "lazy" }), h("span.tile-name", { dir: "auto" }, face.name))));

  function draw() {
    drawCover(strip, picks);
    for (const tile of $$(".tile", tiles)) {
      tile.dataset.place = placeOf(tile.dataset.id);
      tile.setAttribute("aria-pressed", placeOf(tile.dataset.id) > 0);
    }
  }

  function finish() {
    dialog.close();
    save("PUT", "/cover", { ids: picks.map(({ id }) => id) }).catch(toastError);
  }

  draw();
  const dialog = openDialog("Choose the cover", strip, h("p.small.muted", `Pick up to ${MOST}, in order. The pack’s first faces fill the rest.`), tiles,
    h(".row.end", h("button.button", { "data-closes": true }, "Cancel"), h("button.button.primary", { onclick: finish }, "Use this cover")));
  dialog.classList.add("cover-dialog");
}

$("#choose-cover").addEventListener("click", chooseCover);
