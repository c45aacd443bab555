// Pass and play: a screen with no secret, hand or board on it, shown while the device changes hands.

import { h, icon } from "../../lib/dom.js";
import { answerButtons } from "./dock.js";
import { questionCard } from "./questions.js";

export function handOver({ view, players, play }, take) {
  const { name } = players[view.seat];
  const answering = view.phase === "answering";
  return h(".hand-over.stack",
    h("img", { src: "/static/logo.svg", alt: "", width: 96, height: 96 }),
    h("h2", "Pass to ", h("bdi", name)),
    answering
      ? [questionCard(view.history[view.history.length - 1]), h("p", "Remember your secret? Just answer."), answerButtons((yes) => play({ type: "answer", yes }))]
      : h("p", h("bdi", players[1 - view.seat].name), ", no peeking."),
    h(answering ? "button.button" : "button.button.primary.big", { onclick: take }, icon("eye"), h("span", "I’m ", h("bdi", name), ": show my secret")));
}
