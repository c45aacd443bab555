// @ts-check
// The dialog in which the author edits or translates the printed rules and headings.

import { bindField } from "../editor/fields.js";
import { watch } from "../editor/pack.js";
import { allSaved, save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { $, $$ } from "../lib/dom.js";
import { toast, toastError } from "../lib/toast.js";

const PATH = "/printed-words";
const dialog = $("#words");
const reset = $("#reset-words");
/** @type {Record<string, string>} */
let own = {};

watch((/** @type {{ details: { printed_words: Record<string, string> } }} */ { details }) => {
  own = details.printed_words;
  reset.disabled = !Object.keys(own).length;
});

/**
 * Gives a function that drops refused text, which is not in the pack and so would outlast a reset.
 * @param {HTMLInputElement} input
 */
function bindPhrase(input) {
  const { name, dataset: { ours = "" } } = input;
  const { commit } = bindField(input, { path: PATH, field: name, read: () => own[name] ?? ours });
  // A translator needs ours in sight once it is typed over.
  const showOurs = () => { $(`#ours-${name}`).hidden = input.value === ours; };
  for (const type of ["input", "editor:followed"]) input.addEventListener(type, showOurs);
  showOurs();
  return () => {
    if (input.getAttribute("aria-invalid") !== "true") return;
    input.value = ours;
    showOurs();
    commit();
  };
}

const droppers = $$("#words [data-ours]").map(bindPhrase);

// Or the sheets would be printed without a text that was refused, and nothing would say why.
dialog.addEventListener("close", async () => {
  await allSaved();
  const refused = $('[aria-invalid="true"]', dialog);
  if (!refused || dialog.open) return;
  const show = () => {
    dialog.showModal();
    refused.focus();
  };
  const [label, reason] = ["span", ".problem"].map((part) => $(part, refused.closest("label")).textContent);
  const options = { bad: true, action: { label: "Show", run: show } };
  toast(`${label}: ${reason}`, options);
});

reset.addEventListener("click", () => save("POST", `${PATH}/reset`, {}).then((/** @type {any} */ { step }) => {
  for (const dropRefused of droppers) dropRefused();
  toastUndo("The rules and headings are ours again.", step);
}, toastError));
