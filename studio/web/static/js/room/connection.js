// The room as this device may see it, kept up to date over a socket that reconnects by itself.

import { api } from "../lib/api.js";
import { pageData } from "../lib/dom.js";

const SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 3000;

export const setup = pageData("setup");
export const home = `/rooms/${setup.id}`;
export const tileUrl = (image) => `${home}/tiles/${image}`;

/** `view` is the latest view; `linked` is false while reconnecting; `gone` says why the room is closed to us. */
export const room = { view: pageData("view"), linked: true, gone: null };

const query = setup.tv ? "?watch" : "";
const listeners = new Set();
let socket;
let failures = 0;
let timer;
// No view arrives before it was sent, so the largest difference seen is the closest to the truth.
let clockOffset = room.view.now * 1000 - performance.now();

/** The server's time, in milliseconds. */
export const serverNow = () => performance.now() + clockOffset;

/** Call `listener(view)` now and after every change. */
export function watchRoom(listener) {
  listeners.add(listener);
  listener(room.view);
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
export const act = (action, body = {}, options = {}) => api("POST", `/api${home}/${action}`, body, options).then(absorb);

export const refresh = () => api("GET", `/api${home}${query}`).then(absorb);

function connect() {
  clearTimeout(timer);
  if (room.gone) return;
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${home}/socket${query}`);
  let fresh = true;
  const expectNews = () => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    expectNews();
    if (message.ping) return socket.send(message.ping);
    failures = 0;
    absorb(message, { fresh });
    fresh = false;
  };
  socket.onclose = lost;
  expectNews();
}

/** A socket cannot say why it closed, so ask. That also keeps the game going where sockets are blocked. */
function lost() {
  clearTimeout(timer);
  publish({ linked: false });
  timer = setTimeout(connect, Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
  // Only the Studio's own word counts: a tunnel that is down may answer 404 too.
  refresh().catch(({ status, body }) => [403, 404].includes(status) && body.error && publish({ gone: body.error }));
}

// A phone that was locked may hold a dead socket without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("pagehide", () => {
  clearTimeout(timer);
  socket.onclose = null;
  socket.close();
});
addEventListener("pageshow", ({ persisted }) => persisted && connect());
connect();
