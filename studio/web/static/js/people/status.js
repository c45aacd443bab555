// @ts-check
// What the Studio makes of the pack's people. It is asked again once edits and uploads pause.

import { pack, request, watch } from "../editor/pack.js";
import { isBusy, jobs, watchJobs } from "../faces/uploads.js";
import { personOf } from "./people.js";

const PAUSE_MS = 150;
const RETRY_MS = 20_000;

/**
 * @typedef {object} Status
 * @property {boolean | null} model Whether SFace is there, or null until the Studio has said.
 * @property {number} unread How many tiles it has yet to read.
 * @property {number} repeats How many faces grouping would turn into spare photos.
 * @property {[string, string][]} questions Pairs that may be one person.
 * @property {string[]} alter_egos The spares that would fill the board.
 * @property {string} [trouble] Why the tiles cannot be read.
 */

/** @type {Status} */
let status = { model: null, unread: 0, repeats: 0, questions: [], alter_egos: [] };
/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
let asking = false;
/** @type {number | undefined} */
let timer;

/** The last answer, less what the pack has since settled. */
function current() {
  const isOpen = (/** @type {string[]} */ ids) => ids.every((id) => pack.face(id) && personOf(id)?.id === id);
  return { ...status, questions: status.questions.filter(isOpen), alter_egos: status.alter_egos.filter(pack.spare) };
}

function tell() {
  for (const listener of listeners) listener(current());
}

async function ask() {
  if (asking || jobs.some(isBusy)) return;
  asking = true;
  const { revision } = pack;
  let again = null;
  try {
    status = await request("GET", "/people", undefined, { timeout: 0 });
    tell();
    while (status.unread && !jobs.some(isBusy)) {
      status.unread = (await request("POST", "/people/read", {}, { timeout: 0 })).unread;
      again = 0;
      tell();
    }
    // It may be on its way.
    if (!status.model) again = RETRY_MS;
  } catch (/** @type {any} */ error) {
    if (status.unread && !error.passing) status = { ...status, unread: 0, trouble: error.message };
    else again = RETRY_MS;
    tell();
  }
  asking = false;
  if (pack.revision !== revision) askAfter(PAUSE_MS);
  else if (again !== null) askAfter(again);
}

/** @param {number} ms */
function askAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(ask, ms);
}

export const askSoon = () => askAfter(PAUSE_MS);

/**
 * Call `listener` now, and when the pack or the answer changes. Gives a function that stops it.
 * @param {(status: Status) => void} listener
 */
export function watchStatus(listener) {
  listeners.add(listener);
  listener(current());
  return () => listeners.delete(listener);
}

watch(() => {
  tell();
  askAfter(PAUSE_MS);
});
watchJobs(askSoon);
