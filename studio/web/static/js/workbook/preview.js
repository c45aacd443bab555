// @ts-check
// What a workbook would change, with its questions and the author's answers.

import { $, $$, h } from "../lib/dom.js";
import { counted, limits } from "../lib/text.js";
import { addition, changes, heading, paged, version } from "./rows.js";

/**
 * @typedef {import("./rows.js").Entry} Entry
 * @typedef {{ title: string, cause: string }} LeftOut
 * @typedef {object} Preview
 * @property {string} ticket
 * @property {Entry[]} changed
 * @property {Entry[]} new
 * @property {Entry[]} missing
 * @property {LeftOut[]} left_out
 * @property {number} unchanged
 * @property {number} room
 * @property {string[]} notes
 * @typedef {Record<"use_workbook" | "same_joke" | "delete", Map<string, boolean>>} Answers Each by `nameOf` an entry.
 */

/** @type {() => Answers} */
export const noAnswers = () => ({ use_workbook: new Map(), same_joke: new Map(), delete: new Map() });

/** An answer outlasts a new preview only if its row reads the same there. */
const nameOf = (/** @type {Entry} */ entry) => JSON.stringify(entry);
const number = (/** @type {number} */ count) => count.toLocaleString("en");

/** @param {Entry} entry */
const stillFamily = (entry) => entry.still_family && h("p.small.muted", "It stays rated family.");

/** @param {LeftOut[]} rows */
export const leftOutRows = (rows) => paged(rows, ({ title, cause }) => [h("p.row-title", { dir: "auto" }, title), h("p.small.problem", cause)]);

/** @type {(title: string, count: number, tone: string, open: boolean, ...content: unknown[]) => HTMLElement | false} */
const section = (title, count, tone, open, ...content) => count > 0 &&
  h("details", { open }, h("summary", h("b", title), " ", h("span.chip", { class: tone }, number(count))), h(".stack", content));

/**
 * @param {Preview} preview
 * @param {Answers} answers Changed in place.
 * @param {(chosen: Record<string, string[]>) => void} onUpdate
 */
