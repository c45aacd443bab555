// @ts-check
// Fetching the PDF, and what to do when there is none.

import { pack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { fetchFile } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

// Safari reads the file only once its question about the download is answered.
const KEEP_FILE_MS = 600_000;

/**
 * @param {File} file
 * @param {boolean} outdated
 */
function saveFile(file, outdated) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  toast(`${file.name} is on its way to your downloads.${outdated ? " It has your earlier choices, so download again for these." : ""}`);
}

/**
 * @param {{ message: string, body?: { no_font?: boolean } }} error
 * @param {() => void} printHere
 */
async function explain({ message, body }, printHere) {
  if (!body?.no_font) return toast(`There is no PDF yet. ${message}`, { bad: true });
  const advice = "Change that text, or print from this browser if the preview shows it properly.";
  if (await confirmed("Not every character can be drawn", `${message} ${advice}`, "Print here")) printHere();
}

/**
 * Says what went wrong, and never rejects.
 * @param {() => object} readChoices
 * @param {() => void} printHere Offered when the PDF lacks a font.
 */
export async function downloadPdf(readChoices, printHere) {
  if (!(await settle())) return;
  const url = `/api/packs/${Reflect.get(pack, "details").slug}/print.pdf`;
  const choices = readChoices();
  await fetchFile(url, choices).then(
    (file) => saveFile(file, JSON.stringify(choices) !== JSON.stringify(readChoices())),
    (error) => explain(error, printHere),
  );
}
