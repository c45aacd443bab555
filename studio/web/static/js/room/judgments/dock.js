// The current action, under or beside the board.

import { h, icon } from "../../lib/dom.js";
import { askingDock } from "./asking.js";
import { faceTile } from "./board.js";
import { questionCard, reasoning } from "./questions.js";

const prompt = (...words) => h("p.prompt", words);

export const answerButtons = (answer) => h(".dock-buttons",
  h("button.button.mint.big", { onclick: () => answer(true) }, icon("check"), "Yes"),
  h("button.button.primary.big", { onclick: () => answer(false) }, icon("close"), "No"));

/** What is happening, in a sentence. */
export function situation({ view, players }) {
  const [actor] = view.waiting_for;
  const mine = view.waiting_for.includes(view.seat);
  const { name, away, level } = players[actor];
  const words = {
    choosing: mine ? "Tap the face that will be your secret." : view.waiting_for.length > 1 ? "The players are choosing their secrets…" : `${name} is choosing a secret…`,
    asking: mine ? "Your turn to ask." : `${name} is ${level ? "thinking of" : "choosing"} a question…`,
    answering: mine ? `${players[view.turn].name} asks: ${view.history[view.history.length - 1]?.text}` : `${name} is making up ${level ? "its" : "their"} mind…`,
    flipping: mine ? `The answer is ${view.history[view.history.length - 1]?.answer ? "yes" : "no"}. Flip faces, then confirm.` : `${name} is flipping faces…`,
  }[view.phase];
  return away && !mine ? `${name} is away. The match will wait for them.` : words;
}

/** `turn` is { room, view, players, versusComputer, play(move), confirm: the button that ends flipping }. */
export function dock(turn) {
  const { view, players, play } = turn;
  const question = view.history[view.history.length - 1];
  if (!view.waiting_for.includes(view.seat)) {
    return [
      h("p.prompt.waiting", situation(turn)),
      question && [view.phase === "asking" && h("p.small.muted", `${players[question.asker].name} asked:`), questionCard(question), reasoning(question)],
    ];
  }
  switch (view.phase) {
    case "choosing":
      return prompt(h("b", "Choose your secret. "), "Tap the face that the other player will have to find.");
    case "asking":
      return askingDock(turn);
    case "answering":
      return [
        prompt(h("b", h("bdi", players[view.turn].name), " asks. "), question.kind === "card" ? "Does this fit your secret?" : "Answer for your secret."),
        h(".to-answer", faceTile(view.faces.find(({ id }) => id === view.secret)), questionCard(question)),
        answerButtons((yes) => play({ type: "answer", yes })),
      ];
    default:
      return [
        question.face
          ? prompt(h("b", "Strike! "), "Flip any other faces, then confirm.")
          : prompt("Flip down everyone who ", h("b", question.answer ? "does not fit" : "does fit"), "."),
        questionCard(question),
        reasoning(question),
        turn.confirm,
      ];
  }
}
