// Each tab keeps its unsent edits in localStorage. When a tab closes or crashes, another one adopts them.

import { recall, remember } from "../lib/device.js";
import { newId } from "../lib/text.js";
import { pack } from "./pack.js";

export const HEARTBEAT_MS = 2000;
const SILENT_MS = 4 * HEARTBEAT_MS;
const REMEMBERED_ADOPTIONS = 1000;
const PREFIX = `unsaved:${pack.details.slug}:`;
const MINE = PREFIX + newId();
const ADOPTED = `adopted:${pack.details.slug}`;

/** A tab that was only asleep must not send its edits a second time. */
export const wasAdopted = (edit) => recall(ADOPTED, []).includes(edit.key);

/** Gives whether the edits are safe. With `gone`, they are up for adoption at once. */
export function keep(all, gone) {
  const adopted = new Set(recall(ADOPTED, []));
  const edits = all.filter(({ key }) => !adopted.has(key));
  remember(MINE, edits.length ? { seen: gone ? 0 : Date.now(), edits } : null);
  return recall(MINE)?.edits.at(-1).key === edits.at(-1)?.key;
}

function otherTabs() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== MINE);
  } catch {
    return [];
  }
}

export function adoptOrphans() {
  return otherTabs().flatMap((tab) => {
    const { seen = 0, edits = [] } = recall(tab, {});
    if (Date.now() - seen < SILENT_MS) return [];
    const fresh = edits.filter((edit) => !wasAdopted(edit));
    remember(tab, null);
    remember(ADOPTED, [...recall(ADOPTED, []), ...fresh.map(({ key }) => key)].slice(-REMEMBERED_ADOPTIONS));
    return fresh;
  });
}
