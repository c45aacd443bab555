// The end screen: who won, both secrets, both boards, and where the players judged differently.

import { api, wait } from "../../lib/api.js";
import { fill, h, icon } from "../../lib/dom.js";
import { mountAfterMatch } from "../after-match.js";
import { announce } from "../attention.js";
import { home, setup } from "../connection.js";
import { endingChime } from "../sound.js";
import { faceTile, portrait } from "./board.js";
import { questionCard, reasoning, stamp } from "./questions.js";
import { turnPages } from "./turn-pages.js";
import { watcherScores } from "./watcher-scores.js";

const RETRY_MS = 2000;

export function mountEnding(root, match) {
  const { view, players } = match;
  const { winner, ending, secrets, boards } = view.reveal;
  const face = (id) => view.faces.find((each) => each.id === id);
  const solo = players.filter((player) => player.mine).length === 1;
  const isMe = (seat) => solo && players[seat].mine;
  const who = (seat) => (isMe(seat) ? "You" : players[seat].name);
  const whose = (seat) => (isMe(seat) ? "Your" : `${players[seat].name}’s`);
  const headline = who(winner) === "You" ? "You win!" : isMe(1 - winner) ? "You lose" : `${who(winner)} wins!`;
  const guessed = face(view.history[view.history.length - 1]?.face)?.name;
  const reason = {
    named: `${who(winner)} named ${guessed}.`,
    "wrong guess": `${who(1 - winner)} guessed ${guessed}. Wrong!`,
    resigned: `${who(1 - winner)} resigned.`,
  }[ending];

  const side = (seat) => h("figure.reveal", { "data-won": seat === winner },
    h("figcaption", { dir: "auto" }, `${whose(seat)} secret`),
    secrets[seat] ? faceTile(face(secrets[seat])) : h(".empty", "None chosen"));
  const board = (seat) => h("figure.final-board",
    h("figcaption", { dir: "auto" }, `${whose(seat)} board: ${view.standing[seat]}\u00a0standing`),
    h(".mini-board", view.faces.map((each) => {
      const down = boards[seat].includes(each.id);
      return h("span", { "data-down": down, "data-target": each.id === secrets[1 - seat] }, portrait(each, down ? `${each.name}, flipped` : each.name));
    })));

  const after = h(".after");
  // It comes late, and so goes below Rematch, which must not move under a finger.
  const why = h(".why", { hidden: true });
  const review = h("section.review.stack", { hidden: true });
  fill(root, h(".ending",
    h("section.verdict.stack", { "data-lost": isMe(1 - winner) }, h("h2.headline", { dir: "auto" }, headline), h("p.reason", reason), h(".reveals", side(0), side(1)), after),
    h(".stack.hindsight", why, watcherScores(match), h(".final-boards", board(0), board(1)), review)));
  announce(`${headline} ${reason}`);
  endingChime(isMe(1 - winner));
  function loadReview() {
    api("GET", `/api${home}/review`, undefined, { timeout: 120_000 }).then((reply) => {
      if (reply.match !== match.id) return;
      fill(review, h("h2", "How it went"), h("ol.plain-list.stack", reply.turns.map((turn) => turnReview(turn, match, who, face))));
      review.hidden = false;
      why.hidden = !reply.why;
      if (reply.why) fill(why, account(reply.why, match));
      if (setup.tv) turnPages(review.lastElementChild);
    }, (error) => error.passing && wait(RETRY_MS).then(() => root.isConnected && loadReview()));
  }

  if (view.history.length) loadReview();
  return mountAfterMatch(after);
}

/** The computer's own word on what pointed to the secret, or away from it. */
function account({ seat, headline, detail, turn }, { view, players }) {
  const question = turn && view.history[turn - 1];
  return [
    h("span.secret.unknown", { role: "img", "aria-label": `${players[seat].name} says` }, icon("computer")),
    h(".why-words", h("p.why-headline", { dir: "auto" }, headline), question && questionCard(question), detail && h("p", { dir: "auto" }, detail)),
  ];
}

function turnReview(turn, { view, players }, who, face) {
  const question = view.history[turn.number - 1];
  const [asker, holder] = [who(question.asker), who(1 - question.asker)];
  const truth = face(turn.true_face)?.name;
  const strip = (label, ids) => ids.length > 0 && h(".strip", h("span.small.muted", label),
    h(".strip-faces", ids.map((id) => h("span", { "data-target": id === turn.true_face, title: face(id).name }, portrait(face(id), face(id).name)))));
  const byPerson = !players[question.asker].level;
  return h("li.turn-review", { "data-differed": turn.true_face_flipped },
    h(".row", h(".grow", h("span.small.muted", `${turn.number}. ${asker} asked`), h("p", h("b", { dir: "auto" }, question.text)), reasoning(question)), stamp(question)),
    turn.true_face_flipped && h("p.problem", `Judged differently: ${holder} said ${question.answer ? "yes" : "no"} for ${truth}, but ${asker === "You" ? "you" : asker} flipped ${truth} down.`),
    turn.true_face_stood_up && h("p", `${asker} stood ${truth} back up.`),
    turn.differed === false && h("p.small.agreed", `Both agreed about ${truth}.`),
    strip("Flipped", turn.flipped),
    strip("Stood back up", turn.stood_up),
    byPerson && [strip("The computer would have kept", turn.computer_would_keep), strip("The computer would have flipped", turn.computer_would_flip)]);
}
