// The grid of faces, with search and selection.

import { pack, watch } from "../editor/pack.js";
import { showSelected } from "../editor/selection.js";
import { sendDialog } from "../editor/sending.js";
import { $, h, icon, syncList } from "../lib/dom.js";
import { searchFor, searchKeys } from "../lib/search.js";
import { counted } from "../lib/text.js";
import { merge } from "../people/changes.js";
import { personOf } from "../people/people.js";
import { openFace } from "./details.js";
import { tagFaces } from "./tagging-many.js";
import { deleteFaces, drawTile, newTile } from "./tiles.js";

const SEARCH_FROM = 20;
const search = $("#face-search");
const selected = new Set();
const keyOf = searchKeys((face) => [face.name, face.bio, ...face.tags, ...face.traits].join(" "));
const items = new Map();
const wasHere = new Set(pack.faces.map(({ id }) => id));
let selecting = false;
let lastPicked = null;

function matching() {
  const found = searchFor(search.value);
  return pack.faces.filter((face) => found(keyOf(face)));
}

const isSelected = ({ id }) => selected.has(id);
const chosen = () => pack.faces.filter(isSelected);

function pick(id, { shiftKey }) {
  if (!selecting) return openFace(id);
  const ids = matching().map((face) => face.id);
  const ends = [ids.indexOf(id), ids.indexOf(shiftKey && ids.includes(lastPicked) ? lastPicked : id)];
  const adding = !selected.has(id);
  for (const each of ids.slice(Math.min(...ends), Math.max(...ends) + 1)) adding ? selected.add(each) : selected.delete(each);
  lastPicked = id;
  draw();
}

/** Items that a search hides are kept, because building hundreds again is slow. */
function itemFor({ id }) {
  if (!items.has(id)) {
    const item = h("li", { class: !wasHere.has(id) && "arriving" }, newTile((event) => pick(id, event)));
    item.addEventListener("animationend", () => item.classList.remove("arriving"));
    items.set(id, item);
  }
  return items.get(id);
}

function drawPhotoCount(tile, face) {
  const photos = face.person ? 1 : personOf(face.id).spares.length + 1;
  if ((tile.dataset.photos ?? "1") === String(photos)) return;
  tile.dataset.photos = photos;
  $(".tile-photos", tile)?.remove();
  if (photos > 1) tile.append(h("span.tile-photos", { "aria-hidden": true }, icon("photo"), photos));
}

function draw() {
  const [faces, all, picked] = [matching(), pack.faces.length, chosen().length];
  selecting &&= all > 0;
  syncList($("#faces"), faces, itemFor,
    (item, face) => {
      drawTile(item.firstChild, face, selecting ? selected.has(face.id) : null);
      drawPhotoCount(item.firstChild, face);
    });
  $("#faces").hidden = !faces.length;
  $("#face-tools").hidden = !all;
  $("#face-count").textContent = `${faces.length < all ? `${faces.length} of ` : ""}${counted(all, "face")}`;
  search.hidden = all < SEARCH_FROM && !search.value;
  $("#no-match").hidden = faces.length > 0 || !all;
  $("#select").ariaPressed = selecting;
  $("#selection").hidden = !selecting;
  showSelected($("#selection-count"), picked, faces.filter(isSelected).length);
  $("#select-all").textContent = picked && faces.every(isSelected) ? "None" : "All";
  for (const action of ["tag", "send", "delete"]) $(`#${action}-selected`).disabled = !picked;
  $("#merge-selected").hidden = picked < 2;
}

function setSelecting(on) {
  selecting = on;
  selected.clear();
  draw();
  $("#select").focus({ preventScroll: true });
}

function deleteChosen() {
  if (chosen().length) deleteFaces(chosen());
  setSelecting(false);
}

search.addEventListener("input", draw);
$("#select").addEventListener("click", () => setSelecting(!selecting));
$("#select-done").addEventListener("click", () => setSelecting(false));
$("#delete-selected").addEventListener("click", deleteChosen);
$("#tag-selected").addEventListener("click", () => tagFaces(chosen));
$("#send-selected").addEventListener("click", () => sendDialog("face", chosen().map(({ id }) => id), (sent) => {
  for (const id of sent) selected.delete(id);
  if (chosen().length) draw();
  else setSelecting(false);
}));
$("#merge-selected").addEventListener("click", () => {
  merge(chosen().map(({ id }) => id));
  setSelecting(false);
});
$("#select-all").addEventListener("click", () => {
  if (matching().every(isSelected)) selected.clear();
  else for (const { id } of matching()) selected.add(id);
  draw();
});

document.addEventListener("keydown", ({ key, target }) => {
  if (!selecting || target.closest("input, dialog")) return;
  if (key === "Escape") setSelecting(false);
  if (key === "Delete") deleteChosen();
});

// With hundreds of faces, Tab alone is a long way round.
$("#faces").addEventListener("keydown", (event) => {
  const shown = [...$("#faces").children];
  const columns = getComputedStyle($("#faces")).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = step && !event.altKey && shown[shown.indexOf(event.target.parentNode) + step];
  if (!next) return;
  event.preventDefault();
  next.firstChild.focus();
});

watch(draw);
