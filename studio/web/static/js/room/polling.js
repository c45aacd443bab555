// @ts-check
// Long polls, which bring what the room's socket would. See studio/web/polls.py.

import { newId } from "../lib/text.js";

// The first poll is answered at once, and any other within 10 s.
const FIRST_MS = 5000;
const LATER_MS = 15_000;

/**
 * Polls until one fails, or until the function that it gives is called.
 * @param {string} home
 * @param {string} query
 * @param {(view: any) => void} onView
 * @param {() => void} onLost
 */
export function startPolling(home, query, onView, onLost) {
  const url = `${home}/polls/${newId()}${query}`;
  const stopping = new AbortController();
  let stopped = false;

  /** @type {(echo: string, patience: number) => Promise<void>} */
  async function poll(echo, patience) {
    const timer = setTimeout(() => stopping.abort(), patience);
    /** @type {any[] | null} */
    const messages = await fetch(url, { method: "POST", body: echo, signal: stopping.signal })
      .then((reply) => (reply.ok ? reply.json() : null))
      .catch(() => null);
    clearTimeout(timer);
    if (stopped) return;
    if (!Array.isArray(messages)) return onLost();
    // The next one leaves before the page is drawn, which would count as lag in Snap.
    poll(messages.find((message) => message.ping)?.ping ?? "", LATER_MS);
    for (const message of messages) if (!message.ping) onView(message);
  }

  poll("", FIRST_MS);
  return () => {
    stopped = true;
    stopping.abort();
    // Between two polls there is nothing to abort, and the Studio would take the page to be here still.
    fetch(url, { method: "DELETE", keepalive: true }).catch(() => {});
  };
}
