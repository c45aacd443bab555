// The choices, and a preview that follows them. They live in the address, so a bookmark prints the same again.

import { pack, request, watch } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { wait } from "../lib/api.js";
import { $, $$, fill, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { downloadPdf } from "./download.js";
import { drawSheets, OWN_MARGINS } from "./sheets.js";
import "./words.js";

const TYPING_PAUSE_MS = 200;
const RETRY_MS = 3000;
// The last three are a proxy's.
const NO_ANSWER = [0, 502, 503, 504];
const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO)$/i;

const form = $("#choices");
const sheets = $("#sheets");
const pageRule = document.head.appendChild(h("style"));
let latest = 0;
let printPresses = 0;
/** Settles when the latest preview is drawn, or has failed. */
let previewing;
let drawn = false;
let refused = false;
let downloading = false;

function restoreChoices() {
  const saved = new URLSearchParams(location.search);
  if (LETTER_REGIONS.test(navigator.language)) form.elements.paper.value = "Letter";
  for (const input of $$("input", form).filter(({ name }) => saved.has(name))) {
    if (input.type === "number") input.value = saved.get(input.name);
    else input.checked = saved.getAll(input.name).includes(input.value);
  }
  for (const option of form.elements.rating.options) if (option.value === saved.get("rating")) option.selected = true;
}

function readChoices() {
  const data = new FormData(form);
  const number = (name) => (data.get(name) ? Number(data.get(name)) : null);
  const size = data.get("size") ?? "poker";
  history.replaceState(null, "", `?${new URLSearchParams(data)}`);
  return {
    paper: data.get("paper") ?? "A4",
    size,
    width: number("width"),
    height: number("height"),
    big_questions: data.has("big_questions"),
    flip: data.get("flip") || null,
    match: data.get("scope") === "match",
    seed: number("seed"),
    rating: data.get("rating"),
    parts: data.getAll("parts"),
    boards: data.get("faces") === "boards",
    low_ink: data.has("low_ink"),
  };
}

function showSheets(pages, { paper, flip }) {
  pageRule.textContent = `@page { size: ${paper}; ${OWN_MARGINS ? "" : "margin: 0;"} }`;
  sheets.classList.toggle("deep-foot", OWN_MARGINS && flip === "short" && navigator.platform.startsWith("Linux"));
  fill(sheets, pages);
}

function summarise({ left_out: leftOut, sheets: total, card, printout }, { paper, flip }) {
  $("#left-out-cards").textContent = leftOut && `Leaves out ${leftOut}.`;
  $("#summary").textContent = `${counted(total, "sheet")}${flip ? ` (${counted(printout.pages.length, "page")})` : ""}${card ? `, with cards of ${card.width}\u00a0×\u00a0${card.height}\u00a0mm` : ""}.`;
  $("#advice").textContent = `Print on ${paper} at 100%, ${flip ? `two-sided, flipped on the ${flip} edge` : "one-sided"}.`
    + (OWN_MARGINS && flip === "short" ? " This browser’s margins can shift those backs, so use the PDF or the long edge." : "");
}

/** Gives the error that stopped it, if any. */
async function preview(wanted) {
  try {
    const choices = readChoices();
    const [plan] = await Promise.all([request("POST", "/printout", choices), document.fonts.load('800 1em "Bricolage Grotesque"').catch(() => {})]);
    if (!wanted()) return;
    summarise(plan, choices);
    showProblem("");
    const pages = await drawSheets(plan.printout, wanted);
    if (!wanted()) return;
    showSheets(pages, choices);
    await picturesLoaded();
  } catch (error) {
    return error;
  }
}

/** Printing sooner would leave faces blank. */
async function picturesLoaded() {
  const pictures = $$("img", sheets);
  await Promise.all(pictures.map((image) => image.complete || new Promise((done) => { image.onload = image.onerror = done; })));
  if (pictures.every((image) => image.naturalWidth)) return;
  const { no_tile: lost } = await request("POST", "/mend", {}, { timeout: 0 });
  throw new Error(lost.length
    ? `Missing or damaged: the picture of ${lost.map(({ name }) => name).join(", ")}. Add the same photo again on the Faces page.`
    : "A picture could not be loaded. Reload this page to try again.");
}

function showProblem(problem) {
  Object.assign($("#problem"), { textContent: problem, hidden: !problem });
  if (problem) for (const stale of [sheets, $("#summary"), $("#advice"), $("#left-out-cards")]) fill(stale);
}

/** The PDF is made on the server, so it need not wait for the preview. */
function showButtons() {
  $("#print").disabled = !drawn;
  $("#download").disabled = refused || downloading;
  $("#download span").textContent = downloading ? "Making the PDF…" : "Download PDF";
}

/** A rule that was typed a moment ago may be neither saved nor in the preview yet. */
async function printOnceDrawn() {
  const mine = ++printPresses;
  if (!(await settle())) return;
  for (let awaited; awaited !== previewing; ) await (awaited = previewing);
  // However often it was pressed during the wait, one dialog opens.
  if (drawn && mine === printPresses) print();
}

async function download() {
  downloading = true;
  showButtons();
  await downloadPdf(readChoices, printOnceDrawn);
  downloading = false;
  showButtons();
  // Disabling it dropped the focus.
  if (document.activeElement === document.body) $("#download").focus({ preventScroll: true });
}

function refresh(pauseMs = 0) {
  const mine = ++latest;
  const wanted = () => mine === latest;
  const { scope, size } = form.elements;
  $("#deal").hidden = scope.value !== "match";
  $("#custom").hidden = size.value !== "custom";
  $("#big-questions").hidden = size.value === "poker";
  drawn = refused = false;
  showButtons();
  sheets.setAttribute("aria-busy", true);
  previewing = wait(pauseMs).then(async () => {
    const error = wanted() && (await preview(wanted));
    if (!wanted()) return;
    const unanswered = NO_ANSWER.includes(error?.status);
    if (error) showProblem(unanswered ? `${error.message} Trying again…` : error.message);
    if (unanswered) setTimeout(() => wanted() && refresh(), RETRY_MS);
    drawn = !error;
    refused = error?.status === 400;
    showButtons();
    sheets.setAttribute("aria-busy", false);
  });
}

restoreChoices();
form.addEventListener("input", ({ target }) => {
  if (target.value === "boards" && pack.faces.length > Number(form.dataset.mostOnABoard)) form.elements.scope.value = "match";
  refresh(target.type === "number" ? TYPING_PAUSE_MS : 0);
});
form.addEventListener("submit", (event) => event.preventDefault());
$("#download").addEventListener("click", download);
$("#print").addEventListener("click", printOnceDrawn);
$("#shuffle").addEventListener("click", () => {
  form.elements.seed.value = 1 + Math.floor(9999 * Math.random());
  refresh();
});

watch(({ readiness: { with_every_card: readiness } }) => {
  $("#printing").hidden = !readiness.playable;
  $("#not-ready").hidden = readiness.playable;
  $("#not-ready p").textContent = `“${pack.details.name}” needs ${readiness.missing} first.`;
  if (readiness.playable) refresh();
});
