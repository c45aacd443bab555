// @ts-check
// "Same person?", asked before a face takes another photo.

import { pack, tileUrl } from "../editor/pack.js";
import { choose } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";

/** @typedef {{ id: string, image: string, name: string, tags?: string[], traits?: string[] }} Face */

/** @type {(face: Face) => boolean} */
export const isDescribed = ({ id, tags, traits }) =>
  Boolean(tags?.length || traits?.length) || /** @type {any} */ (pack).cards.some((/** @type {{ marks: object }} */ { marks }) => Object.hasOwn(marks, id));

/** @type {(face: Face, next: HTMLElement) => HTMLElement} */
const beside = (face, next) => h(".same-person", h("img", { src: tileUrl(face), alt: "The photo that it has" }), icon("next"), next);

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
  const same = await choose("Same person?",
    h(".stack", beside(face, preview),
      h("p", "Someone else starts afresh, without the name, bio, tags, picked cards or lessons of ", h("bdi", face.name), ".")),
    [{ label: "Someone else", value: false, style: "sun" }, { label: "Same person", value: true }]);
  URL.revokeObjectURL(src);
  return same;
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
