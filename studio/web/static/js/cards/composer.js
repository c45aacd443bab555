// Type, Enter, next.

import { bindCount } from "../editor/fields.js";
import { keepDraft, unsaved } from "../editor/unsaved.js";
import { $, fill, h } from "../lib/dom.js";
import { limits, tidy } from "../lib/text.js";
import { addCard, cardAnchor, tooLong, twinOf } from "./cards.js";
import { hasSeveralLines, importText } from "./importing.js";

const input = $("#new-card");

function remark(...problem) {
  $("#new-remark").classList.toggle("problem", problem.length > 0);
  fill($("#new-remark"), problem.length ? problem : h("span.muted", "Type, Enter, next."));
}

function write(text) {
  input.value = text;
  input.dispatchEvent(new Event("input"));
}

function submit() {
  const text = tidy(input.value);
  if (hasSeveralLines(input.value)) return importText(input.value).then((added) => added && write(""));
  if (tooLong(text)) return remark(tooLong(text));
  write("");
  if (!text) return;
  const twin = twinOf(text);
  if (twin) return remark("Already in the pack: ", h("a", { href: cardAnchor(twin.id), dir: "auto" }, twin.text));
  $("#composer").dispatchEvent(new Event("card-added"));
  addCard(text);
}

// A quick hand may have typed before this script arrived.
input.value = unsaved.draft + input.value;
if (input.value !== unsaved.draft) keepDraft(input.value);
bindCount(input, $("#new-count"), limits.MAX_CARD_CHARS);
remark();

input.addEventListener("input", () => {
  keepDraft(input.value);
  // A remark about the last card stays until the next Enter, since a quick typist is already past it.
  if (!input.value || ($("#new-remark.problem") && !$("#new-remark a") && !tooLong(input.value))) remark();
});

// Back may bring this page from memory, after a later one has carried the draft on.
addEventListener("pageshow", ({ persisted }) => persisted && write(unsaved.draft));
addEventListener("editor:drafted", () => {
  write(unsaved.draft);
  input.focus();
});

// A phone's keyboard does not always report Enter as a key.
input.addEventListener("beforeinput", (event) => {
  if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
  event.preventDefault();
  submit();
});

$("#composer").addEventListener("submit", (event) => {
  event.preventDefault();
  input.focus();
  submit();
});

if (!location.hash && matchMedia("(pointer: fine)").matches) input.focus();
