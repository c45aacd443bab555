// @ts-check
// One person's photos: swapping the one on show, parting those of someone else, and merging with another face.

import { pack, request, tileUrl, watch } from "../editor/pack.js";
import { isDescribed, wasAboutPhoto } from "../faces/same-person.js";
import { drawTile, newTile, showPicture } from "../faces/tiles.js";
import { openDialog } from "../lib/dialogs.js";
import { h, syncList } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { merge, nameOf, part, showPhoto } from "./changes.js";
import { everyone, personOf } from "./people.js";

/** @typedef {import("./people.js").Face} Face */

/**
 * Draw a face's spare photos in a list. A tap swaps one in.
 * @param {HTMLElement} list
 * @param {string} id
 */
export function drawSpares(list, id) {
  const spares = personOf(id)?.spares ?? [];
  list.hidden = !spares.length;
  const create = (/** @type {Face} */ spare) =>
    h("button.spare", { onclick: () => showPhoto(id, pack.spare(spare.id).image) },
      h("img", { alt: "", loading: "lazy", decoding: "async", width: 512, height: 512, draggable: "false" }));
  syncList(list, spares, create, /** @type {any} */ ((/** @type {HTMLElement} */ button, /** @type {Face} */ spare) => {
    showPicture(button.firstChild, spare);
    button.ariaLabel = button.title = `Use photo ${spares.indexOf(spare) + 2} of ${nameOf(pack.face(id))}`;
  }));
}

export const sparesList = () => h(".spares", { role: "group", "aria-label": "Spare photos" });

/** @param {string} id */
export function choosePhotosToPart(id) {
  /** @type {Set<string>} */
  const picked = new Set();
  const tiles = h(".tiles.people-picker.nameless");
  const confirm = h("button.button.primary", {
    onclick: async () => {
      const main = personOf(id)?.main;
      const forget = main && picked.has(main.image) && isDescribed(main) ? await wasAboutPhoto(main) : false;
      if (forget === null) return;
      part(id, [...picked], forget);
      dialog.close();
    },
  });
  const dialog = openDialog(`Which are not ${nameOf(personOf(id)?.main)}?`,
    h("p", "The photos that you tick become someone else."), tiles, h(".row.end.people-foot", confirm));
  dialog.classList.add("people-dialog");

  function draw() {
    const rows = personOf(id)?.rows ?? [];
    if (rows.length < 2) return dialog.close();
    for (const image of picked) if (!rows.some((row) => row.image === image)) picked.delete(image);
    const photos = rows.map((row, index) => ({ ...row, id: row.image, name: `Photo ${index + 1}` }));
    const create = (/** @type {Face} */ { image }) => newTile(() => {
      if (!picked.delete(image)) picked.add(image);
      draw();
    });
    syncList(tiles, photos, create, /** @type {any} */ ((/** @type {HTMLElement} */ tile, /** @type {Face} */ row) =>
      drawTile(tile, row, /** @type {any} */ (picked.has(row.image)))));
    confirm.disabled = !picked.size || picked.size === rows.length;
    confirm.textContent = picked.size ? `Part ${counted(picked.size, "photo")}` : "Tick some";
    if (picked.size === rows.length) confirm.textContent = "Leave one unticked";
  }

  dialog.addEventListener("close", watch(draw));
}

/** @param {string} id */
export async function chooseWhomToMerge(id) {
  const person = personOf(id);
  if (!person) return;
  const query = new URLSearchParams({ id });
  /** @type {string[]} */
  const likest = await request("GET", `/people/likest?${query}`).then(({ ids }) => ids, () => []);
  const others = [...new Set([...likest.map(personOf), ...everyone()])].filter((other) => other && other.id !== person.id);
  const tiles = others.map((other) => {
    const tile = newTile(() => {
      merge([other?.id ?? id, id]);
      dialog.close();
    });
    drawTile(tile, other?.main);
    return tile;
  });
  const dialog = openDialog("Who is this?",
    h(".row.people-subject", h("img", { src: tileUrl(person.main), alt: "" }),
      h("p.grow", tiles.length ? "Tap the face that shows the same person. No photo is lost." : "There is nobody else in the pack yet.")),
    h(".tiles.people-picker", tiles));
  dialog.classList.add("people-dialog");
}

/**
 * For a face's own dialog. Call `draw` when the pack changes.
 * @param {string} id
 */
export function photoTools(id) {
  const list = sparesList();
  const hint = h("p.small.muted", "Tap a spare photo to use it instead.");
  const parting = h("button.button.small", { onclick: () => choosePhotosToPart(id) }, "Not the same person…");
  const merging = h("button.button.small", { onclick: () => chooseWhomToMerge(id) }, "Same person as…");
  return {
    element: h(".face-spares", list, hint, h(".row", merging, parting)),
    draw() {
      drawSpares(list, id);
      hint.hidden = list.hidden;
      parting.hidden = personOf(id)?.rows.length === 1;
      merging.hidden = everyone().length < 2 || !pack.face(id).photo;
    },
  };
}
