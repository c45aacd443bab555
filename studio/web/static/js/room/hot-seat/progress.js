// @ts-check
// The strip at the top: the round, the question, the time left and the host's controls.

import { $$, fill, h, icon } from "../../lib/dom.js";
import { serverNow } from "../connection.js";
import { whenChanged } from "../parts.js";
import { hostButtons } from "./hosting.js";

/** @typedef {import("./moment.js").Game} Game */

export const HURRY_SECONDS = 5;

/** Null unless people are acting against the clock. */
export const secondsLeft = (/** @type {Game} */ game) =>
  game.ends_at === null || !game.waiting_for.length ? null : Math.max(0, game.ends_at - serverNow() / 1000);

export function createProgress() {
  const [place, clock, controls, bar] = [h("p.hs-place"), h("span.hs-clock", { role: "timer" }), h(".hs-host", { role: "group", "aria-label": "Host’s controls" }), h("i")];
  const element = h(".hs-progress", place, clock, controls, h(".hs-bar", bar));
  const drawPlace = whenChanged((/** @type {string[]} */ [round, rest, paused, hotSeat]) => fill(place,
    h("b", round),
    paused ? h("span.chip.sun", icon("pause"), paused) : h("span", rest),
    hotSeat && !paused && h("span.chip.hot.hs-seated", icon("flame"), h("span.visually-hidden", "In the hot seat: "), h("bdi.one-line", hotSeat))));
  const drawControls = whenChanged((/** @type {boolean[]} */ [host, paused]) => {
    controls.hidden = !host;
    fill(controls, host && hostButtons(paused));
  });
  const drawClock = whenChanged((/** @type {number | null} */ seconds) => {
    clock.hidden = seconds === null;
    fill(clock, seconds, h("span.visually-hidden", " seconds left"));
    element.toggleAttribute("data-hurry", seconds !== null && seconds <= HURRY_SECONDS);
    for (const copy of $$(".hs-seconds")) copy.textContent = seconds === null ? "" : `${seconds} s left`;
  });
  return {
    element,
    /** @param {import("./moment.js").Moment} now */
    show({ game, room, players }) {
      const question = game.result || !game.question ? "" : game.last_call ? "Last call" : `Card ${game.question} of ${game.questions}`;
      const paused = game.paused && (game.paused === "host" ? "Paused" : "Waiting for phones");
      drawPlace([`Round ${game.round} of ${game.rounds}`, question, paused, question && players[game.hot_seat].name]);
      drawControls([room.is_host, game.paused === "host"]);
    },
    /** @param {Game} game */
    tick(game) {
      const left = secondsLeft(game);
      drawClock(left === null ? null : Math.ceil(left));
      const { began_at: began, ends_at: ends } = game;
      bar.style.transform = `scaleX(${ends === null ? 0 : Math.min(1, Math.max(0, (ends - serverNow() / 1000) / (ends - began)))})`;
    },
  };
}