export function drawPreview(preview, answers, onUpdate) {
  const questions = [...preview.changed, ...preview.new].filter((entry) => entry.question);
  const [changed, added] = [preview.changed, preview.new].map((entries) => entries.filter((entry) => !entry.question));
  const rewrites = changed.filter((entry) => entry.rewrite);
  const untouched = preview.missing.filter((entry) => !entry.question);
  const names = new Map([...preview.changed, ...questions, ...preview.missing].map((entry) => [entry, nameOf(entry)]));
  /** @type {(kind: keyof Answers, entry: Entry) => boolean | undefined} */
  const answer = (kind, entry) => answers[kind].get(names.get(entry) ?? "");
  /** @type {(kind: keyof Answers, entries: Entry[]) => Entry[]} */
  const chosen = (kind, entries) => entries.filter((entry) => answer(kind, entry));
  /** @type {Array<() => void>} */
  const followers = [];

  /** @type {(kind: keyof Answers, entries: Entry[], value: boolean) => void} */
  function set(kind, entries, value) {
    for (const entry of entries) answers[kind].set(names.get(entry) ?? "", value);
    for (const follow of followers) follow();
  }

  /** @type {<T>(element: T, follow: (element: T) => void) => T} */
  function following(element, follow) {
    followers.push(() => follow(element));
    follow(element);
    return element;
  }

  /** @type {(kind: keyof Answers, entries: Entry[], ...label: unknown[]) => HTMLElement} */
  function tick(kind, entries, ...label) {
    const box = h("input", { type: "checkbox", onchange: () => set(kind, entries, box.checked) });
    return h("label.check", following(box, () => {
      const ticked = chosen(kind, entries).length;
      Object.assign(box, { checked: ticked === entries.length, indeterminate: ticked > 0 && ticked < entries.length });
    }), h("span", label));
  }

  /** @param {Entry} entry */
  const sameJoke = (entry) => entry.rewrite && tick("same_joke", [entry], "Same joke", following(h("small"), (line) => {
    line.textContent = `${answer("same_joke", entry) ? "Keeps" : "A rewrite, so it loses"} ${entry.clears ? `its old fits: ${entry.clears}` : "what matches taught about it"}.`;
  }));

  /** @param {Entry} entry */
  function question(entry) {
    const deleted = preview.new.includes(entry);
    const side = (/** @type {boolean} */ wins, /** @type {string} */ label, /** @type {unknown} */ shown) => {
      const radio = h("input", { type: "radio", name: entry.key, onchange: () => set("use_workbook", [entry], wins) });
      return h("label.check.side", following(radio, () => (radio.checked = answer("use_workbook", entry) === wins)), h("span", h("b", label), shown));
    };
    return [heading(entry), h(".sides", { role: "radiogroup", "aria-label": entry.title },
      side(false, deleted ? "Leave it out" : "Keep the Studio’s", deleted ? h("small", "This pack no longer has it.") : version(entry, "here")),
      side(true, deleted ? "Add it again" : "Use the workbook’s", version(entry, "workbook"))),
    entry.rewrite && following(h("div", sameJoke(entry), stillFamily(entry)), (part) => (part.hidden = !answer("use_workbook", entry)))];
  }

  const unanswered = () => questions.filter((entry) => answer("use_workbook", entry) === undefined).length;
  const work = () => changed.length + added.length + chosen("use_workbook", questions).length + chosen("delete", preview.missing).length;

  function update() {
    if (unanswered()) return showQuestion();
    const keys = (/** @type {keyof Answers} */ kind, /** @type {Entry[]} */ entries) => chosen(kind, entries).map(({ key }) => key);
    onUpdate({ use_workbook: keys("use_workbook", questions), same_joke: keys("same_joke", preview.changed), delete: keys("delete", preview.missing) });
  }

  function showQuestion() {
    const part = $("details", rows);
    part.open = true;
    const waiting = $$(".sides", part).find((sides) => !$(":checked", sides));
    (waiting ? $("input", waiting) : $$("button", part).at(-1)).focus();
  }

  const same = !questions.length && !changed.length && !added.length && !preview.missing.length;
  const rows = h(".workbook-rows", { tabindex: 0, role: "region", "aria-label": "What would change" },
    preview.notes.map((note) => h("p.notice.small", note)),
    same && !preview.left_out.length && h("p.empty", "Nothing in it would change the pack. Did you save your edits?"),
    section("Changed in the Studio too", questions.length, "hot", true,
      questions.length > 1 && h(".row",
        h("button.chip", { onclick: () => set("use_workbook", questions, false) }, "The Studio’s for all"),
        h("button.chip", { onclick: () => set("use_workbook", questions, true) }, "The workbook’s for all")),
      paged(questions, question)),
    section("Left out", preview.left_out.length, "hot", true, leftOutRows(preview.left_out)),
    section("Changed", changed.length, "sun", true,
      rewrites.length > 1 && tick("same_joke", rewrites, h("b", `Every rewrite is the same joke (${number(rewrites.length)})`), h("small", "Otherwise they lose their old fits. Words that you changed stay.")),
      paged(changed, (entry) => [changes(entry), sameJoke(entry), stillFamily(entry)])),
    section("New", added.length, "mint", true,
      added.length > preview.room && h("p.notice.small", `A pack holds ${number(limits.MAX_CARDS)} cards, so there is room for ${number(preview.room)} more, and for as many as you delete.`),
      paged(added, addition)),
    section("Missing from the workbook", preview.missing.length, "", preview.missing.length <= 10 || !work(),
      h("p.small.muted", "They stay in the pack, unless you tick them to be deleted."),
      untouched.length > 1 && tick("delete", untouched, h("b", untouched.length < preview.missing.length ? "Delete all but those that you changed since" : `Delete all ${number(untouched.length)}`)),
      paged(preview.missing, (entry) => tick("delete", [entry], h("span.visually-hidden", "Delete "), heading(entry),
        entry.question && h("small", "You changed it in the Studio since the export.")))));

  const tally = [[questions.length, "to decide"], [changed.length, "changed"], [added.length, "new"], [preview.missing.length, "missing"], [preview.left_out.length, "left out"], [preview.unchanged, "unchanged"]];
  const state = following(h("p.small.grow", { role: "status" }), (line) => {
    const going = chosen("delete", preview.missing).length;
    line.textContent = unanswered() ? `${counted(unanswered(), "question")} to answer` : going ? `Deletes ${counted(going, "row")}. You can undo it.` : work() ? "You can undo it." : "";
  });
  const go = following(h("button.button.primary", { onclick: update }, "Update the pack"), (button) => {
    button.setAttribute("aria-disabled", unanswered() > 0);
    button.disabled = !unanswered() && !work();
  });
  return [
    h("p.workbook-tally", { tabindex: -1 }, tally.filter(([count]) => count).map(([count, word]) => `${number(Number(count))} ${word}`).join(" · ")),
    rows,
    h(".row.end", state, same ? h("button.button", { "data-closes": true }, "Close") : go),
  ];
}
