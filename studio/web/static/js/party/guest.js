// A guest's page: sending jokes, and what became of all that they sent.

import { takeNews } from "../drawing/drafts.js";
import { api } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { $, fill, h, icon, pageData, syncList } from "../lib/dom.js";
import { BLANK, withOneStop } from "../lib/prompts.js";
import { countChars, limits, tidy } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { nextPrompt } from "./guest-prompts.js";
import { home, patiently, pictureUrl, showProblem } from "./guest-requests.js";
import { follow } from "./live.js";
import { mountSelfie } from "./selfie.js";

const POLL_MS = 3000;
const UNSENT = "unsent joke";
const STATUSES = {
  waiting: ["span.chip.sun", "Waiting for the host"],
  accepted: ["span.chip.mint", "Accepted"],
  rejected: ["span.chip", "Not this time"],
};
const EXAMPLES = [
  "This person salutes every magpie, twice.",
  "This person says “five minutes away” from the shower.",
  "This person has named their sourdough.",
  "This person reads the rules aloud, twice.",
];

const change = follow(`/api${home}`, POLL_MS, draw, (error) => {
  if (error.status === 404) shut(error.message);
});
const drawDraft = mountSelfie(change);
const joke = $("#joke");

function shut(reason) {
  if ($("#closed").textContent !== reason) $("#closed").textContent = reason;
  $("#closed").hidden = !reason;
  $("#face-step").hidden = $("#joke-step").hidden = Boolean(reason);
}

async function withdraw({ id, status }) {
  await change(api("DELETE", `/api${home}/sent/${id}`));
  ($("#yours").hidden ? $("#main") : $("#yours-title")).focus({ preventScroll: true });
  if (status === "waiting") toast("Withdrawn.");
}

function drawSent(element, item) {
  if (element.dataset.status === item.status) return;
  element.dataset.status = item.status;
  const verb = item.status === "waiting" ? "Withdraw" : "Clear";
  fill(element,
    item.image ? h("img", { src: pictureUrl(item.image), alt: "" }) : h("span.guest-symbol", icon(item.kind === "face" ? "face" : "chat")),
    h(".grow", h("p", { dir: "auto" }, item.text), h(...STATUSES[item.status])),
    item.status !== "accepted" &&
      h("button.button.quiet.small", { "aria-label": `${verb} ${item.text}`, onclick: () => withdraw(item).catch(toastError) }, verb));
}

function draw(view) {
  $("#party-name").textContent = view.name;
  shut(view.open ? "" : "The host has closed this link. You can still withdraw anything that is waiting.");
  drawDraft(view.draft);
  $("#yours").hidden = !view.sent.length;
  syncList($("#sent"), view.sent, () => h("li"), drawSent);
}

function countJoke() {
  const length = countChars(joke.value);
  $("#joke-count").textContent = `${length} of ${limits.MAX_CARD_CHARS}`;
  $("#joke-count").classList.toggle("problem", length > limits.MAX_CARD_CHARS);
  remember(UNSENT, joke.value || null);
}

$("#joke-step").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = joke.value;
  if (!tidy(text)) return showProblem("joke", "Write your joke on the card first.");
  if (text.includes(BLANK)) return showProblem("joke", "Fill in the blank first.");
  showProblem("joke", "");
  try {
    const { sent } = await change(patiently(() => api("POST", `/api${home}/jokes`, { text: withOneStop(text) })));
    // They may have started on the next one already.
    if (joke.value.startsWith(text)) joke.value = joke.value.slice(text.length);
    joke.placeholder = EXAMPLES[sent.length % EXAMPLES.length];
    countJoke();
    nextPrompt();
    toast("Joke sent. Got another?");
  } catch (error) {
    showProblem("joke", error.message);
  }
});

joke.addEventListener("input", countJoke);
joke.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("#send-joke").click();
});

joke.value ||= recall(UNSENT, "");
countJoke();
draw(pageData("view"));
if (takeNews()) toast("Drawing sent. What a likeness!");
