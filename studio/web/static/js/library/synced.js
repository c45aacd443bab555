// @ts-check
// Moving the library out of a synced folder. The server holds the state, so a reload or a second tab follows it too.

import { api } from "../lib/api.js";
import { $ } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";

/** @typedef {{ stage: string, done?: number, total?: number, error?: string, folder?: string }} State */

const PATH = "/api/library-move";
const POLL_MS = 400;
// The Studio stops for a moment to switch folders. Much longer, and it has been closed.
const SILENCE_MS = 30_000;
/** @type {Record<string, string>} */
const DOING = {
  copying: "Copying and checking…",
  waiting: "Waiting for uploads and downloads to finish…",
  switching: "Switching to the new folder…",
  removing: "Clearing the old folder…",
  silent: "The Studio is not answering. If it was closed, start it again: nothing is lost.",
};
const shownFolder = $("#synced")?.dataset.folder;
let heardAt = Date.now();
let moving = false;
/** @type {number | undefined} */
let timer;

/** @param {State} state */
function draw({ stage, done = 0, total, error, folder = shownFolder }) {
  // The news is at the top of the page, and a reload would keep its place further down.
  if (folder !== shownFolder && stage !== "removing") return location.replace(location.pathname);
  const cutShort = moving && stage === "idle" && "The move was cut short. Nothing was moved or deleted.";
  moving = stage in DOING;
  const [line, bar] = $("#move-progress").children;
  const trouble = error || cutShort || "";
  $("#move-trouble").hidden = !trouble;
  $("#move-trouble").textContent = trouble;
  $("#move-progress").hidden = !moving;
  $("#move-buttons").hidden = moving;
  if (!moving) return;
  $("#synced").open = true;
  if (line.textContent !== DOING[stage]) line.textContent = DOING[stage];
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  clearTimeout(timer);
  timer = setTimeout(follow, POLL_MS);
}

async function follow() {
  try {
    const state = await api("GET", PATH);
    heardAt = Date.now();
    draw(state);
  } catch {
    if (moving) draw({ stage: Date.now() - heardAt > SILENCE_MS ? "silent" : "switching" });
  }
}

async function move() {
  heardAt = Date.now();
  try {
    draw(await api("POST", PATH, {}));
  } catch (error) {
    // It may have started, and only the answer been lost.
    await follow();
    if (!moving) toastError(error);
  }
}

$("#move-library")?.addEventListener("click", move);
$("#dismiss-synced")?.addEventListener("click", async () => {
  try {
    // In a tab that has not seen the move, this would put away the news of it.
    const isStale = $("#synced") && (await api("GET", PATH)).folder !== shownFolder;
    if (!isStale) await api("POST", `${PATH}/dismiss`, {});
    location.reload();
  } catch (error) {
    toastError(error);
  }
});
$("#synced.declined")?.addEventListener("toggle", () => $("#synced").scrollIntoView({ block: "nearest" }));
if ($("#synced")) {
  follow();
  document.addEventListener("visibilitychange", () => document.hidden || follow());
}
