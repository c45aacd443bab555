// One card opened in the deck: its text, the words that say whom it fits, and the faces that result.

import { bindCount, bindField } from "../editor/fields.js";
import { pack, tileUrl } from "../editor/pack.js";
import { wordsField } from "../editor/words.js";
import { confirmed } from "../lib/dialogs.js";
import { $, fill, h, icon, pageData } from "../lib/dom.js";
import { counted, limits, tidy } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { balanceAdvice } from "./balance.js";
import { cardAnchor, cardPath, changeCard, deck, tooLong, twinOf, watchDeck } from "./cards.js";
import { cardFits, isMarked, isVotedOn, wordsOf } from "./fits.js";
import { ratingField } from "./ratings.js";
import { askedElsewhere } from "./rewritten.js";
import { isInDoubt, sameJoke, watchAnswers } from "./same-joke.js";

const SHOWN_FACES = 50;
const QUIET_MS = 2500;
const GROUPS = [[true, "Fits"], [false, "Doesn’t fit"], [null, "Can’t tell"]];
const { traits } = pageData("words");
const home = `/packs/${pack.details.slug}`;

/** Words that some face has come first: only they can make a card fit anyone. */
function suggestions() {
  const used = new Set(pack.faces.flatMap((face) => [...wordsOf(face)]));
  return [...traits.filter((word) => used.has(word)), ...used, ...traits];
}

function faceGroup(card, verdict, title) {
  const faces = pack.faces.filter((face) => cardFits(card, face) === verdict);
  const picture = (face) => h("img", { src: tileUrl(face), alt: face.name, title: face.name, loading: "lazy" });
  return faces.length > 0 && h(".fit-group", { "data-fits": String(verdict) },
    h("b", `${title} (${faces.length})`),
    h(".mugshots", faces.slice(0, SHOWN_FACES).map(picture), faces.length > SHOWN_FACES && `and ${faces.length - SHOWN_FACES} more`));
}

/** Why the faces need not match the words, and what changing the words would do. */
function votesNote({ votes }, voted) {
  const which = voted === pack.faces.length ? "Every face was" : `${counted(voted, "face")} ${voted === 1 ? "was" : "were"}`;
  const own = [...votes.suits, ...votes.unless].map((word) => `“${word}”`);
  const any = [own.slice(0, -1).join(", "), own[own.length - 1]].filter(Boolean).join(" or ");
  return `${which} judged by looking at the picture. A word that you add overrules that. Remove ${any}, and only the words decide.`;
}

function whoFits(card) {
  if (!pack.faces.length) return h("p.muted", h("a", { href: `${home}/faces` }, "Add some faces"), " to see whom this card fits.");
  const marked = pack.faces.filter((face) => isMarked(card, face)).length;
  const voted = pack.faces.filter((face) => isVotedOn(card, face) && !isMarked(card, face)).length;
  const unknown = (card.suits.length || card.unless.length) > 0 && pack.faces.some((face) => cardFits(card, face) === null);
  const clear = () => changeCard(card.id, "marks", {}, card.marks).catch(toastError);
  const advice = !card.in_doubt && balanceAdvice(pack.faces.map((face) => cardFits(card, face)));
  return [
    card.in_doubt && h("p.small.muted", "This is who fitted the old joke."),
    advice && h("p.small.balance-advice", advice),
    voted > 0 && h("p.small.muted.votes-note", votesNote(card, voted)),
    GROUPS.map(([verdict, title]) => faceGroup(card, verdict, title)),
    marked > 0 && h("p.small.muted", `You judged ${counted(marked, "face")} yourself, and that has the last word.`),
    unknown && h("p.small.muted", "Some faces have not been checked for these words. ", h("a", { href: `${home}/faces/tag` }, "Tag them"), "."),
    h(".row",
      h("a.button.sun", { href: `${home}/cards/fits?card=${encodeURIComponent(card.id)}`, "data-key": "pick" }, icon("target"), "Pick the faces myself"),
      marked > 0 && h("button.button.quiet", { onclick: clear, "data-key": "clear" }, "Clear my picks")),
  ];
}

/** Gives { element, focus, mayClose, release }. */
export function cardEditor(id, { onDone, onDelete }) {
  const input = h("textarea", { rows: 3, dir: "auto", "aria-label": "Card text", enterkeyhint: "done" });
  const count = h("span.count");
  const problem = h("p.problem.small", { role: "alert" });
  const faces = h(".stack.who-fits");
  const question = h(".notice.joke-question", { "aria-live": "polite" });
  let typing = null;
  let drawn = {};
  let stored = deck.card(id).text;

  function objection(text) {
    const twin = twinOf(text, id);
    if (twin) return ["Already in the pack: ", h("a", { href: cardAnchor(twin.id), dir: "auto" }, twin.text)];
    return text ? tooLong(text) : "A card cannot be empty.";
  }

  /** A pause in typing saves, but only a longer one asks. */
  function ask() {
    const card = deck.card(id);
    if (!isInDoubt(card)) fill(question);
    else if (!typing && !card.waiting && !question.firstChild) fill(question, sameJoke(card, { onAnswer: () => $(".card-editor-foot .primary", element).focus({ preventScroll: true }) }));
  }

  function typed() {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      ask();
    }, QUIET_MS);
  }

  const field = bindField(input, {
    path: cardPath(id),
    field: "text",
    read: () => deck.card(id)?.text,
    objection: (text) => (deck.card(id) ? h("p", objection(text)).textContent : "This card was deleted while you were editing it."),
  });
  const words = (name, label) => wordsField({
    label, suggestions, read: () => deck.card(id)?.[name], onChange: (next, was) => changeCard(id, name, next, was),
  });
  const rating = ratingField((next) => changeCard(id, "rating", next, deck.card(id).rating).catch(toastError));
  const unsaved = () => tidy(input.value) !== stored && tidy(input.value);
  const heldBack = () => unsaved() && objection(tidy(input.value));

  bindCount(input, count, limits.MAX_CARD_CHARS);
  input.addEventListener("input", () => fill(problem, tidy(input.value) && objection(tidy(input.value))));
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !heldBack() && onDone());
  input.addEventListener("input", typed);
  const stopAsking = [watchDeck(ask), watchAnswers(ask), askedElsewhere(id)];
  const stopWatching = watchDeck(() => {
    const card = deck.card(id);
    if (!card || (card === drawn.card && pack.faces === drawn.faces)) return;
    drawn = { card, faces: pack.faces };
    stored = card.text;
    rating.show(card.rating);
    fill(faces, whoFits(card));
  });

  const element = h("li.card-editor.panel", { onkeydown: (event) => event.key === "Escape" && (event.preventDefault(), onDone()) },
    h(".stack",
      h(".card.blank-card", input, count), problem, question,
      words("suits", "Fits anyone who is…"),
      words("unless", "Unless they are…")),
    h(".stack", rating.element, faces),
    h(".row.between.card-editor-foot",
      h("button.button.danger", { onclick: onDelete }, icon("bin"), "Delete card"),
      h("button.button.primary", { onclick: onDone }, icon("check"), "Done")));

  return {
    element,
    focus() {
      input.focus({ preventScroll: true });
      element.scrollIntoView({ block: "nearest" });
    },
    mayClose: async () => !heldBack() || confirmed("Drop this change?", h("p", "It cannot be saved. ", problem.textContent), "Drop it"),
    /** With `rescue`, text that was being typed when the card vanished goes to the list of unsaved cards. */
    release({ rescue = false } = {}) {
      stopWatching();
      field.release({ drop: !rescue });
      clearTimeout(typing);
      for (const stop of stopAsking) stop();
    },
  };
}
