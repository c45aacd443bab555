// @ts-check
// Find and replace: a preview of every card that would change, then one undo step.

import { request } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { choose } from "../lib/dialogs.js";
import { $, fill, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { deck, watchDeck } from "./cards.js";
import { findProblems, replaceIn } from "./replacement.js";
import { selected } from "./selecting.js";

/** @typedef {import("./replacement.js").Replaced} Replaced */

const PART = 50;
const SHOWN_REWRITES = 3;
const TIMEOUT_MS = 120_000;
const [dialog, form] = [$("#replacing"), $("#replacing form")];
const field = (/** @type {string} */ name) => form.elements[name];
/** @type {Set<string>} */
const spared = new Set();
/** @type {Replaced[]} */
let replaced = [];
let shown = PART;
let sending = false;

const going = () => replaced.filter(({ card, problem }) => !problem && !spared.has(card.id));

/** @param {Replaced} each */
const difference = ({ parts }) =>
  h("span", { dir: "auto" }, parts.map((part) => (typeof part === "string" ? part : [h("del", part[0]), part[1] && h("ins", part[1])])));

/** @param {Replaced} each */
function line(each) {
  const { card: { id }, problem } = each;
  const onchange = () => {
    if (!spared.delete(id)) spared.add(id);
    draw();
  };
  return h("li", h("label.check",
    h("input", { type: "checkbox", checked: !problem && !spared.has(id), disabled: Boolean(problem), "data-key": id, onchange }),
    h("span.grow", difference(each), problem && h("span.problem.small", ` ${problem}`))));
}

function draw() {
  findProblems(replaced, spared);
  const [number, blocked] = [going().length, replaced.filter(({ problem }) => problem)];
  const lines = [...blocked, ...replaced.filter(({ problem }) => !problem)];
  fill($("#replacing-list"), lines.slice(0, shown).map(line));
  $("#replacing-more").hidden = lines.length <= shown;
  $("#replacing-count").textContent = !field("find").value ? "Every change shows here first."
    : !replaced.length ? "No card would change."
      : `Found in ${counted(replaced.length, "card")}.${blocked.length ? ` ${blocked.length.toLocaleString("en")} cannot be changed.` : ""}`;
  $("#replace").disabled = !number;
  $("#replace").textContent = number ? `Replace in ${counted(number, "card")}` : "Replace";
}

function preview() {
  const cards = /** @type {Replaced["card"][]} */ (deck.cards).filter(({ id }) => !field("selected").checked || selected.has(id)).reverse();
  replaced = replaceIn(cards, {
    find: field("find").value, replacement: field("replacement").value, matchCase: field("case").checked, wholeWords: field("whole").checked,
  });
  draw();
}

/**
 * Asked before anything changes, so that the answer is part of the same undo step.
 * @param {Replaced[]} rewritten
 */
const askSameJokes = (rewritten) => choose(rewritten.length === 1 ? "Is it the same joke?" : "Are they the same jokes?",
  h(".stack",
    h("p", `This rewrites ${counted(rewritten.length, "card")} whose fits were made for the old words.`),
    h("ul.plain-list.replacing-list", rewritten.slice(0, SHOWN_REWRITES).map((each) => h("li.notice", difference(each))))),
  [{ label: "New: clear who fits", value: false }, { label: "Same: keep who fits", value: true, style: "primary" }]);

/**
 * @param {Replaced[]} wanted
 * @param {boolean | null} same
 * @returns {Promise<any>} The reply, or null if the author backs out.
 */
async function send(wanted, same) {
  const cards = wanted.map(({ card, text }) => ({ id: card.id, was: card.text, text }));
  try {
    return await request("PUT", "/cards/texts", { cards, same }, { timeout: TIMEOUT_MS });
  } catch (error) {
    const rewritten = new Set(/** @type {any} */ (error).body?.rewritten);
    if (!rewritten.size) throw error;
    const answer = await askSameJokes(wanted.filter(({ card }) => rewritten.has(card.id)));
    return answer === null ? null : send(wanted, answer);
  }
}

async function replace() {
  const wanted = going();
  if (sending || !wanted.length) return;
  [sending, dialog.ariaBusy] = [true, "true"];
  const reply = (await settle()) && (await send(wanted, null).catch(toastError));
  [sending, dialog.ariaBusy] = [false, null];
  if (!reply) return preview();
  dialog.close();
  toastUndo(`Replaced in ${counted(wanted.length, "card")}.`, reply.step);
}

$("#open-replacing").addEventListener("click", () => {
  $("#cards-menu").close();
  field("find").value ||= $("#search").value.trim();
  field("selected").checked = selected.size > 0;
  $("#replacing-selected").hidden = !selected.size;
  $("#replacing-selected span").textContent = `Only the ${selected.size.toLocaleString("en")} selected`;
  spared.clear();
  shown = PART;
  dialog.showModal();
  field("find").select();
  field("find").focus();
  preview();
});
form.addEventListener("input", (/** @type {Event} */ { target }) => {
  if (target !== field("replacement")) shown = PART;
  preview();
});
$("#replace").addEventListener("click", replace);
$("#replacing-more").addEventListener("click", () => {
  shown += PART;
  draw();
});
watchDeck(() => dialog.open && !sending && preview());
