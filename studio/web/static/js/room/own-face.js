// @ts-check
// Picking one's own face from the pack as an avatar.

import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { $$, h } from "../lib/dom.js";
import { searchFor, searchKey } from "../lib/search.js";
import { toast, toastError } from "../lib/toast.js";
import { home, room, tileUrl } from "./connection.js";
import { attempt } from "./parts.js";

/** @typedef {{ id: string, name: string, image: string, yours: boolean, taken: boolean }} Face */

const SEARCH_FROM = 24;

/** @returns {Promise<Face[]>} */
const freeFaces = async () => (await api("GET", `/api${home}/faces`)).faces.filter((/** @type {Face} */ { taken }) => !taken);

/**
 * @param {string} title
 * @param {Face[]} faces
 * @param {string} decline
 */
function showFaces(title, faces, decline) {
  const take = (/** @type {string | null} */ face) => (dialog.close(), attempt("avatar", { face }));
  const tiles = h(".tiles.own-faces", { "data-few": faces.length < 3 }, faces.map(({ id, name, image }) =>
    h("button.tile", { onclick: () => take(id) }, h("img", { src: tileUrl(image), alt: "", loading: "lazy" }), h("span.tile-name", { dir: "auto" }, name))));
  const search = h("input.input", { type: "search", "aria-label": "Find a name", placeholder: "Find a name" });
  search.addEventListener("input", () => {
    for (const tile of $$(".tile", tiles)) tile.hidden = !searchFor(search.value)(searchKey(tile.textContent));
  });
  const dialog = openDialog(title, faces.length > SEARCH_FROM && search, tiles,
    h(".row.centre",
      faces.length === 1 && h("button.button.primary.big.grow", { onclick: () => take(faces[0].id) }, "That’s me"),
      h("button.button", { onclick: () => take(null) }, decline)));
}

/** After joining: if a face in the pack bears this player's name, ask whether it is them. */
export async function offerOwnFace() {
  const faces = (await freeFaces().catch(() => [])).filter(({ yours }) => yours);
  const me = room.view.members.find((/** @type {{ id: string }} */ { id }) => id === room.view.me);
  if (faces.length && me && !me.avatar) showFaces(faces.length > 1 ? "Is one of these you?" : "Is this you?", faces, "Not me");
}

export async function pickOwnFace() {
  const faces = await freeFaces().catch(toastError);
  if (faces?.length) showFaces("Which one is you?", faces, "Use my initials");
  else if (faces) toast("No face in the pack has your name. Join under the name that it has there, or ask the host to show everyone the faces.");
}
