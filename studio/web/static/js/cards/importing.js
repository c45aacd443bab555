// Pasted, picked or dropped lists: the server reads them, and the author picks the keepers.

import { uploadToPack } from "../editor/pack.js";
import { allSaved } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { wait } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { $, $$, fill, h } from "../lib/dom.js";
import { counted, limits } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { reviewWorkbook } from "../workbook/review.js";
import { addCards } from "./cards.js";
import { picker } from "./picker.js";

const SAVE_WAIT_MS = 2000;
const MB = 1024 * 1024;

export const hasSeveralLines = (text) => /[\n\r\u2028]/.test(text.trim());

/** As `most_bytes` in studio/pack/cardlists/files.py, which has the last word. */
async function refuseIfTooLarge(file) {
  if (file.size <= limits.MAX_CARD_LIST_BYTES) return;
  const start = file.name ? await file.slice(0, 64).text() : "";
  const [what, most, advice] = start.startsWith("PK") ? ["A zip", limits.MAX_CHAT_ZIP_BYTES, "Export the chat without media."]
    : /^\s*[[{<]/.test(start) ? ["A chat export", limits.MAX_CHAT_EXPORT_BYTES, "Export a shorter period."]
    : ["A card list", limits.MAX_CARD_LIST_BYTES, "Split it into parts."];
  if (file.size > most) throw new Error(`${what} can be ${(most / MB).toLocaleString("en")} MB at most. ${advice}`);
}

async function read(file, column, onProgress) {
  await refuseIfTooLarge(file);
  // Cards that were typed a moment ago should count as twins too.
  await Promise.race([allSaved(), wait(SAVE_WAIT_MS)]);
  const query = new URLSearchParams({ ...(file.name ? {} : { pasted: 1 }), ...(column === undefined ? {} : { column }) });
  return uploadToPack(`/cards/preview?${query}`, file, { onProgress });
}

function add(cards) {
  $("#composer").dispatchEvent(new Event("card-added"));
  // The queue lists the cards that are refused.
  addCards(cards).then(({ ids = cards, step }) => ids.length && toastUndo(`Added ${counted(ids.length, "card")}.`, step), () => {});
  dispatchEvent(new Event("cards:imported"));
}

// Ticks and rewordings live only in this page, so Back would lose them.
const hasWork = new WeakMap();
addEventListener("beforeunload", (event) => hasWork.get($(".picker-dialog[open]"))?.() && event.preventDefault());

/** Resolves when the preview closes, to whether any cards were added. */
function preview(file) {
  const body = h(".picker");
  const dialog = openDialog("Pick the keepers", body);
  dialog.classList.add("picker-dialog");
  dialog.dataset.stays = "";
  let added = false;
  /** By column, so that each keeps its ticks and rewordings while another is on show. */
  const pickers = new Map();
  let shown;
  let reviewing;
  const workedOn = () => [...pickers.values()].filter((each) => each.touched());

  function finish(cards) {
    added = true;
    dialog.close();
    add(cards);
  }

  function show(next, focused = ".picker-column") {
    shown = next;
    shown.showIn(body);
    if (dialog.open) $(focused, body).focus();
  }

  /** The pack's own workbook updates its cards, where this list would add them again. */
  function handOver(workbook) {
    if (!dialog.open) return;
    reviewing = reviewWorkbook(file, workbook);
    dialog.close();
  }

  async function load(column) {
    if (pickers.has(column)) return show(pickers.get(column));
    const name = file.name ? `“${file.name}”` : "what you pasted";
    const sent = h("p.small.muted", { "aria-hidden": "true" });
    fill(body, h(".picker-waiting", { role: "status" }, h("p", `Reading ${name}…`), h("progress", { "aria-label": "Reading" }), sent));
    const onProgress = (share) => {
      if (file.size > limits.MAX_CARD_LIST_BYTES) sent.textContent = share < 1 ? `${Math.round(100 * share)}% sent` : "Finding the messages";
    };
    try {
      const list = await read(file, column, onProgress);
      if (list.workbook) return handOver(list.workbook);
      const others = () => workedOn().filter((each) => each !== pickers.get(list.column));
      pickers.set(list.column, picker(list, { onColumn: (chosen) => load(Number(chosen)), onAdd: finish, others }));
      show(pickers.get(list.column), shown ? ".picker-column" : ".picker-summary");
    } catch (error) {
      const again = error.passing && h("button.button.primary", { onclick: () => load(column) }, "Try again");
      const back = shown && h("button.button", { onclick: () => show(shown) }, "Back to the list");
      fill(body, h(".stack", h("p.notice.bad", { role: "alert" }, error.message),
        h(".row.end", back ?? h("button.button", { "data-closes": true }, "Close"), again)));
    }
  }

  function reopen() {
    document.body.append(dialog);
    dialog.showModal();
  }

  hasWork.set(dialog, () => workedOn().length > 0);
  load();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    if (workedOn().length && !added) toast("No cards were added.", { action: { label: "Back to the list", run: reopen } });
    resolve(reviewing ?? added);
  }));
}

export const importText = (text) => preview(new Blob([text]));

async function importFiles(files) {
  for (const file of files) await preview(file);
}

for (const button of $$("[data-picks-list]")) button.addEventListener("click", () => $("#list-file").click());

$("#list-file").addEventListener("change", ({ target }) => {
  importFiles([...target.files]);
  target.value = "";
});

/** A spreadsheet's cells arrive as text and as a picture, and a file from a file manager as itself and its path. */
function receive(event, transfer) {
  if ($(".picker-scroll, .picker-waiting, .workbook-dialog")) return;
  const [text, files] = [transfer.getData("text/plain"), [...transfer.files]];
  const input = $("#new-card");
  const inField = event.target.closest?.("input, textarea");
  if (inField && inField !== input && !files.length) return;
  if (files.length || hasSeveralLines(text)) for (const dialog of $$("#chat-help, .picker-dialog")) dialog.close();
  if (files.length && !(text && files.every(({ type }) => type.startsWith("image/")))) importFiles(files);
  else if (hasSeveralLines(text)) importText(text);
  else if (inField || !text) return;
  else {
    input.value += text.trim();
    input.dispatchEvent(new Event("input"));
    input.focus();
  }
  event.preventDefault();
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));

let hiding;
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files") && event.target.closest?.("input, textarea")) return;
  event.preventDefault();
  $("#drop-hint").hidden = !event.dataTransfer.types.includes("Files");
  clearTimeout(hiding);
  hiding = setTimeout(() => ($("#drop-hint").hidden = true), 400);
});

document.addEventListener("drop", (event) => {
  $("#drop-hint").hidden = true;
  // The browser would otherwise leave the page to show the file.
  if (event.dataTransfer.files.length) event.preventDefault();
  receive(event, event.dataTransfer);
});
