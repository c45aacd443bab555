// @ts-check
// The bar above the deck that chooses its view, order and filters. A tab keeps its choices for each pack.

import { pack } from "../editor/pack.js";
import { openDialog } from "../lib/dialogs.js";
import { $, $$, fill, h, icon } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { changes, findings } from "./card-facts.js";
import { FILTERS, SORTS } from "./orders.js";

/** @typedef {import("./card-facts.js").Card} Card */

const STORE = `arrangement ${/** @type {any} */ (pack).details.slug}`;
const collator = new Intl.Collator(undefined, { numeric: true, ignorePunctuation: true });
/** @type {Set<(chosen: boolean) => void>} */
const listeners = new Set();
/**
 * The cards that are being worked on, each with the value that it was sorted by.
 * @type {Map<string, number | string | null>}
 */
const kept = new Map();
/** @type {{ list: boolean, sort: string, filters: string[] }} A filter is "group choice". */
const state = { list: false, sort: "newest", filters: [], ...recall() };
let revealed = false;
let showing = 0;

function recall() {
  try {
    const { list, sort, filters } = JSON.parse(sessionStorage.getItem(STORE) ?? "");
    return sort in SORTS && filters.every((/** @type {string} */ each) => partsOf(each).choice) ? { list, sort, filters } : {};
  } catch {
    return {};
  }
}

/** @param {string} filter */
function partsOf(filter) {
  const [group, choice] = filter.split(" ");
  return { group: FILTERS[group], choice: FILTERS[group].choices[choice] };
}

export const isList = () => state.list;
export const isFiltered = () => state.filters.length > 0;

/** @param {(chosen: boolean) => void} listener Told whether the author chose something, or facts merely arrived. */
export const watchArrangement = (listener) => listeners.add(listener);

const needed = () => [changes, findings].filter((facts) =>
  SORTS[state.sort].needs === facts || state.filters.some((filter) => partsOf(filter).group.needs === facts));

/** Whether a filter is still waiting for the server, and so lets nothing through. */
export const isWaiting = () => state.filters.some((filter) => partsOf(filter).group.needs?.byId === null);

/**
 * An edit must not move a card, or hide it, under the hand that is making it. That lasts until `forgetPlaces`.
 * @param {Card} card
 */
export function keepInPlace(card) {
  if (!kept.has(card.id)) kept.set(card.id, SORTS[state.sort].value?.(card) ?? null);
}

export const forgetPlaces = () => kept.clear();

/**
 * @param {Card[]} cards Oldest first.
 * @param {(card: Card) => boolean} found Whether the search finds it.
 */
export function arranged(cards, found) {
  const chosen = state.filters.map(partsOf);
  const groups = [...new Set(chosen.map(({ group }) => group))].map((group) => chosen.filter((each) => each.group === group));
  const waiting = isWaiting();
  const passes = (/** @type {Card} */ card) => !waiting && groups.every((any) => any.some(({ choice }) => choice.test(card)));
  const shown = cards.filter((card) => kept.has(card.id) || (found(card) && passes(card)));
  showing = shown.length;
  if (state.sort !== "oldest") shown.reverse();
  const { value, falling } = SORTS[state.sort];
  if (!value) return shown;
  return shown.map((card) => ({ card, by: kept.has(card.id) ? (kept.get(card.id) ?? null) : value(card) }))
    .sort((a, b) => (a.by === null || b.by === null ? Number(a.by === null) - Number(b.by === null) : (falling ? -1 : 1) * compare(a.by, b.by)))
    .map(({ card }) => card);
}

/** @type {(a: number | string, b: number | string) => number} */
const compare = (a, b) => (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));

/** @param {Partial<typeof state>} choices */
function choose(choices) {
  Object.assign(state, choices);
  try {
    sessionStorage.setItem(STORE, JSON.stringify(state));
  } catch {
    // Without storage, the choices last as long as the page.
  }
  forgetPlaces();
  revealed = true;
  draw(true);
}

export const clearFilters = () => isFiltered() && choose({ filters: [] });

/** @param {string} filter */
function toggle(filter) {
  choose({ filters: state.filters.includes(filter) ? state.filters.filter((each) => each !== filter) : [...state.filters, filter] });
}

/** @param {string} filter */
function activeChip(filter) {
  const { group, choice } = partsOf(filter);
  const remove = () => {
    toggle(filter);
    $("#open-filters").focus();
  };
  const label = `${group.title}: ${choice.label}`;
  return h("button.chip.sun", { "aria-label": `Remove the filter ${label}`, "data-key": filter, onclick: remove }, label, icon("close"));
}

/** @param {boolean} chosen */
function draw(chosen) {
  for (const facts of [changes, findings]) facts.want(needed().includes(facts));
  const [failed, asking] = [needed().find((facts) => facts.problem), needed().some((facts) => !facts.byId)];
  $("#arranging").hidden = !(revealed || state.list || isFiltered() || state.sort !== "newest");
  for (const input of $$("#arranging [name=view]")) input.checked = (input.value === "list") === state.list;
  $("#sort").value = state.sort;
  fill($("#filters"), state.filters.map(activeChip));
  fill($("#arranging-note"), failed
    ? [h("span.problem", `Not up to date. ${failed.problem} `), h("button.chip", { onclick: () => failed.ask() }, "Try again")]
    : asking && "Checking the cards…");
  for (const listener of listeners) listener(chosen);
}

function openFilters() {
  const done = h("button.button.primary", { "data-closes": true });
  const groups = Object.entries(FILTERS).map(([name, { title, choices }]) => h("fieldset.field",
    h("legend", name === "length" ? `${title} in characters` : title),
    h(".row.filter-choices", Object.entries(choices).map(([value, { label }]) =>
      h("button.chip", { value: `${name} ${value}`, onclick: () => toggle(`${name} ${value}`) }, label)))));
  const dialog = openDialog("Filter the cards", groups,
    h(".row.end.dialog-foot", h("button.button.quiet", { onclick: clearFilters }, "Clear"), done));
  const update = () => {
    for (const chip of $$(".chip", dialog)) chip.ariaPressed = state.filters.includes(chip.value);
    done.textContent = isWaiting() ? "Checking…" : `Show ${counted(showing, "card")}`;
  };
  listeners.add(update);
  dialog.addEventListener("close", () => listeners.delete(update));
  update();
}

fill($("#sort"), Object.entries(SORTS).map(([value, { label }]) => h("option", { value }, label)));
$("#sort").addEventListener("change", () => choose({ sort: $("#sort").value }));
for (const input of $$("#arranging [name=view]")) input.addEventListener("change", () => choose({ list: input.value === "list" }));
$("#open-filters").addEventListener("click", openFilters);
for (const [entry, list, control] of /** @type {const} */ ([["#show-list", true, "[value=list]"], ["#show-arranging", false, "#sort"]])) {
  $(entry).addEventListener("click", () => {
    $("#cards-menu").close();
    choose({ list: list || state.list });
    $(control, $("#arranging")).focus({ preventScroll: true });
    $("#deck").scrollIntoView({ block: "start" });
  });
}
for (const facts of [changes, findings]) facts.addEventListener("change", () => draw(false));
draw(false);
