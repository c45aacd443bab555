// What comes after a match of any game: the rematch, the queue and the standings.

import { fill, h, icon } from "../lib/dom.js";
import { setup } from "./connection.js";
import { suggestion } from "./game-choice.js";
import { absent, attempt, hasSeat, joined, queueButton, queueLine, standings, startButton, startStatus, whenChanged } from "./parts.js";

/** Gives a function to call with every view. */
export function mountAfterMatch(root) {
  const draw = whenChanged((_, view) => fill(root, setup.drop_in ? afterDropIn(view) : afterMatch(view)));
  return (view) => draw([view.seats, view.queue, view.standings, view.members, view.me, view.notice, view.cannot_start, view.suggested, view.present], view);
}

/** Someone who has gone home would hold up the next match, so the host can pass their seat on. */
const absentees = (view) => absent(view).map((player) =>
  h(".row.centre",
    h("span.muted", h("bdi", player.name), " is away."),
    view.is_host && h("button.button", { "aria-label": `Free the seat of ${player.name}`, onclick: () => attempt("vacate", { seat: view.seats.indexOf(player) }) }, icon("undo"), "Free the seat")));

const lobbyButton = (view) =>
  view.is_host && h("button.button", { onclick: () => attempt("lobby") }, icon("settings"), view.mode === "online" ? "Change game or settings" : "Change settings");

const editButton = (view) =>
  view.pack?.slug && view.mode !== "online" && h("a.button", { href: `/packs/${view.pack.slug}` }, icon("edit"), "Edit the pack");

/** With no seats and no Ready, the next game is for the host to start. */
const afterDropIn = (view) => h(".after-match.stack",
  view.notice && h("p.notice.bad", view.notice),
  !setup.tv && h(".row.centre",
    view.is_host ? startButton(view, "Play again") : !view.me && h("button.button.primary.big", { onclick: joined }, icon("plus"), "Join the next game"),
    lobbyButton(view),
    editButton(view)),
  (view.cannot_start || !view.is_host) && h("p.muted", view.cannot_start ?? "The host can start another game."),
  suggestion(view));

function afterMatch(view) {
  const online = view.mode === "online";
  const seated = view.seats.filter(Boolean);
  const newcomers = seated.some(({ key }) => !view.match.players.some((player) => player.key === key));
  const ready = seated.some((seat) => seat.mine && seat.ready);
  const keen = seated.filter((seat) => seat.ready && seat.member && !seat.mine).map(({ name }) => name);
  // Everyone is ready, yet the countdown was stopped, or the last to hold it up has left.
  const allReady = online && !view.cannot_start;
  const rematch = () => attempt(online ? "ready" : "start", online ? { on: !ready } : {});
  const status = allReady ? !absent(view).length && startStatus(view)
    : ready || seated.length < 2 ? view.cannot_start
    : keen.length > 0 && `Ready for the next match: ${keen.join(", ")}.`;
  return h(".after-match.stack",
    view.notice && h("p.notice.bad", view.notice),
    newcomers && h("p.next-match", h("b", "Next match: "), seated.map(({ name }) => name).join(seated.length > 2 ? ", " : " against ")),
    !setup.tv && h(".row.centre",
      hasSeat(view) && h("button.button.primary.big", { "data-key": "rematch", "aria-pressed": online ? ready : null, onclick: rematch },
        icon(ready ? "check" : "rotate"), ready || newcomers ? "Ready" : "Rematch"),
      allReady && view.is_host && startButton(view),
      queueButton(view),
      lobbyButton(view),
      editButton(view)),
    online && status && h("p.muted", status),
    absentees(view),
    suggestion(view),
    !setup.tv && [queueLine(view), standings(view)]);
}
