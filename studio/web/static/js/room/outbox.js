// Moves go to the server in order, each with a key so that sending it twice is safe. They outlast a reload.

import { wait } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { newId } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { act, refresh, room, setup } from "./connection.js";

const STORE = `moves:${setup.id}`;
const RETRY_MS = 1000;
const queue = setup.tv ? [] : recall(STORE, []);
let sending = false;
let onChange = () => {};

/** The moves that the server has not yet confirmed, oldest first: all of them, or one seat's. */
export const unsent = (seat = undefined) => queue
  .filter((each) => each.match === room.view.match?.id && (seat === undefined || each.seat === seat))
  .map(({ move }) => move);

export function watchOutbox(listener) {
  onChange = listener;
}

export function sendMove(seat, move) {
  if (!room.view.match) return;
  // Only the latest draft matters, unless the earlier one is already on its way.
  const last = queue.length > 1 && queue[queue.length - 1];
  if (last && last.seat === seat && last.move.type === move.type && setup.drafts.includes(move.type)) queue.pop();
  queue.push({ match: room.view.match.id, seat, key: newId(), move });
  changed();
  drain();
}

function changed() {
  remember(STORE, queue.length ? queue : null);
  onChange();
}

async function drain() {
  if (sending) return;
  sending = true;
  while (queue.length) {
    try {
      await act("moves", queue[0], { timeout: 8000 });
    } catch (error) {
      if (error.passing) {
        // The header shows a lost connection, but nothing else would show a full disk.
        if (error.body.error) toastError(error);
        await wait(RETRY_MS);
        continue;
      }
      if (!setup.drafts.includes(queue[0].move.type)) toastError(error);
      await refresh().catch(() => {});
    }
    queue.shift();
    changed();
  }
  sending = false;
}

drain();
