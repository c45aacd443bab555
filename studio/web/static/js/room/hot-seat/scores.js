// @ts-check
// The table between rounds. It opens in the old order, and then the round's points move everyone to their new place.

import { fill, h } from "../../lib/dom.js";
import { avatar } from "../avatar.js";
import { points } from "./words.js";

/** @typedef {import("./moment.js").Moment} Moment */

const MOST_IN_A_COLUMN = 8;

/**
 * Gives { element, show(told) }.
 * @param {Moment} now
 */
export function createScores({ game, players, me }) {
  const gained = (/** @type {number} */ seat) => game.result?.points[seat] ?? 0;
  const before = game.scores.map((score, seat) => score - gained(seat));
  const rows = players
    .map((player, seat) => ({ seat, player, place: h("span.hs-rank"), total: h("b.hs-total") }))
    .filter(({ seat }) => game.status[seat] !== "left" || game.scores[seat] > 0)
    .sort((one, other) => game.scores[other.seat] - game.scores[one.seat])
    .map((row) => ({
      ...row,
      element: h("li", { "data-mine": row.seat === me?.seat }, h(".hs-score", h("i"), row.place, avatar(row.player), h("bdi.one-line", row.player.name),
        gained(row.seat) > 0 && h("span.hs-gain", `+${points(gained(row.seat))}`), row.total)),
    }));
  const columns = Math.ceil(rows.length / MOST_IN_A_COLUMN);
  const perColumn = Math.ceil(rows.length / columns);
  const list = h("ol.plain-list", { "data-columns": columns }, rows.map(({ element }) => element));
  const set = (/** @type {HTMLElement} */ element, /** @type {Record<string, number>} */ values) =>
    Object.entries(values).forEach(([name, value]) => element.style.setProperty(`--${name}`, String(value)));
  set(list, { all: rows.length, columns, rows: perColumn });
  return {
    element: h(".hs-scores", { role: "group", "aria-label": "Scores", tabindex: 0 }, list),
    /** @param {boolean} told */
    show(told) {
      const scores = told ? game.scores : before;
      [...rows].sort((one, other) => scores[other.seat] - scores[one.seat]).forEach(({ seat, element, place, total }, index) => {
        set(element, { index, column: Math.floor(index / perColumn), row: index % perColumn, share: scores[seat] / Math.max(1, ...game.scores) });
        fill(place, 1 + rows.filter((row) => scores[row.seat] > scores[seat]).length);
        fill(total, points(scores[seat]));
        const box = list.parentElement;
        if (seat === me?.seat && box) box.scrollTop = (index + 0.5) * element.offsetHeight - box.clientHeight / 2;
      });
    },
  };
}
