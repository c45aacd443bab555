// @ts-check
// The buttons on the report's findings. Each acts at once, or opens a page that leads back here.

import { changeCard, deleteCards } from "../cards/cards.js";
import { sameJoke } from "../cards/same-joke.js";
import { pack } from "../editor/pack.js";
import { allSaved, saveDeletion } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { h, icon } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";
import { cardLink, home } from "./parts.js";

/** @typedef {{ kind: string, cards: string[], faces: string[], broadening?: { words: string[], fits: number } }} Finding */
/** @typedef {{ id: string, text: string, suits: string[] }} Card */
/** @typedef {{ id: string, name: string }} Face */

// Servers limit the length of an address.
const MOST_QUERY_CHARS = 3000;

/** @type {(path: string, kind: string, values: string[][]) => string} */
function errandLink(path, kind, values) {
  const query = new URLSearchParams({ for: kind });
  for (const [name, value] of values) if (String(query).length < MOST_QUERY_CHARS) query.append(name, value);
  return `${home}/${path}?${query}`;
}

/**
 * A finding takes no second press while its fix is on the way.
 * @param {() => unknown} action
 */
const once = (action) => async (/** @type {{ currentTarget: HTMLElement }} */ { currentTarget }) => {
  const finding = /** @type {HTMLElement} */ (currentTarget.closest(".finding"));
  const revision = pack.revision;
  finding.inert = true;
  action();
  await allSaved();
  // Otherwise the report is about to be drawn again.
  if (pack.revision === revision) finding.inert = false;
};

/** @param {Card} card */
export const edit = ({ id, text }) => h("a", { href: cardLink(id), "aria-label": `Edit “${text}”` }, icon("edit"), "Edit");

/** @type {(card: Card, finding: Finding) => HTMLElement} */
export const whoFits = ({ id, text }, { kind }) =>
  h("a", { href: errandLink("cards/fits", kind, [["only", id]]), "aria-label": `Who fits? “${text}”` }, icon("target"), "Who fits?");

/** @param {Card} card */
export const deleteCard = ({ id, text }) =>
  h("button.card-fix", { onclick: once(() => deleteCards([id])), "aria-label": `Delete “${text}”` }, icon("bin"), "Delete");

/** @type {(card: Card, finding: Finding) => HTMLElement | undefined} */
export function addWord({ id, suits }, { broadening }) {
  if (!broadening) return undefined;
  const { words, fits } = broadening;
  const named = words.map((word) => `“${word}”`).join(" and ");
  const add = () => changeCard(id, "suits", [...suits, ...words], suits).then(({ step }) => toastUndo(`Added ${named}.`, step), toastError);
  return h("button.card-fix.add-word", { onclick: once(add) }, icon("plus"), `Add ${named} to fit ${fits}`);
}

/** @param {Finding} finding */
export const askSameJoke = ({ cards: [id] }) => pack.card(id)?.in_doubt && sameJoke(pack.card(id));

/** @param {Finding} finding */
export const judgeAll = ({ kind, cards }) => cards.length > 1 &&
  h(".row", h("a.button.sun", { href: errandLink("cards/fits", kind, cards.map((id) => ["only", id])) }, icon("target"), "Pick who fits each"));

/** @type {(face: Face, finding: Finding) => HTMLElement} */
export const whichCards = ({ id, name }, { kind }) =>
  h("a.button.small", { href: errandLink("faces/fits", kind, [["face", id]]), "aria-label": `Which cards fit? ${name}` }, "Which cards fit?");

/** @type {(face: Face, finding: Finding) => HTMLElement} */
export function tellApart({ id, name }, { kind, faces }) {
  const others = faces.filter((other) => other !== id).slice(0, 3).map((other) => ["unlike", other]);
  return h("a.button.small", { href: errandLink("faces/fits", kind, [["face", id], ...others]), "aria-label": `Set apart ${name}` }, "Set apart");
}

/** @param {Face} face */
export const changePhoto = ({ id, name }) =>
  h("a.button.small", { href: `${home}/faces#face-${encodeURIComponent(id)}`, "aria-label": `Change photo of ${name}` }, "Change photo");

/** @param {Face} face */
export function deleteFace(face) {
  const remove = () => saveDeletion("/faces", [face], ["name", "bio", "tags", "traits", "image"])
    .then(({ deleted, step }) => deleted && toastUndo(`Deleted ${face.name}.`, step), toastError);
  return h("button.button.small.danger", { onclick: once(remove), "aria-label": `Delete ${face.name}` }, "Delete");
}
