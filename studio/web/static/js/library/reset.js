// "Reset to original", on any page with a #reset button.

import { request } from "../editor/pack.js";
import { allSaved, toastUndo } from "../editor/saving.js";
import { toast, toastError } from "../lib/toast.js";

export async function settle() {
  dispatchEvent(new Event("editor:leaving"));
  await allSaved();
}

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("#reset")) return;
  await settle();
  try {
    const { changed } = await request("POST", "/reset", {});
    if (changed) toastUndo("Back to the original.");
    else toast("It is already just as it came.");
  } catch (error) {
    toastError(error);
  }
});
