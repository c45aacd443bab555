// @ts-check
// The edits that say who is who. Each ends in a toast that can take it back.

import { pack } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { isUnnamed } from "../faces/known.js";
import { toastError } from "../lib/toast.js";

/** @typedef {import("./people.js").Face} Face */

/**
 * Resolves to the Studio's answer, or to nothing if it refused.
 * @param {string} path
 * @param {object} body
 * @param {(reply: any) => string} [message]
 * @returns {Promise<any>}
 */
async function change(path, body, message) {
  try {
    const reply = await save("POST", `/people/${path}`, body);
    if (message && reply?.step) toastUndo(message(reply), reply.step);
    return reply;
  } catch (error) {
    return toastError(error);
  }
}

/**
 * @param {Face | undefined} face
 * @param {string} otherwise
 */
export const nameOf = (face, otherwise = "this person") => (face && !isUnnamed(face) ? face.name : otherwise);

/** @param {string[]} ids */
export const merge = (ids) => change("merge", { ids }, ({ face }) => `Merged the photos of ${nameOf(pack.face(face), "one person")}.`);

/** @param {string[]} ids */
export const keepApart = (ids) => change("apart", { ids }, () => "They stay two people.");

/** @type {(id: string, images: string[], forget?: boolean) => Promise<any>} */
export const part = (id, images, forget = false) => change("part", { id, images, forget }, () => "They are now someone else, and will not be merged again.");

/** @type {(id: string, image: string) => Promise<any>} */
export const showPhoto = (id, image) => change("photo", { id, image });

/** @type {(id: string, inPlay: boolean) => Promise<any>} */
export const setInPlay = (id, inPlay) => change("in-play", { id, in_play: inPlay });

/** @param {Face[]} rows */
export function markSeen(rows) {
  const ids = rows.filter(({ source }) => source?.to_review).map(({ id }) => id);
  return ids.length ? change("seen", { ids }) : Promise.resolve();
}

export const groupEveryone = () => change("group", {}, () => "Grouped by person.");

/** @param {string[]} ids */
export const addAlterEgos = (ids) => change("alter-egos", { ids });
