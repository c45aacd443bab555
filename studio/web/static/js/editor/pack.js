// The open pack. Pages read it here and redraw when it changes, whichever tab changed it.

import { api, upload } from "../lib/api.js";
import { pageData } from "../lib/dom.js";

const POLL_MS = 2500;
const listeners = new Set();
const rows = { faces: new Map(), cards: new Map() };

/** `faces` and `cards` are arrays in order. A row that has not changed stays the same object. */
export const pack = { revision: -1, face: (id) => rows.faces.get(id), card: (id) => rows.cards.get(id) };

function absorb(state) {
  if (state.revision <= pack.revision) return;
  for (const kind of ["faces", "cards"]) {
    const changes = Object.entries(state[kind]);
    if (state.whole) rows[kind].clear();
    else if (!changes.length) continue;
    for (const [id, row] of changes) row ? rows[kind].set(id, row) : rows[kind].delete(id);
    pack[kind] = [...rows[kind].values()].sort((a, b) => a.position - b.position);
  }
  const { revision, details, readiness, history } = state;
  Object.assign(pack, { revision, details, readiness, history });
  for (const listener of listeners) listener(pack);
}

/** Call `listener` now and after every change. Gives a function that stops it. */
export function watch(listener) {
  listeners.add(listener);
  listener(pack);
  return () => listeners.delete(listener);
}

const address = (path) =>
  `/api/packs/${pack.details.slug}${path}${path.includes("?") ? "&" : "?"}since=${pack.revision}`;

function absorbed(reply) {
  if (reply.pack) absorb(reply.pack);
  return reply;
}

/** One try at a path under /api/packs/SLUG. For an edit that must not be lost, use `save`. */
export const request = (method, path, body, options) => api(method, address(path), body, options).then(absorbed);

export const uploadToPack = (path, file, options) => upload(address(path), file, options).then(absorbed);

export const refresh = () => request("GET", "").catch(() => {});

export const tileUrl = (face) => `/images/${face.image}`;

absorb(pageData("pack"));
setInterval(() => document.hidden || refresh(), POLL_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
