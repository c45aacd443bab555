// The four ways to ask: a card, a typed question, a face question and the final guess.

import { api } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { fill, h, icon } from "../../lib/dom.js";
import { countChars, counted, limits, tidy } from "../../lib/text.js";
import { home } from "../connection.js";
import { hintScrolling } from "../scroll-hints.js";
import { enlarge, faceTile } from "./board.js";
import { faceNamedBy } from "./named-face.js";

const READING_PAUSE_MS = 400;
const NO_READING = { can_tell: false, why_not: "It cannot tell: its reading of this question did not arrive." };

/** How the computer would take a question. It costs no turn. */
const readingOf = (question) => api("POST", `/api${home}/reading`, question, { timeout: 120_000 });

/** Marked, so that it closes when the match ends under it. */
function askingDialog(title, content) {
  const dialog = openDialog(title, content);
  dialog.classList.add("asking-dialog");
  return dialog;
}

/** `turn` is { view, versusComputer, play(move) }. */
export function askingDock(turn) {
  const { view, play } = turn;
  let picked = null;
  const prompt = h("p.prompt", { role: "status" }, h("b", "Your turn. "), view.hand.length ? "Pick a card to ask." : "No cards left: write a question, or guess.");
  const ask = h("button.button.primary.ask-card", { hidden: true, onclick: () => play({ type: "card", card: picked.id }) }, "Ask this card", icon("next"));
  const others = h(".dock-buttons",
    h("button.button", { disabled: !view.can_redraw, onclick: () => play({ type: "redraw" }) }, icon("shuffle"), "Redraw"),
    h("button.button", { onclick: () => writeQuestion(turn) }, icon("edit"), "Write one"),
    h("button.button", { onclick: () => pickSuspect(turn) }, icon("target"), "Guess"));

  async function pick(card, element) {
    picked = picked === card ? null : card;
    cards.forEach((each) => each.setAttribute("aria-pressed", Boolean(picked) && each === element));
    [ask.hidden, others.hidden] = [!picked, Boolean(picked)];
    fill(prompt, h("b", "Your turn. "), picked ? "Tap it again to put it back." : "Pick a card to ask.");
    element.scrollIntoView({ block: "nearest", inline: "center", behavior: "smooth" });
    if (picked && turn.versusComputer) {
      const reading = await readingOf({ card: card.id }).catch(() => null);
      if (picked === card && reading?.can_tell === false) fill(prompt, "The computer has only a hunch about this one.");
    }
  }

  const cards = view.hand.map((card) =>
    h("button.card", { "aria-pressed": false, "data-long": card.text.length > 110, onclick: ({ currentTarget }) => pick(card, currentTarget) }, h("span", { dir: "auto" }, card.text)));
  return [prompt, hintScrolling(h(".hand", { role: "group", "aria-label": `Your cards. ${counted(view.deck_size, "card")} in the deck.` }, cards)), ask, others];
}

function writeQuestion(turn) {
  const { view, play, versusComputer } = turn;
  const input = h("textarea.input", { rows: 3, autofocus: true, dir: "auto", enterkeyhint: "send", placeholder: "Does this person wear glasses?" });
  const count = h("span.small.muted");
  const understood = h("p.reading", { role: "status" });
  const send = h("button.button.primary.big", { type: "submit" }, "Ask");
  let timer;
  let warnedAbout = null;
  let named;

  async function read() {
    const text = tidy(input.value);
    const reading = await readingOf({ text }).catch(() => NO_READING);
    if (text !== tidy(input.value)) return false;
    fill(understood,
      reading.understood && ["The computer reads this as: ", h("b", reading.understood), ". "],
      !reading.can_tell && h("span.problem", reading.why_not ?? (reading.understood ? "It cannot tell that from these faces." : "The computer does not understand this one.")),
      !reading.can_tell && " Rephrase it for free, or take its hunch.");
    send.textContent = reading.can_tell ? "Ask" : "Take the hunch";
    warnedAbout = reading.can_tell ? null : text;
    return reading.can_tell;
  }

  function changed() {
    const length = countChars(input.value);
    count.textContent = `${length} / ${limits.MAX_CARD_CHARS}`;
    count.classList.toggle("problem", length > limits.MAX_CARD_CHARS);
    send.disabled = !length || length > limits.MAX_CARD_CHARS;
    named = faceNamedBy(input.value, view.faces);
    send.textContent = named ? `Ask about ${named.name}` : "Ask";
    understood.textContent = named ? "That names one face, so it counts as a guess." : "";
    warnedAbout = null;
    clearTimeout(timer);
    if (versusComputer && !named && !send.disabled) timer = setTimeout(read, READING_PAUSE_MS);
  }

  async function submit(event) {
    event.preventDefault();
    clearTimeout(timer);
    if (named) return accuse(named, { view, play: (move) => (dialog.close(), play(move)) });
    const text = tidy(input.value);
    if (send.disabled || (versusComputer && warnedAbout !== text && !(await read())) || !dialog.open) return;
    dialog.close();
    play({ type: "question", text });
  }

  input.addEventListener("input", changed);
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && submit(event));
  const dialog = askingDialog("Write your own question",
    h("form.stack", { onsubmit: submit }, h("label.field", h("span", "Any yes-or-no question"), input), h(".row.end", count), understood, send));
  changed();
}

function pickSuspect(turn) {
  const { faces, down } = turn.view;
  const standing = faces.filter(({ id }) => !down.includes(id));
  const choices = (standing.length ? standing : faces).map((face) =>
    h("button.suspect", { onclick: () => { dialog.close(); accuse(face, turn); } }, faceTile(face)));
  const dialog = askingDialog("Who is it?", h(".tiles.suspects", choices));
}

export function accuse(face, { view, play }) {
  const left = view.strikes_to_lose - view.strikes[view.seat];
  const choice = (type, style, label) =>
    h("button.button", { class: style, onclick: () => { dialog.close(); play({ type, face: face.id }); } }, label);
  const dialog = enlarge(face,
    h("p.notice.small", left === 1 ? "If you are wrong, you lose the match." : `A wrong guess is a strike. ${counted(left, "more strike")} and you lose.`),
    h(".dock-buttons", choice("face", "", "Ask: is it them?"), choice("guess", "primary", "Final guess")));
}
