// One card, tap the faces that it fits, next.

import { pack, tileUrl } from "../editor/pack.js";
import { hold } from "../editor/unsaved.js";
import { $, $$, fill, h, icon, syncList } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { backToReport, errand } from "../report/errand.js";
import { balanceAdvice } from "./balance.js";
import { cardAnchor, changeCard, deck, watchDeck } from "./cards.js";
import { cardFits, isMarked } from "./fits.js";
import { isInDoubt, sameJoke, watchAnswers } from "./same-joke.js";

const query = new URLSearchParams(location.search);
/** The Report sends only the cards of one finding. */
const sent = errand && query.getAll("only");
const toJudge = () => (sent ? sent.map(deck.card).filter(Boolean) : deck.cards);

/** The card on show, as it was at the first tap: its marks are sent as `was`. */
let card = null;
let faces = [];
let taps = new Map();
let place = 0;
let finished = false;

const isJudged = (each) => pack.faces.every((face) => isMarked(each, face));
const wasPicked = (face) => cardFits(card, face) === true;
const isPicked = (face) => taps.get(face.id) ?? wasPicked(face);
const firstToDo = () => (sent ? null : deck.cards.find((each) => !isJudged(each))) ?? toJudge()[0];

function show(next) {
  [card, taps, finished] = [next, new Map(), !next];
  if (card) query.set("card", card.id);
  if (card) history.replaceState(null, "", `?${query}`);
  draw();
  if (finished) $("#finished").focus();
  if (finished && sent) backToReport();
}

function createTile({ id }) {
  const toggle = () => {
    if (!taps.delete(id)) taps.set(id, !wasPicked(pack.face(id)));
    draw();
  };
  return h("button.tile", { onclick: toggle }, h("img", { alt: "", loading: "lazy" }), h("span.tile-tick", icon("check")), h("bdi.tile-name"));
}

function updateTile(tile, face) {
  if ($("img", tile).getAttribute("src") !== tileUrl(face)) $("img", tile).src = tileUrl(face);
  $(".tile-name", tile).textContent = face.name;
  tile.setAttribute("aria-pressed", isPicked(face));
}

function hint() {
  if (card.in_doubt) return "";
  const advice = (taps.size > 0 || faces.some(isPicked)) && balanceAdvice(faces.map(isPicked));
  return [origin(), advice].filter(Boolean).join(" ");
}

function origin() {
  if (faces.some((face) => isMarked(card, face))) return "These are your picks. Tap to change them.";
  return faces.some((face) => cardFits(card, face)) ? "These faces seem to fit. Tap to change them." : "Tap everyone that it fits.";
}

function draw() {
  hold($("#judging"), taps.size ? { state: "open" } : null);
  const cards = toJudge();
  const empty = !pack.faces.length || !cards.length;
  const done = cards.filter(isJudged).length;
  $("#nothing-to-judge").hidden = !empty;
  $("#finished").hidden = empty || !finished;
  $("#judging").hidden = empty || finished;
  $("#finished-words").textContent = `You have judged ${done} of ${counted(cards.length, "card")}. The computer goes by your picks.`;
  $("#again").textContent = done < cards.length ? "Do the rest" : "Look through them again";
  if (empty || finished) return;

  if (!card || !cards.includes(deck.card(card.id))) return show(cards[Math.min(place, cards.length - 1)]);
  if (!taps.size) card = deck.card(card.id);
  faces = pack.faces;
  place = cards.indexOf(deck.card(card.id));
  const { text } = deck.card(card.id);
  const picked = faces.filter(isPicked).length;
  if ($("#judged").textContent !== text) $("#judged").textContent = text;
  $("#fit-hint").textContent = hint();
  $("#confirm span").textContent = `Fits ${picked || "nobody"}, ${sent && place === cards.length - 1 ? "done" : "next"}`;
  // Picks made on top of the old fits would be cleared with them.
  $("#confirm").disabled = $("#faces").inert = Boolean(deck.card(card.id).in_doubt);
  fill($("#joke-question"), isInDoubt(deck.card(card.id)) && sameJoke(deck.card(card.id)));
  $("#previous").disabled = place === 0;
  $("#clear").hidden = !faces.some((face) => isMarked(card, face));
  $("#to-card").href = `/packs/${pack.details.slug}/cards${cardAnchor(card.id)}`;
  $("#progress-words").textContent = `Card ${place + 1} of ${cards.length}. ${done} judged.`;
  Object.assign($("#progress"), { max: cards.length, value: done });
  syncList($("#faces"), faces, createTile, updateTile);
}

function saveMarks({ id, marks }, picks) {
  changeCard(id, "marks", { ...marks, ...Object.fromEntries(picks) }, marks).catch(toastError);
}

function confirm() {
  if ($("#confirm").disabled) return;
  saveMarks(card, faces.map((face) => [face.id, isPicked(face)]));
  show(toJudge()[place + 1]);
}

/** On leaving a card without confirming, only the faces that were tapped have been judged. */
function saveTaps() {
  const picks = taps;
  taps = new Map();
  if (picks.size) saveMarks(card, picks);
}

function back() {
  if (!place) return;
  saveTaps();
  show(toJudge()[place - 1]);
}

function skip() {
  const [skipped, picks] = [card, taps];
  show(toJudge()[place + 1]);
  if (picks.size) toast("Skipped without saving your picks.", { action: { label: "Save them", run: () => saveMarks(skipped, picks) } });
}

function clear() {
  const { id, marks } = card;
  taps.clear();
  changeCard(id, "marks", {}, marks).catch(toastError);
  $("#confirm").focus();
}

function moveFocus(key) {
  const tiles = $$("#faces .tile");
  const across = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
  const at = tiles.indexOf(document.activeElement);
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
  tiles[at < 0 ? 0 : at + by]?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if ($("#judging").hidden || event.ctrlKey || event.metaKey || event.altKey || target.closest("input, dialog")) return;
  if (key.startsWith("Arrow")) moveFocus(key);
  else if (key === "Enter" && !target.closest("a, button:not(.tile)")) event.repeat || confirm();
  else if (key.toLowerCase() === "n") skip();
  else if (key.toLowerCase() === "p") back();
  else return;
  event.preventDefault();
});
$("#confirm").addEventListener("click", confirm);
$("#skip").addEventListener("click", skip);
$("#previous").addEventListener("click", back);
$("#clear").addEventListener("click", clear);
$("#again").addEventListener("click", () => show(firstToDo()));
addEventListener("editor:leaving", saveTaps);

const wanted = query.get("card");
if (wanted && !deck.card(wanted)) toast("That card is no longer in the pack.", { bad: true });
card = deck.card(wanted) ?? firstToDo();
watchDeck(draw);
watchAnswers(draw);
