// @ts-check
// Who has yet to act: everyone by name on a big screen, and one line on a phone.

import { fill, h, icon, syncList } from "../../lib/dom.js";
import { avatar } from "../avatar.js";
import { whenChanged } from "../parts.js";
import { points, who } from "./words.js";

/** @typedef {import("./moment.js").Moment} Moment */

const MOST_IN_LINE = 3;
const SYMBOLS = /** @type {Record<string, string>} */ ({ done: "check", next: "timer" });
const WORDS = /** @type {Record<string, string>} */ ({ waiting: "yet to act", done: "done", away: "away", next: "plays from the next round" });

/**
 * @param {Moment} now
 * @param {number} seat
 */
function stateOf({ game, players }, seat) {
  if (game.status[seat] === "next") return "next";
  if (game.waiting_for.includes(seat)) return "waiting";
  if (players[seat].away) return "away";
  return game.phase === "judge" ? "done" : "";
}

/** @param {Moment} now */
const chipsOf = (now) => now.players.map((player, seat) => ({
  id: String(seat),
  player,
  state: stateOf(now, seat),
  hot: seat === now.game.hot_seat,
  locked: now.game.locked.includes(seat),
  won: (now.told && now.game.result?.points[seat]) || 0,
})).filter((_, seat) => now.game.status[seat] !== "left");

/**
 * @param {HTMLElement} element
 * @param {ReturnType<typeof chipsOf>[number]} chip
 */
function drawChip(element, chip) {
  const { player, state, hot, locked, won } = chip;
  if (element.dataset.drawn === JSON.stringify(chip)) return;
  Object.assign(element.dataset, { drawn: JSON.stringify(chip), state: won ? "won" : state });
  const notes = [hot && "in the hot seat", locked && "locked in", WORDS[state]].filter(Boolean);
  fill(element,
    avatar(player),
    (hot || locked) && h("span.hs-role", { "data-hot": hot }, icon(hot ? "flame" : "lock")),
    h("bdi.one-line", player.name),
    won ? h("b", `+${points(won)}`) : state in SYMBOLS && icon(SYMBOLS[state]),
    notes.length > 0 && h("span.visually-hidden", `: ${notes.join(", ")}`));
}

export function createCrowd() {
  const [list, line] = [h("ul.hs-players.plain-list", { "aria-label": "Players" }), h("p.hs-waiting")];
  const drawLine = whenChanged((/** @type {[import("./moment.js").Player[], string, number]} */ [awaited, names, locked]) => fill(line,
    awaited.length > 0 && [h("span.hs-huddle", awaited.map(avatar)), h("span.one-line", `Waiting for ${names}`)],
    locked > 0 && h("span.chip", icon("lock"), `${locked} locked in`)));
  return {
    list,
    line,
    /** @param {Moment} now */
    show(now) {
      const chips = chipsOf(now);
      list.dataset.size = chips.length > 15 ? "throng" : chips.length > 8 ? "many" : "few";
      syncList(list, chips, () => h("li"), /** @type {any} */ (drawChip));
      const { waiting_for: awaited, locked, result } = now.game;
      drawLine([awaited.slice(0, MOST_IN_LINE).map((seat) => now.players[seat]), who(now, awaited, 2), result ? 0 : locked.length]);
    },
  };
}
