// Edits go to the server in order. One that cannot be sent is kept, across a reload too, and tried again.

import { recall, remember } from "../lib/device.js";
import { choose } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { toast, toastError } from "../lib/toast.js";
import { pack, refresh, request } from "./pack.js";

const STORE = `unsaved:${pack.details.slug}`;
const LONGEST_PAUSE_MS = 8000;
const queue = [];
const listeners = new Set();
let trouble = null;
let running = null;
let endPause = () => {};

/** `listener` gets { waiting, trouble } now and whenever that changes. */
export function watchSaving(listener) {
  listeners.add(listener);
  announce();
}

function announce() {
  for (const listener of listeners) listener({ waiting: queue.length, trouble });
}

/**
 * Queue an edit, which must be safe to send twice: give new rows their ids here, and send
 * { set, was } to change fields. Rejects only when the server refuses it.
 */
export function save(method, path, body) {
  return new Promise((resolve, reject) => {
    queue.push({ edit: { method, path, body }, resolve, reject });
    announce();
    running ??= drain();
  });
}

export const allSaved = () => running ?? Promise.resolve();

export const retryNow = () => endPause();

async function drain() {
  for (let failures = 0; queue.length; ) {
    const { edit, resolve, reject } = queue[0];
    try {
      resolve(await send(edit));
    } catch (error) {
      if (error.passing || error.body?.reload) {
        trouble = error.message;
        announce();
        await new Promise((resume) => {
          endPause = resume;
          setTimeout(resume, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** failures++));
        });
        continue;
      }
      reject(error);
    }
    queue.shift();
    [trouble, failures] = [null, 0];
    announce();
  }
  running = null;
}

async function send({ method, path, body }) {
  try {
    return await request(method, path, body);
  } catch (error) {
    const { field, theirs } = error.body ?? {};
    if (error.status !== 409 || !field) throw error;
    await refresh();
    const set = { ...body.set, [field]: (await keepsMine(body.set[field], theirs)) ? body.set[field] : theirs };
    return send({ method, path, body: { ...body, set, was: { ...body.was, [field]: theirs } } });
  }
}

async function keepsMine(mine, theirs) {
  const version = (title, value) =>
    h(".notice", h("b", title), h("p", { dir: "auto" }, [value].flat().join(", ") || "(empty)"));
  const versions = () => h(".stack", version("In this tab", mine), version("In the other", theirs));
  const choices = [{ label: "Keep the other", value: false }, { label: "Keep mine", value: true, style: "primary" }];
  let choice = null;
  // Closing the question would throw one version away, so it comes back until it is answered.
  while (choice === null) choice = await choose("This was changed in another tab", versions(), choices);
  return choice;
}

/** A toast for a finished edit, with a button that undoes it if nothing has changed since. */
export function toastUndo(message) {
  const { revision } = pack;
  toast(message, { action: { label: "Undo", run: () => request("POST", "/undo", { revision }).catch(toastError) } });
}

function resume() {
  const left = recall(STORE, []);
  remember(STORE, null);
  for (const { method, path, body } of left) if (!queue.some(({ edit }) => edit.path === path && JSON.stringify(edit.body) === JSON.stringify(body))) save(method, path, body).catch(toastError);
}

/** Fields call this event's listeners first, so that half-typed text joins the queue. */
function handOver() {
  dispatchEvent(new Event("editor:leaving"));
  if (queue.length) remember(STORE, [...recall(STORE, []), ...queue.map(({ edit }) => edit)]);
}

addEventListener("pagehide", handOver);
addEventListener("pageshow", resume);
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", () => document.hidden && dispatchEvent(new Event("editor:leaving")));
