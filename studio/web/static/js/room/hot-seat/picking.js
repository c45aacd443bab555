// @ts-check
// The picker's turn: three cards, or a question of their own.

import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { countChars, limits, tidy } from "../../lib/text.js";
import { fitted, portrait } from "./pieces.js";
import { listed } from "./words.js";

/**
 * @param {string[]} hand
 * @param {import("./moment.js").Face[]} standing The picker's suspects, which a good card would split.
 * @param {(card: number) => void} pick
 */
export const drawHand = (hand, standing, pick) => h(".hs-hand", { role: "group", "aria-label": "Your cards" },
  hand.map((text, index) => h("button.card.hs-card", { onclick: () => pick(index) }, fitted("span.hs-card-words", text))),
  standing.length > 0 && h(".hs-suspects", { role: "img", "aria-label": `Still standing: ${listed(standing.map(({ name }) => name), 16)}` },
    h("b", "Still standing"), standing.map(portrait)));

/**
 * What is typed stays in the draft until it is asked, in case the time runs out.
 * @param {import("./draft.js").Draft} draft
 * @param {(text: string) => void} ask
 */
export function writeQuestion(draft, ask) {
  const input = h("textarea.input", { rows: 3, autofocus: true, dir: "auto", enterkeyhint: "send", placeholder: "Would this person survive a week in the woods?", value: draft.text() });
  const count = h("span.small.muted");
  const send = h("button.button.primary.big", { type: "submit" }, "Ask the room");
  const changed = () => {
    const length = countChars(input.value);
    count.textContent = `${length} / ${limits.MAX_CARD_CHARS}`;
    count.classList.toggle("problem", length > limits.MAX_CARD_CHARS);
    send.disabled = !length || length > limits.MAX_CARD_CHARS;
    draft.keep({ text: input.value });
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (send.disabled) return;
    dialog.close();
    draft.keep({ text: "" });
    ask(tidy(input.value));
  };
  input.addEventListener("input", changed);
  input.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && submit(event));
  const dialog = openDialog("Write your own",
    h("form.stack", { onsubmit: submit }, h("label.field", h("span", "Any yes-or-no question"), input), h(".row.between", h("b.hs-seconds"), count), send));
  dialog.classList.add("hs-for-this-step");
  changed();
}
