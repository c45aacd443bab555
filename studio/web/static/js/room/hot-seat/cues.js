// @ts-check
// The game's sounds. Each plays when what it stands for first shows.

import { whenChanged } from "../parts.js";
import { chime, endingChime } from "../sound.js";
import { latest } from "./moment.js";
import { HURRY_SECONDS, secondsLeft } from "./progress.js";

/** @typedef {import("./moment.js").Moment} Moment */

const BLIP = { length: 0.05, volume: 0.12 };

/** @param {Moment} now */
function stepSound({ game, told }) {
  if (game.phase === "intro") chime([262, 330, 392, 523], { shape: "square", volume: 0.07 });
  if (game.phase === "judge") chime([494, 659]);
  if (game.phase === "verdict" && told) chime([784, 1047]);
  if (game.phase === "answer") chime(latest(game).answer ? [523, 784] : [311, 208], { length: 0.18 });
  if (game.phase === "unmask" && !told) chime(Array.from({ length: 28 }, (_, beat) => 110 + beat * 4), { length: 0.07, volume: 0.15 });
  if (game.phase === "unmask" && told) endingChime(!game.result?.points.some(Boolean));
  if (game.phase === "scores" && told) chime([523, 587, 659, 784, 880], BLIP);
  if (game.phase === "over") chime([523, 523, 523, 659, 784, 659, 784, 1047], { length: 0.16 });
}

/** Gives a function to call with every moment, and as time passes. */
export function createCues() {
  const onStep = whenChanged((/** @type {unknown} */ _, /** @type {Moment} */ now) => stepSound(now));
  const onVote = whenChanged((/** @type {number} */ reached) => reached && chime([330 * 1.06 ** reached], BLIP));
  const onLock = whenChanged((/** @type {number} */ locked) => locked && chime([196, 392], { ...BLIP, shape: "square" }));
  const onSecond = whenChanged((/** @type {number} */ second) => second && chime([988], BLIP));
  return (/** @type {Moment} */ now) => {
    const { game, me, told, counted } = now;
    const left = secondsLeft(game);
    onStep([game.step, told], now);
    onVote(game.phase === "verdict" ? Math.floor(counted * Math.max(...latest(game).votes)) : 0);
    onLock(game.locked.length);
    onSecond(left !== null && left <= HURRY_SECONDS && (!me || me.todo) ? Math.ceil(left) : 0);
  };
}
