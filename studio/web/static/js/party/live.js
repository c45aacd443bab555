// State that is polled and also changed from this page.

import { api, wait } from "../lib/api.js";

// A poll that hangs holds up the next.
const PATIENCE_MS = 6000;

/** Keeps `draw` up to date. Changes must go through the function it gives, so no slow poll undoes one. */
export function follow(url, pauseMs, draw, onError = () => {}) {
  let changes = 0;
  let running = 0;
  let asked = 0;

  async function poll() {
    const [before, number] = [changes, ++asked];
    const reply = await api("GET", url, undefined, { timeout: PATIENCE_MS }).catch(onError);
    if (reply && !running && before === changes && number === asked) draw(reply);
  }

  document.addEventListener("visibilitychange", () => document.hidden || poll());

  (async () => {
    for (;;) {
      await wait(pauseMs);
      if (!document.hidden) await poll().catch(console.error);
    }
  })();

  return async (answer) => {
    running++;
    try {
      const reply = await answer;
      draw(reply);
      return reply;
    } finally {
      running--;
      changes++;
    }
  };
}
