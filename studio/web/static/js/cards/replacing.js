// @ts-check
// Find and replace: a preview of every card, name and bio that would change, then one undo step.

import { pack, request } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { choose } from "../lib/dialogs.js";
import { $, fill, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { deck, watchDeck } from "./cards.js";
import { findProblems, placeInCard, placesInFace, replaceIn } from "./replacement.js";
import { selected } from "./selecting.js";

/** @typedef {import("./replacement.js").Replaced} Replaced */

const PART = 50;
const SHOWN_REWRITES = 3;
const TIMEOUT_MS = 120_000;
const [dialog, form] = [$("#replacing"), $("#replacing form")];
const control = (/** @type {string} */ name) => form.elements[name];
/** @type {Set<string>} */
const spared = new Set();
/** @type {Replaced[]} */
let replaced = [];
let shown = PART;
let sending = false;
/** What was sent and got no answer. It may have been done. @type {Replaced[]} */
let unanswered = [];

const going = () => replaced.filter(({ key, problem }) => !problem && !spared.has(key));

/**
 * As in "3 cards and 1 face".
 * @param {Replaced[]} some
 */
function summary(some) {
  const cards = some.filter(({ field }) => field === "text").length;
  const faces = new Set(some.filter(({ field }) => field !== "text").map(({ id }) => id)).size;
  return [cards && counted(cards, "card"), faces && counted(faces, "face")].filter(Boolean).join(" and ");
}

/** @param {Replaced} each */
const difference = ({ parts }) =>
  h("span", { dir: "auto" }, parts.map((part) => (typeof part === "string" ? part : [h("del", part[0]), part[1] && h("ins", part[1])])));

/** @param {Replaced} each */
function line(each) {
  const { key, problem, owner } = each;
  const onchange = () => {
    if (!spared.delete(key)) spared.add(key);
    draw();
  };
  return h("li", h("label.check",
    h("input", { type: "checkbox", checked: !problem && !spared.has(key), disabled: Boolean(problem), "data-key": key, onchange }),
    h("span.grow", owner && h("small", each.field === "name" ? "A face’s name" : ["Bio of ", h("bdi", owner)]), difference(each), problem && h("span.problem.small", ` ${problem}`))));
}

function draw() {
  findProblems(replaced, spared);
  const [number, blocked] = [going().length, replaced.filter(({ problem }) => problem)];
  const lines = [...blocked, ...replaced.filter(({ problem }) => !problem)];
  fill($("#replacing-list"), lines.slice(0, shown).map(line));
  $("#replacing-more").hidden = lines.length <= shown;
  $("#replacing-count").textContent = !control("find").value ? "Every change shows here first."
    : !replaced.length ? "Nothing would change."
      : `Found in ${summary(replaced)}.${blocked.length ? ` ${blocked.length.toLocaleString("en")} cannot be changed.` : ""}`;
  $("#replace").disabled = !number;
  $("#replace").textContent = number ? `Replace in ${summary(going())}` : "Replace";
}

function preview() {
  const only = control("selected").checked;
  control("faces").disabled = only;
  const cards = deck.cards.filter(({ id }) => !only || selected.has(id)).reverse().map(placeInCard);
  const faces = only || !control("faces").checked ? [] : /** @type {any} */ (pack).faces.flatMap(placesInFace);
  replaced = replaceIn([...faces, ...cards], {
    find: control("find").value, replacement: control("replacement").value, matchCase: control("case").checked, wholeWords: control("whole").checked,
  });
  draw();
}

/**
 * Asked before anything changes, so that the answer is part of the same undo step.
 * @param {Replaced[]} rewritten
 */
const askSameJokes = (rewritten) => choose(rewritten.length === 1 ? "Is it the same joke?" : "Are they the same jokes?",
  h(".stack",
    h("p", `This rewrites ${counted(rewritten.length, "card")} whose fits were made for the old words. A new joke loses them, and a family rating.`),
    h("ul.plain-list.replacing-list", rewritten.slice(0, SHOWN_REWRITES).map((each) => h("li.notice", difference(each))))),
  [{ label: "New: clear who fits", value: false }, { label: "Same: keep who fits", value: true, style: "primary" }]);

/**
 * @param {Replaced[]} wanted
 * @param {boolean | null} same
 * @returns {Promise<any>} The reply, or null if the author backs out.
 */
async function send(wanted, same) {
  const inCards = wanted.filter(({ field }) => field === "text");
  const cards = inCards.map(({ id, was, text }) => ({ id, was, text }));
  const faces = wanted.filter(({ field }) => field !== "text").map(({ id, field, was, text }) => ({ id, field, was, text }));
  try {
    return await request("PUT", "/cards/texts", { cards, faces, same }, { timeout: TIMEOUT_MS });
  } catch (error) {
    const rewritten = new Set(/** @type {any} */ (error).body?.rewritten);
    if (/** @type {any} */ (error).passing) unanswered = wanted;
    if (!rewritten.size) throw error;
    const answer = await askSameJokes(inCards.filter(({ id }) => rewritten.has(id)));
    return answer === null ? null : send(wanted, answer);
  }
}

async function replace() {
  const wanted = going();
  if (sending || !wanted.length) return;
  [sending, dialog.ariaBusy] = [true, "true"];
  const reply = (await settle()) && (await send(wanted, null).catch(toastError));
  [sending, dialog.ariaBusy] = [false, null];
  if (reply) finish(wanted, reply.step);
  else follow();
}

/** @type {(done: Replaced[], step?: string) => void} */
function finish(done, step) {
  unanswered = [];
  dialog.close();
  toastUndo(`Replaced in ${summary(done)}.`, step);
}

/** Offered again, a replacement that was done unseen could make "a person" into "a a person". */
function follow() {
  const isDone = (/** @type {Replaced} */ { id, field, text }) => (field === "text" ? deck.card(id) : pack.face(id))?.[field] === text;
  if (unanswered.length && unanswered.every(isDone)) finish(unanswered);
  else preview();
}

$("#open-replacing").addEventListener("click", () => {
  $("#cards-menu").close();
  control("find").value ||= $("#search").value.trim();
  control("selected").checked = selected.size > 0;
  $("#replacing-selected").hidden = !selected.size;
  $("#replacing-selected span").textContent = `Only the ${selected.size.toLocaleString("en")} selected`;
  spared.clear();
  unanswered = [];
  shown = PART;
  dialog.showModal();
  control("find").select();
  control("find").focus();
  preview();
});
form.addEventListener("input", (/** @type {Event} */ { target }) => {
  if (target !== control("replacement")) shown = PART;
  preview();
});
$("#replace").addEventListener("click", replace);
$("#replacing-more").addEventListener("click", () => {
  shown += PART;
  draw();
});
watchDeck(() => dialog.open && !sending && follow());
