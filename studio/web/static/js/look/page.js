// Consent, the download, the look and its suggestions. The server holds the state, so a reload loses nothing.

import { pack, request, tileUrl, watch } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { $, $$, fill, h, pageData } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { forgetTicks, showSuggestions, verdicts } from "./review.js";

const POLL_MS = 700;
const megabytes = (bytes) => Math.floor(bytes / 1e6);
const STAGES = {
  download: ["Downloading the picture model", ({ done, total }) => `${megabytes(done)} of ${megabytes(total)} MB`],
  photos: ["Looking at the photos", ({ done, total }) => `${done} of ${counted(total, "photo")}`],
  tags: ["Thinking of tags", () => "This is slow only the first time."],
  waiting: ["Getting ready", () => ""],
};

let look = pageData("look");
let step = null;
let timer;
let newestRequest = 0;

const activeErrand = () => [look.models.siglip.download, look.looking].find((errand) => errand?.running);
const wasInterrupted = () => Boolean(look.looking?.error || look.looking?.stopped);

function currentStep() {
  if (activeErrand()) return "working";
  if (!look.models.siglip.installed) return "consent";
  if (!pack.faces.length) return "empty";
  if (look.unseen && !wasInterrupted()) return "working";
  if (Object.keys(look.suggestions).length) return "review";
  return look.unseen ? "paused" : "done";
}

function drawProgress() {
  const errand = activeErrand() ?? { stage: "waiting", total: 0 };
  const [title, count] = STAGES[errand.stage];
  const doing = errand.stopped ? "Stopping" : title;
  if ($("#look-doing").textContent !== doing) $("#look-doing").textContent = doing;
  $("#look-count").textContent = count(errand);
  if (errand.total) $("#look-progress").value = errand.done / errand.total;
  else $("#look-progress").removeAttribute("value");
}

function drawModels() {
  const { siglip, yunet } = look.models;
  $("#model-siglip").textContent = `SigLIP, which sees the photos, is ${siglip.installed ? "" : "not "}installed.`;
  const missing = yunet.download?.running ? "is downloading…" : "is not installed, so a simpler finder crops new photos.";
  $("#model-yunet").textContent = `YuNet, which finds faces, ${yunet.installed ? "is installed." : missing}`;
  $("#yunet-download").hidden = yunet.installed || Boolean(yunet.download?.running);
  for (const [button, model] of [[$("#look-download"), siglip], [$("#yunet-download"), yunet]]) {
    button.dataset.label ??= button.textContent;
    button.textContent = model.download?.error ? "Retry the download" : button.dataset.label;
  }
  const failures = [!siglip.installed && siglip.download, look.looking, !yunet.installed && yunet.download];
  const trouble = step !== "working" && failures.map((errand) => errand?.error).filter(Boolean).join(" ");
  $("#look-trouble").hidden = !trouble;
  $("#look-trouble").textContent = trouble ? `${trouble} Everything else still works.` : "";
}

function draw() {
  const [before, focusWasInStep] = [step, document.activeElement.closest("[data-step]")];
  step = currentStep();
  for (const section of $$("[data-step]")) section.hidden = section.dataset.step !== step;
  if (step === "working") drawProgress();
  if (step === "review") showSuggestions(look.suggestions);
  drawModels();
  if (before !== step && focusWasInStep) $(`[data-step="${step}"] h2`).focus();
}

function follow() {
  clearTimeout(timer);
  // Coming here with the model installed is the request to look.
  const method = step === "working" && !activeErrand() ? "POST" : "GET";
  if (step === "working" || look.models.yunet.download?.running) timer = setTimeout(() => send(method).catch(() => send("GET").catch(() => {})), POLL_MS);
}

async function send(method, path = "", body = undefined) {
  const mine = ++newestRequest;
  try {
    const reply = await request(method, `/look${path}`, body);
    if (mine === newestRequest) look = reply.look;
    draw();
  } finally {
    follow();
  }
}

async function confirm() {
  const chosen = verdicts();
  const added = Object.values(chosen).flatMap(Object.values).filter(Boolean).length;
  const reply = await save("POST", "/look/verdicts", { verdicts: chosen });
  look = reply.look ?? look;
  forgetTicks();
  draw();
  toastUndo(added ? `Added ${counted(added, "tag")}.` : "Saved. No tags were added.", reply.step);
}

function onClick(selector, action) {
  let busy = false;
  $(selector).addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    await action().catch(toastError);
    busy = false;
  });
}

onClick("#look-download", () => send("POST", "/models/siglip", { consent: true }));
onClick("#yunet-download", () => send("POST", "/models/yunet", { consent: true }));
onClick("#look-again", () => send("POST"));
onClick("#look-stop", () => send("DELETE"));
onClick("#look-confirm", confirm);

draw();
watch(() => {
  for (const fan of $$(".look-fan")) fill(fan, pack.faces.slice(0, 5).map((face) => h("img", { src: tileUrl(face), alt: "" })));
  send("GET").catch(() => {});
});
