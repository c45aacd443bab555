// State that is polled and also changed from this page.

import { api, wait } from "../lib/api.js";

/** Keeps `draw` up to date. Changes must go through the function it gives, so no slow poll undoes one. */
export function follow(url, pauseMs, draw, onError = () => {}) {
  let changes = 0;
  let running = 0;

  async function poll() {
    const before = changes;
    const reply = await api("GET", url).catch(onError);
    if (reply && !running && before === changes) draw(reply);
  }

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
