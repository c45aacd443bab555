// @ts-check
// "Same person?", asked before a face takes another photo, or is cropped onto someone else.

import { pack, tileUrl } from "../editor/pack.js";
import { choose } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { showCrop } from "./crop-editor.js";

/**
 * @typedef {{ x: number, y: number, size: number, angle: number }} Square
 * @typedef {{ width: number, height: number, crop: Square, face?: Square | null, neighbours?: Square[] }} Source
 * @typedef {{ id: string, image: string, name: string, tags?: string[], traits?: string[], photo?: string | null, source?: any }} Face
 */

/** A crop that is wider than this many heads is of the group. */
const CLOSE_UP = 4;

/** @type {(face: Face) => boolean} */
export const isDescribed = ({ id, tags, traits }) =>
  Boolean(tags?.length || traits?.length) || /** @type {any} */ (pack).cards.some((/** @type {{ marks: object }} */ { marks }) => Object.hasOwn(marks, id));

/** @type {(face: Face, next: HTMLElement) => HTMLElement} */
const beside = (face, next) => h(".same-person", h("img", { src: tileUrl(face), alt: "The photo that it has" }), icon("next"), next);

/** @type {(face: Face, next: HTMLElement, title: string, same: string) => Promise<boolean | null>} */
const ask = (face, next, title, same) => choose(title,
  h(".stack", beside(face, next),
    h("p", "Someone else starts afresh, without the name, bio, tags, picked cards or lessons of ", h("bdi", face.name), ".")),
  [{ label: "Someone else", value: false, style: "sun" }, { label: same, value: true }]);

/**
 * Resolves to whether the photo shows the same person, or to null if the author backs out.
 * @param {Face} face
 * @param {File} photo
 * @returns {Promise<boolean | null>}
 */
export async function isSamePerson(face, photo) {
  const src = URL.createObjectURL(photo);
  // Most browsers cannot show a HEIC.
  const preview = h("img", { src, alt: "The new photo", onerror: () => preview.replaceWith(h("bdi.small", photo.name)) });
  const same = await ask(face, preview, "Same person?", "Same person");
  URL.revokeObjectURL(src);
  return same;
}

/**
 * Whether a crop has left the tile's person behind, or has closed in on a neighbour.
 * @param {Source} source
 * @param {Square} crop
 */
function movedToAnother({ width, height, face, crop: old, neighbours = [] }, crop) {
  // Where no face was found, a crop is only looking for the pet or the car.
  if (face === null && !neighbours.length) return false;
  if (crop.size >= Math.max(width, height)) return false;
  const away = (/** @type {Square} */ { x, y }) => Math.hypot(x - crop.x, y - crop.y) / crop.size;
  const own = away(face ?? old);
  const closeUp = (/** @type {Square} */ other) => crop.size < CLOSE_UP * other.size;
  return own > 0.5 || neighbours.some((other) => closeUp(other) && away(other) < own);
}

/**
 * As `isSamePerson`, for a new crop of the face's own photo. Most crops are not asked about.
 * @param {Face} face
 * @param {Square} crop
 * @returns {Promise<boolean | null>}
 */
export async function isStillThem(face, crop) {
  if (!face.source || !movedToAnother(face.source, crop)) return true;
  const turned = h(".crop-turned", h("img", { src: `/images/${face.photo}`, alt: "The new crop" }));
  showCrop(turned, face.source.width, crop);
  return ask(face, h(".new-crop", turned), `Is this still ${face.name}?`, "It’s them");
}

/**
 * For parting the photo that is on show. Resolves to whether to clear what is known of the face, or to null.
 * @param {Face} face
 * @returns {Promise<boolean | null>}
 */
export const wasAboutPhoto = (face) => choose("Who were the tags about?",
  h(".stack", h(".same-person", h("img", { src: tileUrl(face), alt: "The photo that is leaving" })),
    h("p", "This photo is leaving ", h("bdi", face.name), ". If the tags and picked cards were about it, they are cleared.")),
  [{ label: "This photo: clear them", value: true, style: "sun" }, { label: "Keep them", value: false }]);
