// @ts-check
// The character maker, as the owner's page and the guests' share it. It keeps to iOS 15 and Chrome 90.

import { $, fill, h, pageData } from "../lib/dom.js";
import { tidy } from "../lib/text.js";
import { undoKey } from "../lib/undo-keys.js";
import { mountTabs } from "./tabs.js";
import { holdThumbnails } from "./thumbnails.js";
import { newSeed, Work } from "./work.js";

/** @typedef {import("./work.js").Drawing} Drawing */
/** @typedef {import("./work.js").Preview} Preview */
/** @typedef {{ drawing: Drawing, name: string, suggestion: string }} Result */
/** @typedef {{ label: string, run: () => void }} WayOut */

const NOTE_MS = 3500;

/** @type {(message: string, waysOut?: WayOut[]) => void} */
export function showProblem(message, waysOut = []) {
  $("#maker-problem").hidden = !message;
  fill($("#maker-problem"), h("p.grow", message),
    waysOut.length > 0 && h(".row", waysOut.map(({ label, run }) => h("button.button", { onclick: run }, label))));
}

let noteTimer = 0;

/** @param {string} text */
function note(text) {
  $("#maker-note").textContent = text;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => ($("#maker-note").textContent = ""), NOTE_MS);
}

/** In an <img>, where an SVG can run nothing. The old picture stays until the new one is ready. @param {Preview} preview */
async function showPicture({ svg, tags, traits, removed }) {
  const old = $("#maker-picture");
  const image = Object.assign(old.cloneNode(), { hidden: false, src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
  if (tags) image.alt = `Your drawing: ${tags.join(", ")}`;
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  old.replaceWith(image);
  URL.revokeObjectURL(old.src);
  fill($("#maker-words"), traits?.map((word) => h("span.chip.sun", word)), tags?.map((word) => h("span.chip", word)));
  if (removed.length) note(`Took off: ${[...new Set(removed)].join(", ")}`);
}

/**
 * Gives the function that runs a way of saving, as the Save button runs `save`.
 * @param {object} options
 * @param {{ preview: string, thumbnails: string }} options.urls
 * @param {ReturnType<typeof import("./drafts.js").draftOf>} options.draft
 * @param {{ progress: import("./work.js").Progress, name: string, tab: string, was?: string }} options.fresh How it starts without a draft.
 * @param {boolean} [options.suggests] Whether an empty name takes the suggested one.
 * @param {(result: Result, was?: string) => Promise<() => void>} options.save Gives the function that leaves the page.
 * @param {(error: any) => WayOut[]} [options.waysOut] For a save that was refused.
 */
export function mountMaker({ urls, draft, fresh, suggests = false, save, waysOut = () => [] }) {
  const kept = draft.read();
  const state = kept ?? { ...fresh, locked: [] };
  const name = $("#maker-name");
  /** @type {Preview | null} */
  let latest = null;
  let [saving, finished] = [false, false];
  let giveUp = () => {};

  function startOver() {
    finished = true;
    draft.write(null);
    location.reload();
  }

  function keep() {
    if (finished) return;
    const { past, future, waiting, begun } = state.progress;
    const touched = past.length || future.length || (begun && waiting.length) || name.value !== fresh.name;
    // A face that was only looked at leaves no draft to go stale.
    draft.write(touched || !fresh.was ? { ...state, name: name.value === fresh.name ? null : name.value } : null);
  }

  function onChange() {
    const { drawing, past, future, waiting } = state.progress;
    $("#maker-undo").setAttribute("aria-disabled", String(!past.length));
    $("#maker-redo").setAttribute("aria-disabled", String(!future.length));
    $("#maker-form button").setAttribute("aria-disabled", String(saving));
    $("#maker-frame").setAttribute("aria-busy", String(saving || Boolean(work.running)));
    holdThumbnails(Boolean(latest && work.running));
    if (latest && !waiting.length) showChoices(drawing, latest.paintable);
    keep();
  }

  /** @param {any} error */
  function onTrouble(error) {
    if (!error) return showProblem("");
    giveUp();
    if (error.passing) return showProblem(`${error.message} Your drawing is kept, and it will catch up.`);
    const reload = { label: "Reload", run: () => location.reload() };
    showProblem(error.message, error.body?.reload ? [reload] : latest || error.status !== 400 ? [] : [{ label: "Start over", run: startOver }]);
  }

  /** @param {Preview} preview */
  function onPreview(preview) {
    latest = preview;
    if (suggests) name.placeholder = preview.name;
    // A face that is in the pack may have traits of its own.
    return showPicture(suggests ? preview : { ...preview, traits: [] });
  }

  const work = new Work(state.progress, { url: urls.preview, mostActions: pageData("menu").most_actions, onPreview, onChange, onTrouble });

  /** @param {import("./work.js").Action} action */
  function act(action) {
    if (saving) return onChange();
    if (!work.running) showProblem("");
    work.act(action);
  }

  /** @param {typeof save} how */
  async function saveBy(how) {
    if (saving) return;
    if (!suggests && !tidy(name.value)) {
      name.focus();
      return showProblem("Type a name first.");
    }
    saving = true;
    onChange();
    try {
      work.endPause();
      // A press must not go off minutes later, when the Studio is back.
      const stuck = new Promise((resolve) => (giveUp = () => resolve(true)));
      if ((await Promise.race([work.running, stuck])) || !latest) return;
      showProblem("");
      const leave = await how({ drawing: state.progress.drawing, name: tidy(name.value), suggestion: latest.name ?? "" }, state.was);
      finished = true;
      draft.write(null);
      leave();
    } catch (/** @type {any} */ error) {
      showProblem(error.message, waysOut(error));
    } finally {
      saving = finished;
      onChange();
    }
  }

  const showChoices = mountTabs(state, { thumbnails: urls.thumbnails, act, onMove: keep });
  $("#maker-shuffle").addEventListener("click", () => act({ do: "shuffle", locked: state.locked, seed: newSeed() }));
  for (const way of /** @type {const} */ (["undo", "redo", "plain"])) $(`#maker-${way}`).addEventListener("click", () => act({ do: way }));
  document.addEventListener("keydown", (event) => {
    const way = undoKey(event);
    if (!way || event.target === name) return;
    event.preventDefault();
    act({ do: way });
  });
  $("#maker-form").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    saveBy(save);
  });
  name.addEventListener("input", () => {
    if (!work.running) showProblem("");
    keep();
  });
  // A phone's Done key should put the keyboard away, and not end the drawing.
  name.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    name.blur();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && finished && location.reload());

  name.value = state.name ?? fresh.name;
  if (kept && fresh.was) {
    fill($("#maker-note"), "Your unsaved changes are back. ", h("button", { onclick: startOver }, "Discard"));
    noteTimer = setTimeout(() => note(""), 3 * NOTE_MS);
  }
  work.act();
  return saveBy;
}
