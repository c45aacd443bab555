// The pack report. It is worked out again whenever the pack changes.

import { pack, request, watch } from "../editor/pack.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { cardBars, lengthChart, sharesChart } from "./charts.js";
import { allClear, findingSections } from "./findings.js";
import { drawLessons } from "./lessons.js";
import { fitsLink, home } from "./parts.js";

const BADGES = { draft: "edit", untested: "help", fixable: "flag", uneven: "target", fair: "check", good: "check", failed: "warning" };
const TIMEOUT_MS = 180_000;
let shownRevision = null;
let working = null;
let arrived = false;
let fixing = null;

function drawVerdict(grade, title, summary, ...actions) {
  $("#verdict").dataset.grade = grade;
  fill($("#verdict-badge"), icon(BADGES[grade]));
  $("#verdict-title").textContent = title;
  $("#verdict-summary").textContent = summary;
  fill($("#verdict-actions"), actions);
}

function nextSteps({ grade, findings }) {
  const link = (href, label) => h("a.button.primary", { href }, label);
  if (grade === "fixable") return link(`#${findings[0].kind}`, "Show me");
  const lopsided = `#${findings.find(({ kind }) => kind.startsWith("too_"))?.kind}`;
  if (grade === "uneven") return link(lopsided, "Show me");
  if (grade === "fair") return h("a.button", { href: lopsided }, "Show me which");
  if (grade !== "draft") return null;
  return pack.readiness.faces < $("#gauge-faces progress").max ? link(`${home}/faces`, "Add photos") : link(`${home}/cards`, "Add cards");
}

function draw(report) {
  drawVerdict(report.grade, report.verdict, report.summary, nextSteps(report));
  const started = report.faces > 0 && report.cards.length > 0;
  const unscored = report.cards.find((card) => card.share === null);
  $("#give-evidence").hidden = !started || (2 * report.cards_judged > report.cards.length && report.grade !== "untested");
  if (unscored) $("#way-fits").href = fitsLink(unscored.id);
  fill($("#charts"), started && [sharesChart(report), lengthChart(report)]);
  fill($("#findings"), allClear(report), findingSections(report));
  // The findings were not there yet when the browser looked for the one in the address.
  if (!arrived) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  arrived = true;
  // The button that was pressed has gone with its finding.
  if (fixing && document.activeElement === document.body) ($(`#${fixing}-title`) ?? $("#main")).focus({ preventScroll: true });
  fixing = null;
  $("#every-card").hidden = !report.cards_judged;
  fill($("#every-card-list"), cardBars(report));
}

async function load() {
  try {
    const { report, lessons, revision } = await request("GET", "/report", undefined, { timeout: TIMEOUT_MS });
    shownRevision = revision;
    draw(report);
    drawLessons(lessons, redraw);
  } catch (error) {
    shownRevision = pack.revision;
    drawVerdict("failed", "The report could not be made.", error.message, h("button.button", { onclick: redraw }, "Try again"));
  }
}

/** One at a time: a report of a big pack takes seconds. */
async function redraw() {
  while (working) await working;
  $("#verdict").classList.add("busy");
  await (working = load());
  working = null;
  $("#verdict").classList.remove("busy");
  catchUp();
}

function catchUp() {
  if (!working && shownRevision !== pack.revision) redraw();
}

$("#findings").addEventListener("click", ({ target }) => (fixing = target.closest("button:not(.show-more)")?.closest("section").id), true);
watch(catchUp);
