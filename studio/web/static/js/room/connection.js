// The room as this device may see it, kept up to date over a socket. A socket can hang without failing, so
// the page polls whenever none is known to work.

import { api } from "../lib/api.js";
import { pageData } from "../lib/dom.js";
import { startPolling } from "./polling.js";

const SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 3000;
const LATE_MS = 1500;

export const setup = pageData("setup");
export const home = `/rooms/${setup.id}`;
export const tileUrl = (image) => `${home}/tiles/${image}`;

/** `view` is the latest view; `linked` is false while reconnecting; `gone` says why the room is closed to us. */
export const room = { view: pageData("view"), linked: true, gone: null };

const query = setup.tv ? "?watch" : "";
const listeners = new Set();
/** `version` is that of the last view that the open socket brought. */
const socket = { open: null, version: null, trusted: true, failures: 0, timer: 0 };
const polls = { stop: null, failures: 0, timer: 0 };
let starting = true;
// No view arrives before it was sent, so the largest difference seen is the closest to the truth.
let clockOffset = room.view.now * 1000 - performance.now();

/** The server's time, in milliseconds. */
export const serverNow = () => performance.now() + clockOffset;

/** Call `listener(view)` now and after every change, until the function that it gives is called. */
export function watchRoom(listener) {
  listeners.add(listener);
  listener(room.view);
  return () => listeners.delete(listener);
}

function publish(changes) {
  Object.assign(room, changes);
  for (const listener of listeners) listener(room.view);
}

function absorb(view, { fresh = false } = {}) {
  const offset = view.now * 1000 - performance.now();
  clockOffset = fresh ? offset : Math.max(clockOffset, offset);
  if (fresh || view.version >= room.view.version) publish({ view, linked: room.linked || fresh });
  return view;
}

/** POST to /api/rooms/ID/ACTION, and take in the view that it answers with. */
export const act = (action, body = {}, options = {}) => api("POST", `/api${home}/${action}`, body, options).then(checkSocket).then(absorb);

export const refresh = () => api("GET", `/api${home}${query}`).then(absorb);

/** Polls and the socket bring the same views. After a break the first counts whatever its number. */
function hear(view) {
  const fresh = starting;
  starting = false;
  absorb(view, { fresh });
}

const pause = (failures, longest) => Math.min(longest, 250 * 2 ** failures) * (0.75 + Math.random() / 2);

function poll() {
  clearTimeout(polls.timer);
  if (room.gone || polls.stop) return;
  const onView = (view) => {
    polls.failures = 0;
    hear(view);
  };
  polls.stop = startPolling(home, query, onView, pollsLost);
}

function stopPolls() {
  clearTimeout(polls.timer);
  polls.stop?.();
  polls.stop = null;
}

/** Neither a poll nor a socket says why it was refused, so ask. */
function pollsLost() {
  polls.stop = null;
  polls.timer = setTimeout(poll, pause(polls.failures++, LONGEST_PAUSE_MS));
  unlink();
  // Only the Studio's own word counts: a tunnel that is down may answer 404 too.
  refresh().catch(({ status, body }) => [403, 404].includes(status) && body.error && publish({ gone: body.error }));
}

function unlink() {
  starting = true;
  publish({ linked: false });
}

function closeSocket() {
  clearTimeout(socket.timer);
  if (socket.open) socket.open.onclose = socket.open.onmessage = null;
  socket.open?.close();
  socket.open = socket.version = null;
}

function openSocket() {
  closeSocket();
  if (room.gone) return;
  const expectNews = () => {
    clearTimeout(socket.timer);
    socket.timer = setTimeout(socketLost, SILENCE_MS);
  };
  expectNews();
  try {
    socket.open = new WebSocket(`${location.origin.replace(/^http/, "ws")}${home}/socket${query}`);
  } catch {
    // Some browsers forbid it outright. Polls carry on.
    return;
  }
  socket.open.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    expectNews();
    if (message.ping) return socket.open.send(message.ping);
    Object.assign(socket, { failures: 0, version: message.version });
    if (socket.trusted) stopPolls();
    hear(message);
  };
  socket.open.onclose = socketLost;
}

function socketLost() {
  const wasAlone = socket.version !== null && !polls.stop;
  closeSocket();
  socket.timer = setTimeout(openSocket, pause(socket.failures++, room.linked ? SILENCE_MS : LONGEST_PAUSE_MS));
  if (!wasAlone) return;
  poll();
  unlink();
}

/** A socket that fails to bring what an answer has shown has hung after opening, and may again. */
function checkSocket(view) {
  const { open } = socket;
  setTimeout(() => {
    if (open !== socket.open || socket.version === null || socket.version >= view.version) return;
    socket.trusted = false;
    poll();
  }, LATE_MS);
  return view;
}

function disconnect() {
  stopPolls();
  closeSocket();
}

function connect() {
  disconnect();
  starting = true;
  poll();
  openSocket();
}

// A phone that was locked may hold a dead socket without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
connect();
