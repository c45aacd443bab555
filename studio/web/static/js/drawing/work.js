// @ts-check
// The drawing in progress: its changes go to the Studio in order, and each can be undone.

import { api, wait } from "../lib/api.js";

/** @typedef {Record<string, string | number>} Drawing */

/**
 * @typedef {object} Action
 * @property {"pick" | "preset" | "shuffle" | "plain" | "undo" | "redo"} do
 * @property {string} [key]
 * @property {string | number} [value]
 * @property {number} [seed]
 * @property {string[]} [locked]
 */

/**
 * @typedef {object} Preview
 * @property {Drawing[]} drawings The one that was sent, then one after each action.
 * @property {string} svg
 * @property {string[]} paintable
 * @property {string[]} removed
 * @property {string[]} [tags]
 * @property {string[]} [traits]
 * @property {string} [name]
 */

/**
 * All that a reload must keep.
 * @typedef {object} Progress
 * @property {Drawing} drawing
 * @property {Drawing[]} past
 * @property {Drawing[]} future
 * @property {Action[]} waiting
 * @property {boolean} begun Until then, changes only make the starting point and cannot be undone.
 * @property {number} seed Keeps the suggested name steady.
 */

/**
 * @typedef {object} Listeners
 * @property {(preview: Preview) => Promise<void>} onPreview
 * @property {() => void} onChange
 * @property {(error: Error | null) => void} onTrouble `null` when it is over.
 */

const MOST_UNDONE = 60;
const MOST_PREVIEWS = 30;
const LONGEST_PAUSE_MS = 4000;

export const newSeed = () => 1 + Math.floor(Math.random() * 2 ** 31);

/** @type {(drawing: Drawing, waiting?: Action[]) => Progress} */
export const startingFrom = (drawing, waiting = []) => ({ drawing, past: [], future: [], waiting, begun: false, seed: newSeed() });

/** @type {(action: Action) => boolean} */
const travels = (action) => action.do === "undo" || action.do === "redo";

export class Work {
  /**
   * @param {Progress} progress
   * @param {{ url: string, mostActions: number } & Listeners} options
   */
  constructor(progress, options) {
    this.progress = progress;
    this.options = options;
    /** @type {Map<string, Preview>} */
    this.previews = new Map();
    /** @type {Promise<void> | null} */
    this.running = null;
    this.endPause = () => {};
  }

  /** @param {Action[]} actions */
  act(...actions) {
    this.progress.waiting.push(...actions);
    this.endPause();
    this.running ??= this.catchUp().finally(() => {
      this.running = null;
      this.options.onChange();
    });
    this.options.onChange();
  }

  async catchUp() {
    const { waiting } = this.progress;
    let failures = 0;
    do {
      try {
        await this.step();
        if (failures) this.options.onTrouble(null);
        failures = 0;
      } catch (/** @type {any} */ error) {
        if (!error.passing) {
          waiting.length = 0;
          return this.options.onTrouble(error);
        }
        failures += 1;
        if (error.status !== 429) this.options.onTrouble(error);
        const pause = wait(Math.min(LONGEST_PAUSE_MS, 100 * 2 ** failures) * (0.5 + Math.random() / 2));
        await Promise.race([pause, new Promise((resume) => (this.endPause = () => resume(null)))]);
      }
    } while (waiting.length || failures);
  }

  /** Taps that came while the last preview was on its way share one request. */
  async step() {
    const { progress } = this;
    const { waiting } = progress;
    while (waiting.length && travels(waiting[0])) this.travel(waiting.splice(0, 1)[0]);
    const next = waiting.findIndex(travels);
    const actions = waiting.slice(0, Math.min(next < 0 ? Infinity : next, this.options.mostActions));
    const preview = (!actions.length && this.previews.get(JSON.stringify(progress.drawing)))
      || /** @type {Preview} */ (await api("POST", this.options.url, { drawing: progress.drawing, actions, seed: progress.seed }));
    waiting.splice(0, actions.length);
    progress.drawing = preview.drawings[0];
    for (const drawing of preview.drawings.slice(1)) this.moveTo(drawing);
    progress.begun = true;
    this.previews.set(JSON.stringify(progress.drawing), { ...preview, drawings: [progress.drawing], removed: [] });
    if (this.previews.size > MOST_PREVIEWS) this.previews.delete([...this.previews.keys()][0]);
    await this.options.onPreview(preview);
  }

  /** @param {Drawing} drawing */
  moveTo(drawing) {
    const { progress } = this;
    if (progress.begun && JSON.stringify(drawing) !== JSON.stringify(progress.drawing)) {
      progress.past = [...progress.past, progress.drawing].slice(-MOST_UNDONE);
      progress.future = [];
    }
    progress.drawing = drawing;
  }

  /** @param {Action} action */
  travel(action) {
    const { progress } = this;
    const [from, to] = action.do === "undo" ? [progress.past, progress.future] : [progress.future, progress.past];
    const drawing = from.pop();
    if (!drawing) return;
    to.push(progress.drawing);
    progress.drawing = drawing;
  }
}
