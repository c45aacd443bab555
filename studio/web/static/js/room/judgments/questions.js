// Questions as cards with their answers, and the history of them.

import { h } from "../../lib/dom.js";

export const stamp = ({ answer }) =>
  answer !== null && h(answer ? "span.stamp.yes" : "span.stamp.no", answer ? "Yes" : "No");

export const questionCard = (question) => h(".card.asked", h("span.grow", { dir: "auto" }, question.text), stamp(question));

/** How the computer came to its answer. */
export const reasoning = ({ hunch, reading }) =>
  (hunch || reading) && h("p.reasoning", hunch && h("span.chip.sky", "Just a hunch"), reading && h("span", ` Read as: ${reading}`));

export function historyList(history, players) {
  if (!history.length) return h("p.muted", "Questions and their answers will gather here.");
  return h("ol.history-list.plain-list", { reversed: true }, [...history].reverse().map((question) =>
    h("li", { "data-asker": question.asker },
      h(".grow", h("b", h("bdi", players[question.asker].name)), h("p", { dir: "auto" }, question.text), reasoning(question)),
      stamp(question))));
}
