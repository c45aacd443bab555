// @ts-check
// For a match that was dealt at once, as by `studio play`: say that the computer does not know the pack.

import { api } from "../../lib/api.js";
import { recall, remember } from "../../lib/device.js";
import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { home, room } from "../connection.js";
import { attempt } from "../parts.js";

let accepted = false;

/** Whether the host has just said yes here, and so need not be asked again. It is true once. */
export function takeAcceptance() {
  const was = accepted;
  accepted = false;
  return was;
}

/** @param {{ strangers: boolean }} known */
export const ignorance = ({ strangers }) => (strangers ? "The computer has not met these people" : "The computer does not know these cards");

/** @param {AbortSignal} signal */
export async function offerLate(signal) {
  accepted = false;
  const { asks_first: asked, mode, is_host: isHost, pack, match } = room.view;
  const declined = `hunches:${pack.slug ?? pack.id}`;
  const justDealt = () => !signal.aborted && room.view.stage === "playing" && room.view.match.view.history.length < 2;
  if (asked || mode !== "computer" || !isHost || recall(declined) || !justDealt()) return;
  const known = await api("GET", `/api${home}/familiarity`).catch(() => null);
  if (!known?.too_little || !justDealt()) return;

  const playOn = () => {
    remember(declined, true);
    dialog.close();
  };
  const teach = () => {
    accepted = true;
    attempt("boards", { match: match.id });
  };
  const dialog = openDialog(ignorance(known),
    h("p", "It will play this match on hunches. Or start again, and first show it who fits the cards of one board."),
    h(".row.end.answers",
      h("button.button", { onclick: playOn, autofocus: true }, "Play anyway"),
      h("button.button.primary", { onclick: teach }, "Teach it first")));
  signal.addEventListener("abort", () => dialog.close());
}
