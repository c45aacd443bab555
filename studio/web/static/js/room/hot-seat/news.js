// @ts-check
// What is happening, in large words: the part of the screen above the board on a phone, and beside it on a TV.

import { h, icon } from "../../lib/dom.js";
import { avatar } from "../avatar.js";
import { latest } from "./moment.js";
import { askedList, card, fitted, portrait, stamp } from "./pieces.js";
import { isolated, points, subject, verdict } from "./words.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {object} News
 * @property {string} headline
 * @property {string} [detail]
 * @property {import("./moment.js").Player} [player] Whose picture goes with it,
 * @property {import("./moment.js").Face} [face] or which face's,
 * @property {boolean} [mystery] or a question mark.
 * @property {string} [card]
 * @property {boolean | null} [answer]
 * @property {string} [aside] What only a big screen has room for.
 * @property {import("./moment.js").Asked[]} [history]
 */

/** @type {Record<string, (now: Moment) => News>} */
const BY_PHASE = {
  intro(now) {
    const { game, me, players } = now;
    const detail = me?.role === "hot_seat" ? "Answer honestly. You score when they find your secret." : "One of these faces is their secret. Find it early for more points.";
    return { headline: `${subject(now, [game.hot_seat], "is", "are")} in the hot seat`, detail, player: players[game.hot_seat] };
  },

  pick(now) {
    const { game, me, players } = now;
    const picker = game.picker ?? game.hot_seat;
    const player = players[picker];
    if (me?.hand) return { headline: "Pick a card", detail: `${isolated(players[game.hot_seat].name)} will answer it for the secret face.`, player };
    return { headline: `${subject(now, [picker], "is", "are")} ${game.writing ? "writing a question" : "picking a card"}`, player, history: game.history };
  },

  judge({ game, me }) {
    const headline = me?.role === "guesser" ? "Tap everyone this fits" : me?.role === "hot_seat" ? "Does this fit your secret?" : "Who does this fit?";
    return { headline, card: game.card?.text, aside: me ? undefined : "Tap them on your phone." };
  },

  verdict: ({ game, told }) => ({ headline: told ? verdict(latest(game), game.faces) : "The room says…", card: game.card?.text }),

  answer(now) {
    const { game } = now;
    const { text, answer } = latest(game);
    const headline = answer === null ? `${subject(now, [game.hot_seat], "gave", "gave")} no answer` : `${subject(now, [game.hot_seat], "says", "say")} ${answer ? "yes" : "no"}`;
    const offer = game.worth === null ? "" : game.last_call ? `Last call! Lock in a face for ${points(game.worth)}.` : `Know who it is? Lock in for ${points(game.worth)}.`;
    const warning = answer === null && !game.last_call ? "One more missed answer ends the round." : "";
    return { headline, card: text, answer, aside: now.me ? undefined : warning || offer };
  },

  unmask(now) {
    const { game, told } = now;
    const result = /** @type {import("./moment.js").Result} */ (game.result);
    const face = game.faces[result.secret];
    if (result.void === "removed") return { headline: "The secret face has been removed", detail: "Nobody scores this round.", face };
    if (result.void) {
      const name = subject(now, [game.hot_seat], "", "").trim();
      const headline = { left: `${name} left the hot seat`, silent: `${name} stopped answering` }[result.void] ?? "The round was cut short";
      return { headline, detail: `It was ${isolated(face.name)}. Nobody scores this round.`, face };
    }
    if (!told) return { headline: "The secret face is…", mystery: true };
    const right = result.guesses.filter((guess) => guess.face === result.secret).map(({ player }) => player);
    const detail = right.length ? `${subject(now, right, "got", "got")} it.` : "Nobody got it.";
    const share = result.points[game.hot_seat];
    const aside = share ? `${subject(now, [game.hot_seat], "gets", "get")} the average: ${points(share)}.` : undefined;
    return { headline: `It was ${isolated(face.name)}!`, detail, face, aside };
  },

  scores: ({ game }) => ({ headline: `Scores after round ${game.round}` }),
};

/** @param {Moment} now */
export const newsOf = (now) => BY_PHASE[now.game.phase](now);

/** The same, for a screen reader. */
export const spoken = (/** @type {News} */ { headline, card: text, detail }) => [headline, text, detail].filter(Boolean).join(". ");

/** @param {News} news */
export function drawNews({ headline, detail, player, face, mystery, card: text, answer, aside, history }) {
  const footnote = aside && h("p.hs-aside", aside);
  if (text !== undefined) return [fitted("h2.hs-line", headline), card(text, answer !== undefined && stamp(answer)), footnote];
  const picture = player ? avatar(player) : h("span.hs-unmasked", face ? portrait(face) : mystery && icon("help"));
  return [
    h(".hs-splash", { "data-brief": Boolean(history?.length) }, picture, h(".hs-splash-words", { "data-fit": true }, h("div", h("h2", headline), detail && h("p", detail)))),
    history && history.length > 0 && askedList(history),
    footnote,
  ];
}
