// @ts-check
// The dialog in which the author edits or translates the printed rules and headings.

import { bindField } from "../editor/fields.js";
import { watch } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { $, $$ } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";

const PATH = "/printed-words";
const reset = $("#reset-words");
/** @type {Record<string, string>} */
let own = {};

watch((/** @type {{ details: { printed_words: Record<string, string> } }} */ { details }) => {
  own = details.printed_words;
  reset.disabled = !Object.keys(own).length;
});

for (const input of $$("#words [data-ours]")) {
  bindField(input, { path: PATH, field: input.name, read: () => own[input.name] ?? input.dataset.ours });
}

reset.addEventListener("click", () => save("POST", `${PATH}/reset`, {}).then(
  (/** @type {any} */ { step }) => toastUndo("The rules and headings are ours again.", step), toastError));
