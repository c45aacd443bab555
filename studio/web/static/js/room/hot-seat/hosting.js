// @ts-check
// The host's controls: pause, move on, the timers, and ending the game early.

import { confirmed, openDialog } from "../../lib/dialogs.js";
import { h, icon } from "../../lib/dom.js";
import { room } from "../connection.js";
import { sendMove } from "../outbox.js";

const TIMERS = [["normal", "Normal"], ["long", "Longer"], ["off", "Off"]];

const direct = (/** @type {object} */ move) => sendMove(null, move);

/** Where faces may have been tapped and not sent, the phones get a moment to send them. */
function moveOn() {
  const { phase, last_call: lastCall, step } = room.view.match.view;
  direct({ type: phase === "judge" || lastCall ? "wrap_up" : "next", step });
}

export async function endEarly() {
  if (await confirmed("End the game now?", "The scores so far decide it. Nobody scores an unfinished round.", "Go to the podium")) direct({ type: "end" });
}

function openTimers() {
  const { timers, ends_at: endsAt } = room.view.match.view;
  const closing = (/** @type {() => void} */ run) => () => (dialog.close(), run());
  const dialog = openDialog("Timers",
    endsAt !== null && h("button.button.sun.big", { onclick: closing(() => direct({ type: "more", step: room.view.match?.view.step })) }, icon("plus"), "More time for this step"),
    h("p", "For the rest of the game:"),
    h(".hs-choices", TIMERS.map(([value, label]) =>
      h("button.button", { "aria-pressed": value === timers, onclick: closing(() => direct({ type: "timers", timers: value })) }, label))),
    h("p.small.muted", "With the timers off, a step ends when everyone has acted, or when you move on."));
}

/** @param {boolean} paused */
export function hostButtons(paused) {
  const control = (/** @type {string} */ symbol, /** @type {string} */ label, /** @type {string} */ key, /** @type {() => void} */ onclick) =>
    h("button.button", { "data-key": key, "aria-label": label, title: label, onclick }, icon(symbol));
  return [
    control("timer", "Timers", "timers", openTimers),
    control(paused ? "play" : "pause", paused ? "Resume" : "Pause", "pause", () => direct({ type: paused ? "resume" : "pause" })),
    control("skip", "Move on", "next", moveOn),
  ];
}
