// The cards, their backs and the rules. Each is drawn at one size and scaled onto the paper,
// so a browser's smallest font size never spoils a small card.

import { tileUrl } from "../editor/pack.js";
import { $, $$, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { fitted } from "./fitting.js";

const CARD_SHORT_SIDE = 300;
const RULES_SHORT_SIDE = 800;
const WIDE_FROM = 1.25;
const FAN_FACES = 5;
const COVER_FACES = 16;
const SETS = { red: "Red", blue: "Blue", secrets: "Secret", questions: "Question" };

const template = (id) => $(`#${id}`).content.firstElementChild.cloneNode(true);
const portrait = (face) => h("img", { src: tileUrl(face), alt: "" });
const logo = () => h("img.logo", { src: "/static/logo.svg", alt: "" });

export const pixelsPerMm = ({ part, card }) =>
  (part === "rules" ? RULES_SHORT_SIDE : CARD_SHORT_SIDE) / Math.min(card.width, card.height);

function piece(run, ...content) {
  const { width, height } = run.card;
  const element = h(`.piece.${run.part}-set`, { class: width / height >= WIDE_FROM && "wide" }, content);
  Object.assign(element.style, { width: `${width * pixelsPerMm(run)}px`, height: `${height * pixelsPerMm(run)}px` });
  return element;
}

function faceCard(run, face, index) {
  return piece(run, h(".frame.face-front",
    h(".portrait", portrait(face)),
    h(".nameplate", fitted("name", face.name, 44)),
    h("span.badge", run.part === "secrets" ? `Secret ${index + 1}` : `${SETS[run.part][0]}${index + 1}`)));
}

function questionCard(run, text, plan) {
  return piece(run, h(".frame.question-front",
    h(".question-head", logo(), h("span", "Yes or no?")),
    fitted("question", text, 36),
    fitted("imprint", plan.name, 14)));
}

function sheetOfWords(run, id, plan) {
  const words = template(id);
  $("[data-name]", words).append(fitted("title", plan.name, 72));
  return piece(run, words);
}

function rules(run, plan) {
  const sheet = sheetOfWords(run, "rules-sheet", plan);
  const match = plan.seed !== null;
  for (const step of $$(`[data-for="${match ? "pack" : "match"}"]`, sheet)) step.remove();
  $(".rules-fan", sheet).append(...plan.cover.slice(0, FAN_FACES).map(portrait));
  $("[data-contents]", sheet).textContent =
    `${counted(plan.faces.length, "face")} and ${counted(plan.cards.length, "question")}${match ? ` · deal ${plan.seed}` : ""} · made with Content Studio`;
  return sheet;
}

export function front(run, index, plan) {
  if (run.part === "rules") return rules(run, plan);
  return run.part === "questions" ? questionCard(run, plan.cards[index], plan) : faceCard(run, plan.faces[index], index);
}

/** The same for every card of a set. */
export function back(run, plan) {
  if (run.part === "rules") {
    const cover = sheetOfWords(run, "cover-sheet", plan);
    $(".cover-faces", cover).append(...plan.cover.slice(0, COVER_FACES).map(portrait));
    return cover;
  }
  return piece(run, h(".frame.card-back",
    template(`pattern-${run.part}`),
    h(".medallion", logo()),
    h(".ribbon", fitted("edition", plan.name, 28), h("span.set-name", SETS[run.part]))));
}
