// @ts-check
// Undo and redo: the header's buttons, their keys, and the Undo on a toast.

import { $ } from "../lib/dom.js";
import { toast, toastError } from "../lib/toast.js";
import { undoKey } from "../lib/undo-keys.js";
import { pack, refresh, request, watch } from "./pack.js";
import { settle } from "./saving.js";

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const WAYS = /** @type {const} */ (["undo", "redo"]);
let last = Promise.resolve();

/**
 * Run after all that was asked for earlier is saved or done.
 * @param {() => Promise<void>} action
 * @param {() => void} [onUnsaved]
 */
function inTurn(action, onUnsaved) {
  last = last.then(async () => ((await settle()) ? action() : onUnsaved?.())).catch(async (error) => {
    toastError(error);
    await refresh();
  });
}

/** @param {"undo" | "redo"} way */
const travel = (way) => inTurn(async () => {
  const { label, note } = await request("POST", `/${way}`, { revision: pack.revision });
  toast(`${way === "undo" ? "Undone" : "Redone"}: ${label}. ${note}`.trim());
});

/**
 * A toast for a finished edit, with a button that takes back that edit and keeps later ones.
 * @param {string} message
 * @param {string | undefined} step From the server's reply to the edit, which has none if nothing changed.
 */
export function toastUndo(message, step) {
  const offer = () => toast(message, /** @type {{}} */ ({ action: step && { label: "Undo", run: () => inTurn(reverse, offer) } }));

  async function reverse() {
    const { label, note } = await request("POST", "/reverse", { id: step }).catch((error) => {
      if (error.passing) offer();
      throw error;
    });
    toast(label ? `Undone: ${label}. ${note}`.trim() : "That is undone already.");
  }

  offer();
}

for (const way of WAYS) {
  const button = $(`#${way}`);
  button.addEventListener("click", () => travel(way));
  watch((/** @type {{ history: Record<string, string | null> }} */ { history }) => {
    button.disabled = !history[way];
    button.title = [button.getAttribute("aria-label"), history[way]].filter(Boolean).join(" ");
  });
}

// The keys belong to whatever has the focus: a field, even an empty one, then an open dialog, then the pack.
document.addEventListener("keydown", (event) => {
  const way = undoKey(event);
  if (!way || (event.target instanceof Element && event.target.matches(TEXT_FIELD))) return;
  // The browser would otherwise undo typing in a field that has lost the focus.
  event.preventDefault();
  if (!$("dialog[open]")) travel(way);
});
