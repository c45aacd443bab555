// @ts-check
// One face, tap the cards that fit it: the mirror of "Who fits?".

import { cardFits, hasWord, isMarked } from "../cards/fits.js";
import { pack as openPack, tileUrl, watch } from "../editor/pack.js";
import { save } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { hold } from "../editor/unsaved.js";
import { $, $$, fill, h, icon, syncList } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { backToReport, errand } from "../report/errand.js";
import { facePath, showPicture } from "./tiles.js";

/** @typedef {{ id: string, text: string, suits: string[], unless: string[], marks: Record<string, boolean>, in_doubt: boolean }} Card */
/** @typedef {{ id: string, name: string, image: string, tags: string[], traits: string[], reviewed: string[], fully_tagged: boolean }} Face */

const pack = /** @type {typeof openPack & { faces: Face[], cards: Card[], details: { slug: string } }} */ (openPack);
const PART = 48;
const MOST_WORDS = 60;
const query = new URLSearchParams(location.search);
const faceId = query.get("face") ?? pack.faces[0]?.id;
/** @type {Map<string, boolean>} */
const cardTaps = new Map();
/** @type {Map<string, boolean>} */
const wordTaps = new Map();
/** The ids of the cards in the order shown, which holds still while they are tapped. @type {string[]} */
let order = [];
let shown = PART;
let saving = false;

/** A rewritten card is asked about first, on the cards page. @type {() => Card[]} */
const allCards = () => pack.cards.filter((/** @type {Card} */ card) => !card.in_doubt);
/** @type {() => Card[]} */
const shownCards = () => order.slice(0, shown).map(pack.card).filter(Boolean);
/** The faces that it is to be told from. @type {() => Face[]} */
const rivals = () => query.getAll("unlike").map(pack.face).filter(Boolean);

/** The words that the cards go by most, in alphabetical order. */
function wordsInUse() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const word of allCards().flatMap(({ suits, unless }) => [...suits, ...unless])) uses.set(word, (uses.get(word) ?? 0) + 1);
  return [...uses].sort((a, b) => b[1] - a[1]).slice(0, MOST_WORDS).map(([word]) => word).sort();
}

/** @type {(word: string) => boolean} */
const isOn = (word) => wordTaps.get(word) ?? hasWord(pack.face(faceId), word) === true;

/** Tapping one word gives a verdict on all of them. With none tapped, they have not been looked at. */
const wordVerdicts = () => (wordTaps.size ? wordsInUse().map((word) => /** @type {const} */ ([word, isOn(word)])) : []);

/** The face as it will be once saved. @returns {Face} */
function pendingFace() {
  const face = pack.face(faceId);
  const verdicts = new Map(wordVerdicts());
  const kept = (/** @type {string[]} */ words) => words.filter((word) => verdicts.get(word) !== false);
  const gained = [...verdicts.keys()].filter(isOn);
  return { ...face, tags: kept(face.tags), traits: [...kept(face.traits), ...gained], reviewed: [...face.reviewed, ...verdicts.keys()] };
}

/** @type {(card: Card, face: Face) => boolean} */
const isPicked = (card, face) => cardTaps.get(card.id) ?? cardFits(card, face) === true;

/** Cards with no verdict come first, then those that fit. */
function arrange() {
  const face = pendingFace();
  const rank = (/** @type {Card} */ card) => (cardTaps.has(card.id) ? -1 : [null, true, false].indexOf(cardFits(card, face)));
  order = allCards().map((card) => ({ id: card.id, rank: rank(card) })).sort((a, b) => a.rank - b.rank).map(({ id }) => id);
}

/** @param {Card} card */
function createCard({ id }) {
  const onclick = () => {
    cardTaps.set(id, !isPicked(pack.card(id), pendingFace()));
    draw();
  };
  return h("button.card.fit-card", { onclick }, h("span", { dir: "auto" }), h("small"), h("span.tile-tick", icon("check")));
}

/** @param {string} word */
function wordChip(word) {
  const onclick = () => {
    if (!wordTaps.delete(word)) wordTaps.set(word, !isOn(word));
    arrange();
    draw();
  };
  return h("button.chip", { onclick, "aria-pressed": isOn(word), "data-key": word }, word);
}

