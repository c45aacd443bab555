// @ts-check
// Fetching the PDF, and what to do when there is none.

import { pack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { confirmed } from "../lib/dialogs.js";
import { $, h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

// Safari reads the file only once its question about the download is answered.
const KEEP_FILE_MS = 600_000;

/** @param {Response} response */
async function saveFile(response) {
  const [, name] = response.headers.get("Content-Disposition")?.match(/filename="?([^"]+)/) ?? [];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  toast(`${name} is on its way to your downloads.`);
}

/**
 * @param {Response} response
 * @param {() => void} printHere
 */
async function explain(response, printHere) {
  const { error, no_font: noFont } = await response.json();
  if (!noFont) return toast(error, { bad: true });
  const advice = "Change that text, or print from this browser if the preview shows it properly.";
  if (await confirmed("Not every character can be drawn", `${error} ${advice}`, "Print here")) printHere();
}

/**
 * Says what went wrong, and never rejects.
 * @param {object} choices
 * @param {() => void} printHere Offered when the PDF lacks a font.
 */
export async function downloadPdf(choices, printHere) {
  if (!(await settle())) return;
  try {
    const response = await fetch(`/api/packs/${Reflect.get(pack, "details").slug}/print.pdf`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": $('meta[name="csrf-token"]').content },
      body: JSON.stringify(choices),
    });
    await (response.ok ? saveFile(response) : explain(response, printHere));
  } catch {
    toast("The Studio cannot be reached, so there is no PDF yet. Try again.", { bad: true });
  }
}
