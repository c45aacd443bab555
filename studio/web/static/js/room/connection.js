// The room as this device may see it, kept up to date over a socket. A socket can hang without failing, so
// the page polls whenever none is known to work.

import { api } from "../lib/api.js";
import { pageData } from "../lib/dom.js";
import { startPolling } from "./polling.js";

// A quiet socket is asked for a ping. If that is late the page polls, and if it never comes the socket is replaced.
const QUIET_MS = 3000;
const LATE_MS = 1500;
const SILENCE_MS = 20_000;
const LONGEST_PAUSE_MS = 3000;

export const setup = pageData("setup");
export const home = `/rooms/${setup.id}`;
export const tileUrl = (image) => `${home}/tiles/${image}`;

/** `view` is the latest view; `linked` is false while reconnecting; `gone` says why the room is closed to us. */
export const room = { view: pageData("view"), linked: true, gone: null };

const query = setup.tv ? "?watch" : "";
const listeners = new Set();
/** Once one has hung, a first view proves nothing: the page stays `wary` until a ping comes. */
const socket = { open: null, broughtView: false, wary: false, failures: 0, timer: 0 };
const polls = { stop: null, failures: 0, timer: 0 };
let awaitsFirstView = true;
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
  // A restored backup lowers the number, but a view that an action's answer overtook is just old.
  const isLatest = view.version >= room.view.version || (fresh && view.now >= room.view.now);
  if (isLatest || fresh) publish({ view: isLatest ? view : room.view, linked: room.linked || fresh });
  return view;
}

/** POST to /api/rooms/ID/ACTION, and take in the view that it answers with. */
export const act = (action, body = {}, options = {}) => api("POST", `/api${home}/${action}`, body, options).then(absorb);

export const refresh = () => api("GET", `/api${home}${query}`).then(absorb);

/** Polls and the socket bring the same views. After a break the first sets the clock, and may have a lower number. */
function hear(view) {
  const fresh = awaitsFirstView;
  awaitsFirstView = false;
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
  awaitsFirstView = true;
  publish({ linked: false });
}

function closeSocket() {
  clearTimeout(socket.timer);
  if (socket.open) socket.open.onclose = socket.open.onmessage = null;
  socket.open?.close();
  Object.assign(socket, { open: null, broughtView: false });
}

/** The socket has one timer, so each step calls off the one before. */
function nextStep(step, afterMs) {
  clearTimeout(socket.timer);
  socket.timer = setTimeout(step, afterMs);
}

function openSocket() {
  closeSocket();
  if (room.gone) return;
  nextStep(socketLost, SILENCE_MS);
  try {
    socket.open = new WebSocket(`${location.origin.replace(/^http/, "ws")}${home}/socket${query}`);
  } catch {
    // Some browsers forbid it outright. Polls carry on.
    return;
  }
  socket.open.onmessage = ({ data }) => hearSocket(JSON.parse(data));
  socket.open.onclose = socketLost;
}

/** A socket is closing for a while before `onclose` is called. */
function say(text) {
  if (socket.open.readyState === WebSocket.OPEN) socket.open.send(text);
}

function hearSocket(message) {
  nextStep(askForPing, QUIET_MS);
  if (message.ping) say(message.ping);
  Object.assign(socket, message.ping ? { wary: false } : { broughtView: true, failures: 0 });
  const works = socket.broughtView && !socket.wary;
  if (works) stopPolls();
  if (!message.ping) hear(message);
  if (works && !room.linked) publish({ linked: true });
}

function askForPing() {
  say("?");
  nextStep(socketHung, LATE_MS);
}

function socketHung() {
  socket.wary = true;
  poll();
  nextStep(socketLost, SILENCE_MS);
}

function socketLost() {
  const wasAlone = socket.broughtView && !polls.stop;
  closeSocket();
  nextStep(openSocket, pause(socket.failures++, room.linked ? SILENCE_MS : LONGEST_PAUSE_MS));
  if (!wasAlone) return;
  poll();
  unlink();
}

function disconnect() {
  stopPolls();
  closeSocket();
}

function connect() {
  disconnect();
  awaitsFirstView = true;
  poll();
  openSocket();
}

// A phone that was locked may hold a dead socket without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
connect();
