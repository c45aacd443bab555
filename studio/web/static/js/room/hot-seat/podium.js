// @ts-check
// The end of a game: the podium, the awards and everyone's place.

import { fill, h, icon } from "../../lib/dom.js";
import { mountAfterMatch } from "../after-match.js";
import { announce } from "../attention.js";
import { avatar } from "../avatar.js";
import { whenChanged } from "../parts.js";
import { fitWords } from "./fit.js";
import { fitted, portrait } from "./pieces.js";
import { listed, ordinal, points, subject } from "./words.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {import("./moment.js").Final} Final
 */

const STEPS = 3;
const MOST_ON_A_STEP = 6;

/**
 * @param {Moment} now
 * @param {import("./moment.js").Rank[]} ranks Everyone who shares one place.
 */
function step({ players }, ranks) {
  const standing = ranks.map(({ player }) => players[player]);
  const { place, score } = ranks[0];
  const element = h("li", { "data-place": place },
    h(".hs-climber", place === 1 && icon("crown"), h("span.hs-huddle", standing.slice(0, MOST_ON_A_STEP).map(avatar)), fitted("b.hs-climber-name", listed(standing.map(({ name }) => name), standing.length))),
    h(".hs-step", h("b", ordinal(place)), points(score)));
  element.style.setProperty("--sharing", String(standing.length));
  return element;
}

/**
 * @param {Moment} now
 * @param {import("./moment.js").Award} award
 */
function trophy({ players }, { title, detail, players: seats, face }) {
  const names = face ? face.name : listed(seats.map((seat) => players[seat].name));
  return h("li", face ? h("span.avatar", portrait(face)) : avatar(players[seats[0]]),
    h(".hs-award-words", { "data-fit": true }, h("div", h("h3", title), h("b", { dir: "auto" }, names), " · ", h("span", { dir: "auto" }, detail))));
}

/**
 * @param {Moment} now
 * @param {Final} final
 */
function headlineOf(now, { ranking, winners }) {
  if (!winners.length || !ranking[0].score) return "Nobody scored!";
  return `${winners.length > 1 ? subject(now, winners, "", "share the win") : subject(now, winners, "wins", "win")}!`;
}

/**
 * Gives a function to call with every moment.
 * @param {HTMLElement} root
 * @param {Element} invite
 */
export function mountPodium(root, invite) {
  const [winners, awards, others, next] = [h("section.hs-winners"), h("ul.hs-awards.plain-list", { "aria-label": "Awards" }), h("ol.hs-others.plain-list", { "aria-label": "The other places" }), h(".hs-next")];
  const confetti = h(".hs-confetti", { "aria-hidden": true }, Array.from({ length: 24 }, (_, index) => {
    const scrap = h("i");
    scrap.style.setProperty("--place", String(index));
    scrap.style.setProperty("--lag", String((index * 7) % 11));
    return scrap;
  }));
  fill(root, h(".hs-ending", winners, next, awards, others, invite, confetti));
  const drawNext = mountAfterMatch(next);
  const draw = whenChanged((/** @type {unknown} */ _, /** @type {Moment} */ now) => {
    const final = /** @type {Final} */ (now.game.final);
    const mine = final.ranking.find(({ player }) => player === now.me?.seat);
    const onPodium = (/** @type {import("./moment.js").Rank} */ { place, score }) => place <= STEPS && score > 0;
    const places = [...new Set(final.ranking.filter(onPodium).map(({ place }) => place))];
    fill(winners,
      fitted("h2.hs-winner", headlineOf(now, final)),
      mine && mine.place > 1 && h("p", `You came ${ordinal(mine.place)}, with ${points(mine.score)}.`),
      places.length > 0 && h("ol.hs-podium.plain-list", places.map((place) => step(now, final.ranking.filter((rank) => rank.place === place)))));
    fill(awards, final.awards.map((award) => trophy(now, award)));
    fill(others, final.ranking.filter((rank) => !onPodium(rank)).map(({ player, place, score }) =>
      h("li", h("span.hs-rank", place), h("bdi.one-line", now.players[player].name), h("b", points(score)))));
    others.toggleAttribute("data-many", others.children.length > 6);
    confetti.hidden = !places.length;
    announce(headlineOf(now, final));
    fitWords(root);
  });
  return (/** @type {Moment} */ now) => {
    drawNext(now.room);
    draw([now.game.final, now.players.map(({ name, avatar: image }) => [name, image])], now);
  };
}