/** @type {(card: Card, face: Face) => string} */
function noteOn(card, face) {
  const [rival] = rivals();
  if (rival && cardFits(card, rival) !== null) return `${cardFits(card, rival) ? "Fits" : "Doesn’t fit"} ${rival.name}`;
  return isMarked(card, face) ? "Your pick" : "";
}

function draw() {
  const missing = !pack.face(faceId) || !allCards().length;
  $("#judging").hidden = missing;
  $("#nothing-to-judge").hidden = !missing;
  hold($("#judging"), !missing && cardTaps.size + wordTaps.size ? { state: "open" } : null);
  if (missing) return;
  if (order.length !== allCards().length) arrange();
  const [face, words, cards] = [pendingFace(), wordsInUse(), allCards()];
  const visible = new Set(shownCards());
  const unseen = cards.filter((card) => !visible.has(card) && cardFits(card, face) === null).length;
  const picked = cards.filter((card) => isPicked(card, face)).length;
  showPicture($("#judged img"), face);
  $("#judged bdi").textContent = face.name;
  $("#fit-hint").textContent = rivals().length
    ? `Change a card or two, so that they differ from ${rivals().map(({ name }) => name).join(" and ")}.`
    : "Tap every card that fits.";
  fill($("#rivals"), rivals().map((rival) => h("img", { src: tileUrl(rival), alt: rival.name })));
  $("#confirm span").textContent = `Fits ${picked ? counted(picked, "card") : "no card"}, ${unseen ? "next" : "done"}`;
  $("#confirm").ariaDisabled = String(saving);
  $("#traits").hidden = !words.length;
  fill($("#trait-chips"), words.map(wordChip));
  $("#more-cards").hidden = order.length <= shown;
  $("#more-cards").textContent = `Show more (${(order.length - shown).toLocaleString("en")} left)`;
  syncList($("#fit-cards"), [...visible], createCard, /** @type {any} */ ((/** @type {HTMLElement} */ button, /** @type {Card} */ card) => {
    const [text, note] = button.children;
    text.textContent = card.text;
    note.textContent = noteOn(card, face);
    button.ariaPressed = String(isPicked(card, face));
  }));
}

/** @param {(readonly [string, boolean])[]} cards */
function send(cards) {
  const body = { words: Object.fromEntries(wordVerdicts()), cards: Object.fromEntries(cards) };
  return save("PUT", `${facePath({ id: faceId })}/fits`, body);
}

function forgetTaps() {
  cardTaps.clear();
  wordTaps.clear();
}

/** Only the cards that are on the page get a verdict. */
async function confirm() {
  if (saving) return;
  const face = pendingFace();
  saving = true;
  $("#confirm").ariaDisabled = "true";
  const reply = await send(shownCards().map((card) => [card.id, isPicked(card, face)])).catch(toastError);
  saving = false;
  if (!reply || !pack.face(faceId)) return draw();
  forgetTaps();
  const left = allCards().filter((card) => cardFits(card, pack.face(faceId)) === null).length;
  if (left) {
    shown = PART;
    arrange();
    scrollTo(0, 0);
    toastUndo(`Saved. ${counted(left, "card")} to go.`, reply.step);
  }
  draw();
  if (left) return;
  if (errand) backToReport();
  else location.assign(`/packs/${pack.details.slug}/faces#face-${encodeURIComponent(faceId)}`);
}

/** On leaving without confirming, only what was tapped has been judged. */
function saveTaps() {
  if (saving || !pack.face(faceId) || !(cardTaps.size + wordTaps.size)) return;
  save("PUT", `${facePath({ id: faceId })}/fits`, { words: Object.fromEntries(wordTaps), cards: Object.fromEntries(cardTaps) }).catch(toastError);
  forgetTaps();
  draw();
}

$("#fit-cards").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const cards = $$("#fit-cards button");
  const across = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || !(by || event.key === "Enter")) return;
  event.preventDefault();
  if (by) cards[cards.indexOf(document.activeElement) + by]?.focus();
  else confirm();
});
$("#more-cards").addEventListener("click", () => {
  shown += PART;
  draw();
  $$("#fit-cards button")[shown - PART]?.focus();
});
$("#confirm").addEventListener("click", confirm);
addEventListener("editor:leaving", saveTaps);
watch(draw);
