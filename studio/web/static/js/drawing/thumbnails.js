// @ts-check
// Loads the thumbnails that are in sight, a few at a time, so that the preview always has a connection.

import { wait } from "../lib/api.js";

const AT_ONCE = 2;
const LONGEST_PAUSE_MS = 8000;
const RESTED_MS = 600;

/** @type {WeakMap<HTMLImageElement, string>} */
const wanted = new WeakMap();
/** @type {Set<HTMLImageElement>} */
const inSight = new Set();
/** @type {Set<HTMLImageElement>} */
const loading = new Set();
/** The addresses that the browser has. @type {Set<string>} */
const loaded = new Set();
let failures = 0;
let [held, rested] = [false, true];
let restTimer = 0;

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
  loadMore();
});

/**
 * The image keeps its old picture until the new one has come.
 * @param {HTMLImageElement} image
 * @param {string} url
 */
export function showThumbnail(image, url) {
  if (wanted.get(image) === url) return;
  wanted.set(image, url);
  if (loaded.has(url)) image.src = url;
  sight.observe(image);
  if (inSight.has(image)) loadMore();
}

/**
 * None starts while the preview is being drawn. One that only needs recolouring waits for the hand to rest too.
 * @param {boolean} hold
 */
export function holdThumbnails(hold) {
  if (hold === held) return;
  [held, rested] = [hold, false];
  clearTimeout(restTimer);
  if (hold) return;
  restTimer = setTimeout(() => {
    rested = true;
    loadMore();
  }, RESTED_MS);
  // The second frame starts once the preview has been painted.
  requestAnimationFrame(() => requestAnimationFrame(loadMore));
}

function loadMore() {
  for (const image of inSight) {
    const url = wanted.get(image);
    if (held || loading.size >= AT_ONCE) return;
    const shown = image.getAttribute("src");
    if (url && url !== shown && (rested || !shown) && !loading.has(image)) load(image, url);
  }
}

/** @type {(image: HTMLImageElement, url: string) => Promise<void>} */
async function load(image, url) {
  loading.add(image);
  const arrived = await new Promise((resolve) => {
    Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src: url });
  });
  failures = arrived ? 0 : failures + 1;
  if (arrived) {
    loaded.add(url);
    if (wanted.get(image) === url) image.src = url;
  } else {
    // It goes to the back, so that one which always fails holds up no other.
    if (inSight.delete(image)) inSight.add(image);
    await wait(Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
  }
  loading.delete(image);
  loadMore();
}
