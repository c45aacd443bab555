// @ts-check
// The game as this screen shows it now: the server's view, with this device's unconfirmed moves laid over it.

import { serverNow } from "../connection.js";
import { unsent } from "../outbox.js";

/**
 * A face is its place on the board, and a player is their place in `players`. See studio/games/hot_seat/views.py.
 *
 * @typedef {{ name: string, image: string }} Face
 * @typedef {{ name: string, avatar: string | null, level: string | null, away: boolean, mine: boolean }} Player
 * @typedef {{ text: string, picker: number, votes: number[], judges: number, top: number[], answer: boolean | null }} Asked
 * @typedef {{ player: number, face: number, after: number, points: number }} Guess
 * @typedef {{ secret: number, void: string | null, guesses: Guess[], points: number[] }} Result
 * @typedef {{ player: number, score: number, place: number }} Rank
 * @typedef {{ key: string, title: string, detail: string, players: number[], face: Face | null }} Award
 * @typedef {{ ranking: Rank[], winners: number[], awards: Award[] }} Final
 * @typedef {{
 *   seat: number, role: string, todo: string | null, secret: number | null, hand: string[] | null, fits: number[] | null,
 *   said: boolean | null, misses: number[], standing: number[], can_lock: boolean, lock: { face: number, worth: number } | null,
 * }} Me
 * @typedef {{
 *   phase: string, step: number, began_at: number, ends_at: number | null, paused: string | null, seconds_left: number | null,
 *   timers: string, round: number, rounds: number, question: number, questions: number, hot_seat: number, picker: number | null,
 *   writing: boolean, faces: Face[], card: { text: string, written: boolean } | null, waiting_for: number[], locked: number[],
 *   worth: number | null, worth_next: number | null, last_call: boolean, missed: number, history: Asked[], scores: number[],
 *   status: string[], result: Result | null, final: Final | null, me: Me | null,
 * }} Game
 * @typedef {object} Moment
 * @property {any} room
 * @property {Game} game
 * @property {Player[]} players
 * @property {Me | null} me
 * @property {boolean} sending Whether a move of this step has yet to reach the server.
 * @property {number} counted How much of the verdict has been counted, from 0 to 1.
 * @property {boolean} told Whether the step's suspense is over.
 */

/** Seconds into a step at which it gives its news. */
const SUSPENSE = /** @type {Record<string, number>} */ ({ verdict: 1.5, unmask: 2.2, scores: 0.9 });
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Game} game
 * @param {any[]} moves
 * @returns {Me | null}
 */
function withMoves({ me, worth }, moves) {
  if (!me) return null;
  const mine = { ...me };
  for (const move of moves) {
    if (move.type === "judge") mine.fits = move.fits;
    if (move.type === "answer") mine.said = move.yes;
    if (move.type === "lock") Object.assign(mine, { can_lock: false, lock: { face: move.face, worth } });
    if (["pick", "write", "judge", "answer", "wait"].includes(move.type) || (move.type === "lock" && me.todo === "lock")) mine.todo = null;
  }
  return mine;
}

/** Gives a function from a room's view to its Moment. A screen that arrives late in a step skips the suspense. */
export function watchMoments() {
  let [step, elapsed] = [-1, 0];
  /**
   * @param {any} room
   * @returns {Moment}
   */
  return (room) => {
    /** @type {Game} */
    const game = room.match.view;
    // A pause moves the step's start on, and must not take back what has been shown.
    elapsed = Math.max(game.step === step ? elapsed : 0, serverNow() / 1000 - game.began_at);
    step = game.step;
    const suspense = game.result?.void ? 0 : SUSPENSE[game.phase] ?? 0;
    const moves = unsent().filter((/** @type {any} */ move) => move.step === step || move.round === game.round);
    return {
      room,
      game,
      players: room.match.players,
      me: withMoves(game, moves),
      sending: moves.length > 0,
      counted: elapsed >= suspense ? 1 : stillness.matches ? 0 : elapsed / suspense,
      told: elapsed >= suspense,
    };
  };
}

/**
 * The card whose verdict or answer is on show.
 * @param {Game} game
 */
export const latest = ({ history }) => history[history.length - 1];
