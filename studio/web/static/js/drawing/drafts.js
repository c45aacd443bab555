// @ts-check
// What the maker keeps in the browser: unsaved drawings, and a word for the page that it returns to.

import { recall, remember } from "../lib/device.js";

const DAY_MS = 86_400_000;
const KEPT_MS = 7 * DAY_MS;
const NEWS_MS = 30_000;
const NEWS = "drawing saved";

/** @type {(owner: string) => string} */
const keyOf = (owner) => `drawings of ${owner}`;

/**
 * `owner` is a pack or a party. Its drafts go by the face's id, and a new face's is "".
 * @type {(owner: string) => [string, any][]}
 */
const draftsOf = (owner) => (recall(keyOf(owner)) ?? []).filter((/** @type {any} */ [, draft]) => Date.now() - draft.at < KEPT_MS);

/**
 * @param {string} owner
 * @param {(id: string) => boolean} isWanted
 * @param {[string, any][]} more
 */
export function keepDrafts(owner, isWanted, ...more) {
  const drafts = [...draftsOf(owner).filter(([id]) => isWanted(id)), ...more];
  remember(keyOf(owner), drafts.length ? drafts : null);
}

/** @type {(owner: string, id: string) => { read: () => any, write: (draft: object | null) => void }} */
export const draftOf = (owner, id) => ({
  read: () => new Map(draftsOf(owner)).get(id),
  write(draft) {
    if (draft) keepDrafts(owner, (each) => each !== id, [id, { ...draft, at: Date.now() }]);
    else keepDrafts(owner, (each) => each !== id);
  },
});

/** @type {(page: string, news: object) => void} */
export function returnTo(page, news) {
  remember(NEWS, { ...news, page, at: Date.now() });
  location.replace(page);
}

/** What `returnTo` left for this page, once. */
export function takeNews() {
  const news = recall(NEWS);
  if (news?.page !== location.pathname) return null;
  remember(NEWS, null);
  return Date.now() - news.at < NEWS_MS ? news : null;
}
