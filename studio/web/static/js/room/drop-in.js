// @ts-check
// The lobby's list of players, in a game where giving a name is all that it takes to play.

import { h, icon } from "../lib/dom.js";
import { avatar } from "./avatar.js";
import { setup } from "./connection.js";
import { pickOwnFace } from "./own-face.js";
import { addComputer, askName, attempt, join, nameOf, removeButton, startButton, startStatus } from "./parts.js";

/**
 * @param {any} view
 * @param {any} seat
 */
function guest(view, seat) {
  const dismiss = () => attempt("vacate", { seat: view.seats.indexOf(seat) });
  return h("li", { "data-away": seat.away },
    avatar(seat), h("bdi", seat.name), seat.away && h("span.small.muted", "Away"),
    seat.level
      ? view.is_host && h("button.button.quiet.square", { "aria-label": `Remove ${seat.name}`, title: "Remove", onclick: dismiss }, icon("close"))
      : removeButton(view, seat.member));
}

/** @param {any} view */
export function playersPart(view) {
  const players = view.seats.filter(Boolean);
  const size = players.length > 10 ? "many" : players.length > 5 ? "several" : "few";
  return [
    h("h2", players.length ? `${players.length} ${players.length > 1 ? "players" : "player"}` : "Nobody yet"),
    view.notice && h("p.notice.bad", { role: "alert" }, view.notice),
    // Above the list, so that Start stays where it is while people arrive.
    view.is_host && h(".row.lobby-actions",
      startButton(view),
      view.seats.includes(null) && h("button.button", { "data-key": "computer", onclick: () => addComputer() }, icon("computer"), "Add a computer")),
    players.length > 0 && h("ul.guests.plain-list", { "data-size": size }, players.map((/** @type {any} */ seat) => guest(view, seat))),
    view.queue.length > 0 && h("p", h("b", "Waiting for a place: "), view.queue.map((/** @type {string} */ member) => nameOf(view, member)).join(", ")),
    h("p.muted", startStatus(view)),
  ];
}

/** @param {{ name: string, avatar: string | null, queued: boolean }} me */
export const ownPart = (me) => [
  h(".row", avatar(me), h("h2.grow", me.queued ? "It’s full for now, " : "You’re in, ", h("bdi", me.name))),
  h(".row.lobby-actions",
    setup.avatars && h("button.button", { onclick: pickOwnFace }, icon("face"), "Pick my face"),
    h("button.button", { onclick: () => askName("Change your name", me.name, join) }, icon("edit"), "Rename")),
];
