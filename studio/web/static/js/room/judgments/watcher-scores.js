// @ts-check
// On the end screen, how the watchers' guesses scored.

import { h, icon } from "../../lib/dom.js";
import { room, setup } from "../connection.js";

const MOST_ON_A_TV = 3;

/** @param {any} match */
export function watcherScores({ watchers, players, view }) {
  if (!watchers.length) return null;
  const shown = setup.tv ? watchers.slice(0, MOST_ON_A_TV) : watchers;

  /** @type {(watcher: any, seat: number) => HTMLElement} */
  function cell(watcher, seat) {
    const guess = watcher.guesses.find((/** @type {any} */ each) => each.seat === seat);
    if (!guess) return h("td.muted", "No guess");
    const right = guess.face === view.reveal.secrets[seat];
    const { name } = view.faces.find((/** @type {any} */ face) => face.id === guess.face);
    return h("td", { "data-right": right }, icon(right ? "check" : "close"), h("span.visually-hidden", right ? "Right: " : "Wrong: "), h("bdi", name));
  }

  return h("section.watcher-scores",
    h("h2", shown.length < watchers.length ? `The best of ${watchers.length} watchers` : "The watchers’ guesses"),
    h("table",
      h("thead", h("tr", h("th", { scope: "col" }, "Watcher"), players.map((/** @type {any} */ { name }) => h("th", { scope: "col" }, h("bdi", name), "’s secret")), h("th", { scope: "col" }, "Points"))),
      h("tbody", shown.map((/** @type {any} */ watcher) =>
        h("tr", { "data-mine": watcher.id === room.view.me }, h("th", { scope: "row" }, h("bdi", watcher.name)), cell(watcher, 0), cell(watcher, 1), h("td", h("b", String(watcher.points))))))));
}
