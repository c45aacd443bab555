// Importing pack files, one at a time: progress, the question about a twin, and the report.

import { api, upload } from "../lib/api.js";
import { choose } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { counted, limits } from "../lib/text.js";
import { withProgress } from "./progress.js";
import { restoreFile } from "./restoring.js";
import { askAboutTwin, coverStrip, credits } from "./twin.js";

const MB = 1024 * 1024;
const TITLES = { added: "Imported", updated: "Updated", unchanged: "Already up to date", "kept both": "Kept both" };
const REMARKS = {
  updated: "Undo, at the top of the pack, brings the old version back.",
  unchanged: "The file is the same as the pack that you have.",
};

const counts = ({ faces, cards }) => `${counted(faces, "face")} and ${counted(cards, "card")}`;

export async function importFiles(files) {
  let chosen = null;
  let changed = false;
  for (const file of files) {
    try {
      const report = await (/\.snapbackup$/i.test(file.name) ? restoreFile(file) : importFile(file));
      if (!report) continue;
      changed = true;
      if (await showReport(report)) chosen = report;
    } catch (error) {
      await (error.body?.backup ? restoreFile(file) : showFailure(file, error));
    }
  }
  if (chosen) location.assign(`/packs/${chosen.slug}/faces`);
  else if (changed) location.reload();
}

/** Gives the report, or null if the owner backed out. */
async function importFile(file) {
  if (file.size > limits.MAX_PACK_BYTES) throw new Error(`A pack can be ${limits.MAX_PACK_BYTES / MB} MB at most.`);
  const words = { title: "Importing", name: file.name, doing: "Checking the faces and cards…" };
  const reply = await withProgress(words, (onProgress) => upload("/api/imports?cover", file, { onProgress }));
  if (!reply.ticket) return reply;
  const address = `/api/imports/${reply.ticket}`;
  const choice = await askAboutTwin(reply);
  if (choice) return withProgress(words, () => api("POST", `${address}?cover`, { choice }, { timeout: 0 }));
  await api("DELETE", address).catch(() => {});
  return null;
}

function showReport(report) {
  const body = h(".stack",
    coverStrip(report.tiles),
    h("p", h("b", { dir: "auto" }, report.name), ` has ${counts(report)}. `,
      report.playable ? "It is ready to play." : `It needs ${report.missing} before it can be played.`),
    (report.credit || report.licence) && h("div", credits(report)),
    report.distinction && h("p.muted", `Another pack has the same name, so lists mark this one “${report.distinction}”.`),
    REMARKS[report.outcome] && h("p.muted", REMARKS[report.outcome]),
    report.notes.map((note) => h("p.notice.small", note)));
  return choose(TITLES[report.outcome], body, [{ label: "Done", value: false }, { label: "Open the pack", value: true, style: "primary" }]);
}

function showFailure(file, error) {
  // With no answer, we cannot know how far the Studio got.
  const outcome = error.status === 0 ? "Reload the page to see whether it arrived." : "Nothing in your library has changed.";
  const body = h(".stack", h("b", { dir: "auto" }, file.name), h("p.notice.bad", { role: "alert" }, error.message), h("p.muted", outcome));
  return choose("That could not be imported", body, [{ label: "OK", value: true, style: "primary" }]);
}
