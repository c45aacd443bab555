// What comes after a match of either game: the rematch, the queue and the standings.

import { h, icon } from "../lib/dom.js";
import { setup } from "./connection.js";
import { attempt, hasSeat, queueButton, queueLine, standings } from "./parts.js";

/** All that `afterMatch` depends on, for `whenChanged`. */
export const afterMatchFacts = ({ seats, queue, standings, members, me, notice, cannot_start }) =>
  ({ seats, queue, standings, members, me, notice, cannot_start });

export function afterMatch(view) {
  const online = view.mode === "online";
  const seated = view.seats.filter(Boolean);
  const newcomers = seated.some(({ key }) => !view.match.players.some((player) => player.key === key));
  const ready = seated.some((seat) => seat.mine && seat.ready);
  const keen = seated.filter((seat) => seat.ready && seat.member && !seat.mine).map(({ name }) => name);
  const rematch = () => attempt(online ? "ready" : "start", online ? { on: !ready } : {});
  const edit = view.pack?.slug && !online && h("a.button", { href: `/packs/${view.pack.slug}` }, icon("edit"), "Edit the pack");
  return h(".after-match.stack",
    view.notice && h("p.notice.bad", view.notice),
    newcomers && h("p.next-match", h("b", "Next match: "), seated.map(({ name }) => name).join(seated.length > 2 ? ", " : " against ")),
    !setup.tv && h(".row.centre",
      hasSeat(view) && h("button.button.primary.big", { "data-key": "rematch", "aria-pressed": online ? ready : null, onclick: rematch },
        icon(ready ? "check" : "rotate"), ready || newcomers ? "Ready" : "Rematch"),
      queueButton(view),
      view.is_host && h("button.button", { onclick: () => attempt("lobby") }, icon("settings"), "Change settings"),
      edit),
    online && (ready || keen.length > 0 || seated.length < 2) && h("p.muted", ready || seated.length < 2 ? view.cannot_start : `Ready for the next match: ${keen.join(", ")}.`),
    !setup.tv && [queueLine(view), standings(view)]);
}
