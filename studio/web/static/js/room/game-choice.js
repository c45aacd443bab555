// @ts-check
// Changing a room's game, and which game suits the number who are here.

import { h, icon } from "../lib/dom.js";
import { setup } from "./connection.js";
import { attempt } from "./parts.js";

/** @typedef {{ key: string, title: string, fewest_seats: number, most_seats: number }} Game */

const players = (/** @type {Game} */ { fewest_seats: fewest, most_seats: most }) => `${fewest === most ? most : `${fewest} to ${most}`} players`;

/**
 * Someone alone in a room is still waiting for the others, so no game suits them yet.
 * @param {any} view
 * @returns {Game | undefined}
 */
const suited = (view) => (view.present > 1 ? setup.games.find((/** @type {Game} */ { key }) => key === view.suggested) : undefined);

/**
 * For the host, when the room's game has too few seats or too few players.
 * @param {any} view
 */
export function suggestion(view) {
  const game = suited(view);
  const fits = view.present >= setup.fewest_seats && view.present <= setup.most_seats;
  if (!game || fits || game.key === view.game || !view.is_host || view.mode !== "online") return null;
  return h(".notice.row.suggestion",
    h("span.grow", `With ${view.present} here, `, h("b", game.title), " suits you best."),
    h("button.button", { id: "switch-game", onclick: () => attempt("game", { game: game.key }) }, `Switch to ${game.title}`, icon("next")));
}

/**
 * @param {any} view
 * @param {Game} game
 */
function option(view, game) {
  const [chosen, best] = [game.key === view.game, game === suited(view)];
  const note = best ? `Best for ${view.present}` : players(game);
  const choose = () => chosen || attempt("game", { game: game.key });
  return h("button.button", { class: chosen && "sun", "data-key": `game ${game.key}`, "aria-label": `Choose ${game.title}: ${note}`, "aria-current": chosen, onclick: choose },
    h("b", game.title), h("small", best && [icon("spark"), " "], note));
}

/** @param {any} view */
export const gameChoice = (view) => [
  h("h2", "Game"),
  h(".game-choice", setup.games.map((/** @type {Game} */ game) => option(view, game))),
  h("p.small.muted", "Everyone stays in the room when you change it."),
];
