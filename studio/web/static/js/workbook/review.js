// @ts-check
// Bringing a workbook back: sending it, its preview, the update, and the report.

import { request, uploadToPack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { api } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { limits } from "../lib/text.js";
import { drawPreview, leftOutRows, noAnswers } from "./preview.js";

/** @typedef {import("./preview.js").Preview} Preview */

const MB = 1024 * 1024;
const AGAIN = "Nothing was updated, because the pack has changed or the preview had lapsed. This is how things stand now.";

/**
 * A copy, since a browser refuses to send a file that has been saved again since it was chosen.
 * @param {Blob & { name?: string }} file
 */
async function copyOf(file) {
  if (file.size > limits.MAX_CARD_LIST_BYTES) throw new Error(`A workbook can be ${limits.MAX_CARD_LIST_BYTES / MB} MB at most.`);
  const data = await file.arrayBuffer().catch(() => Promise.reject(new Error("That file has changed or cannot be read. Choose it again.")));
  return new File([data], file.name ?? "");
}

/**
 * Resolves when the dialog closes, to whether the pack was updated.
 * @param {Blob & { name?: string }} file
 * @param {Preview} [first] Where the server has read the file already.
 * @returns {Promise<boolean>}
 */
export function reviewWorkbook(file, first) {
  const body = h(".workbook");
  const dialog = openDialog("Update from the workbook", body);
  dialog.classList.add("workbook-dialog");
  dialog.dataset.stays = "";
  const answers = noAnswers();
  const copy = copyOf(file);
  // Its failure is told when the copy is needed.
  copy.catch(() => {});
  /** @type {string | null} */
  let ticket = null;
  /** @type {{ step?: string, lines: string[] } | null} */
  let done = null;

  const release = () => ticket && api("DELETE", `/api/imports/${ticket}`).catch(() => {});
  const offerUndo = () => done?.step && toastUndo(done.lines[0], done.step);

  /** @param {string} doing */
  function wait(doing) {
    fill(body, h(".workbook-waiting", { role: "status", tabindex: -1 }, h("p", doing), h("progress", { "aria-label": "Progress" })));
    body.firstElementChild.focus();
  }

  /** @type {(error: any, more?: string) => void} */
  function fail(error, more) {
    const again = error.passing && h("button.button.primary", { onclick: () => load() }, "Check again");
    fill(body, h("p.notice.bad", { role: "alert" }, error.message), more && h("p", more), h(".row.end", h("button.button", { "data-closes": true }, "Close"), again));
    $(".row > :last-child", body).focus();
  }

  /** @type {(preview: Preview, remark?: string) => void} */
  function show(preview, remark) {
    ticket = preview.ticket;
    if (!dialog.open) return void release();
    fill(body, remark && h("p.notice.small", { role: "alert" }, remark), drawPreview(preview, answers, (chosen) => update(preview, chosen)));
    $(".workbook-tally", body).focus();
  }

  /** @param {string} [remark] */
  async function load(remark) {
    wait(`Comparing ${file.name ? `“${file.name}”` : "it"} with the pack…`);
    try {
      if (!(await settle())) throw Object.assign(new Error("Your last changes are not saved yet."), { passing: true });
      show((await uploadToPack("/workbook", await copy)).workbook, remark);
    } catch (error) {
      fail(error);
    }
  }

  /** @type {(preview: Preview, chosen: Record<string, string[]>) => Promise<void>} */
  async function update({ ticket: held }, chosen) {
    wait("Updating the pack…");
    ticket = null;
    try {
      const reply = await request("POST", `/workbook/${held}`, chosen, { timeout: 0 });
      done = reply;
      if (dialog.open) report(reply);
      else offerUndo();
    } catch (/** @type {any} */ error) {
      if ([404, 409].includes(error.status)) await load(AGAIN);
      else fail(error, error.status === 0 ? "The update may have gone through. Checking again shows what is left to do." : "Nothing was changed.");
    }
  }

  /** @param {{ lines: string[], report: { left_out: import("./preview.js").LeftOut[] } }} reply */
  function report({ lines, report: { left_out } }) {
    $("h2", dialog).textContent = "The pack is updated";
    dialog.setAttribute("aria-label", "The pack is updated");
    const fresh = h("a.button", { href: `${location.pathname.split("/", 3).join("/")}/cards.xlsx`, download: "" }, icon("download"), "A fresh workbook");
    fill(body,
      h(".workbook-rows", { tabindex: 0, role: "region", "aria-label": "Report" },
        h("ul.workbook-report", lines.map((line) => h("li", line))),
        left_out.length > 0 && leftOutRows(left_out),
        h("p.small.muted", "You can go on editing the same workbook, and bring it back again.")),
      h(".row.end", fresh, h("button.button.primary", { "data-closes": true }, "Done")));
    $(".primary", body).focus();
  }

  if (first) show(first);
  else load();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    release();
    offerUndo();
    resolve(Boolean(done));
  }));
}
