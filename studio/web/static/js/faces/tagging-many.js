// @ts-check
// Tagging the selected faces together.

import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { wordsDialog } from "../editor/words-dialog.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { hasWord, wordsFor } from "./known.js";

/** @param {() => Record<string, any>[]} chosen */
export function tagFaces(chosen) {
  /** @type {(kind: string, word: string, wanted: boolean) => void} */
  function change(kind, word, wanted) {
    const faces = chosen().filter((face) => (wanted ? !hasWord(face, word) : face[kind].includes(word)));
    if (!faces.length) return toast("That is true of them already.");
    // Null takes a word off without saying that the face lacks it.
    const verdicts = Object.fromEntries(faces.map(({ id }) => [id, wanted || null]));
    const what = counted(faces.length, "face");
    save("POST", "/faces/verdicts", { word, kind, verdicts })
      .then(({ step }) => toastUndo(wanted ? `Added “${word}” to ${what}.` : `Took “${word}” off ${what}.`, step), toastError);
  }

  wordsDialog({
    title: `Tag ${counted(chosen().length, "face")}`,
    lists: { tags: "Tags", traits: "Traits" },
    rows: chosen,
    suggestions: wordsFor,
    onChange: change,
  });
}
