// Edits go to the server in order. One that cannot be sent is kept, across a reload too, and tried again.

import { toast, toastError } from "../lib/toast.js";
import { newId } from "../lib/text.js";
import { askWhich } from "./conflict.js";
import { pack, refresh, request } from "./pack.js";
import { adoptOrphans, HEARTBEAT_MS, keep, wasAdopted } from "./unsaved.js";

const LONGEST_PAUSE_MS = 8000;
const MOST_CRASHES = 8;
const KEEPALIVE_CHARS = 15_000;
const queue = [];
const listeners = new Set();
let trouble = null;
let running = null;
let gone = false;
let endPause = () => {};

const waitingEdits = () => queue.map(({ edit }) => edit);
const status = () => ({ waiting: queue.length, trouble, edits: waitingEdits() });
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `listener` gets { waiting, trouble, edits } now and whenever that changes. */
export function watchSaving(listener) {
  listeners.add(listener);
  listener(status());
}

function announce() {
  keep(waitingEdits(), gone);
  for (const listener of listeners) {
    // A page that fails to draw must not stop the queue.
    try {
      listener(status());
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * Queue an edit, which must be safe to send twice: give new rows their ids here, and send
 * { set, was } to change fields. Rejects only when the server refuses it.
 * With `keepBoth(mine)`, the question about a clash with another tab offers that as a third answer.
 */
export function save(method, path, body, { keepBoth } = {}) {
  return new Promise((resolve, reject) => {
    queue.push({ edit: { key: newId(), method, path, body }, keepBoth, resolve, reject });
    running ??= drain();
    announce();
  });
}

export const allSaved = () => running ?? Promise.resolve();

export const retryNow = () => endPause();

async function drain() {
  for (let failures = 0, crashes = 0; queue.length; ) {
    const entry = queue[0];
    try {
      entry.resolve(await send(entry));
    } catch (error) {
      // An edit that crashes the server every time must not hold up all the others for ever.
      if (error.status === 500) crashes++;
      if ((error.passing && crashes < MOST_CRASHES) || error.body?.reload || error.status === 403) {
        trouble = error.message;
        announce();
        await new Promise((resume) => {
          endPause = resume;
          setTimeout(resume, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** failures++));
        });
        continue;
      }
      rebase(entry.edit);
      entry.reject(error);
    }
    queue.shift();
    [trouble, failures, crashes] = [null, 0, 0];
    announce();
  }
  running = null;
}

/** Later edits started from a value that was refused, and would look like a clash with another tab. */
function rebase(refused) {
  for (const [field, value] of Object.entries(refused.body?.set ?? {})) {
    for (const { path, body } of waitingEdits().slice(1)) {
      if (path === refused.path && body?.was && same(body.was[field], value)) body.was[field] = refused.body.was?.[field];
    }
  }
}

async function send({ edit, keepBoth }) {
  const { method, path, body } = edit;
  if (wasAdopted(edit)) return request("GET", "");
  for (;;) {
    try {
      const keepalive = (gone || document.hidden) && JSON.stringify(edit).length < KEEPALIVE_CHARS;
      return await request(method, path, body, { keepalive });
    } catch (error) {
      const { field, theirs } = error.body ?? {};
      if (error.status !== 409 || !field || !body?.set) throw error;
      await refresh();
      const answer = await askWhich(body.set[field], theirs, Boolean(keepBoth));
      if (answer === "both") keepBoth(body.set[field]);
      // The answer goes into the edit itself, so that a retry does not ask again.
      if (answer !== "mine") body.set[field] = theirs;
      body.was = { ...body.was, [field]: theirs };
      announce();
    }
  }
}

/** A toast for a finished edit, with a button that undoes it if nothing has changed since. */
export function toastUndo(message) {
  const { revision } = pack;
  toast(message, { action: { label: "Undo", run: () => request("POST", "/undo", { revision }).catch(toastError) } });
}

/** No field waits for an adopted edit. A page can cancel "editor:refused" to keep the text itself. */
function sayRefused({ path, body }, error) {
  const text = Object.values(body?.set ?? { text: body?.text }).find((value) => typeof value === "string");
  if (!dispatchEvent(new CustomEvent("editor:refused", { detail: { path, text, error }, cancelable: true }))) return;
  toast(`${text ? `“${text}”` : "An earlier change"} was not saved. ${error.message}`, { bad: true });
}

function resume() {
  for (const { method, path, body } of adoptOrphans()) {
    save(method, path, body).then(
      ({ warning }) => warning && toast(warning, { bad: true }),
      (error) => sayRefused({ path, body }, error),
    );
  }
}

/** Fields listen for this, so that half-typed text joins the queue. */
const collectTyping = () => dispatchEvent(new Event("editor:leaving"));

addEventListener("beforeunload", (event) => {
  collectTyping();
  if (!keep(waitingEdits(), gone) && trouble) event.preventDefault();
});
addEventListener("pagehide", () => {
  gone = true;
  collectTyping();
  keep(waitingEdits(), gone);
});
addEventListener("pageshow", () => {
  gone = false;
});
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", () => (document.hidden ? collectTyping() : retryNow()));
setInterval(() => {
  if (queue.length) keep(waitingEdits(), gone);
  if (!document.hidden) resume();
}, HEARTBEAT_MS);
resume();
