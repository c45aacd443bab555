// @ts-check
// The foot of a player's screen: the one thing to do now, or why there is nothing.

import { h, icon } from "../../lib/dom.js";
import { counted } from "../../lib/text.js";
import { joined } from "../parts.js";
import { latest } from "./moment.js";
import { isolated, points } from "./words.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {import("./moment.js").Me} Me
 * @typedef {{ does: string, label: string, style?: string, symbol?: string, pressed?: boolean, disabled?: boolean }} Choice
 * @typedef {{ hint?: string, note?: string, symbol?: string, choices?: Choice[] }} Dock
 */

/**
 * @param {Moment} now
 * @param {Me} me
 * @returns {Dock}
 */
function forHotSeat({ game, sending }, me) {
  // The secret is not named here, since neighbours look at this phone during a reveal.
  if (game.phase !== "judge") return { symbol: "flame", note: game.phase === "intro" ? "Keep your phone to yourself" : "Keep a straight face" };
  return {
    hint: me.said === null ? undefined : sending ? "Sending…" : "Sent. You can still change it.",
    choices: [
      { does: "yes", label: "Yes", style: "hs-yes", symbol: me.said ? "check" : undefined, pressed: me.said === true },
      { does: "no", label: "No", style: "hs-no", symbol: me.said === false ? "check" : undefined, pressed: me.said === false },
    ],
  };
}

/**
 * @param {Moment} now
 * @param {Me} me
 * @param {number | null} suspect
 * @returns {Dock}
 */
function forLocking({ game }, me, suspect) {
  const worth = points(game.worth ?? 0);
  if (me.lock) return { symbol: "lock", note: `You locked in ${isolated(game.faces[me.lock.face].name)} for ${points(me.lock.worth)}` };
  /** @type {Choice[]} */
  const wait = me.todo === "lock" && !game.last_call ? [{ does: "wait", label: "Keep going", style: suspect === null ? "sun" : "" }] : [];
  if (!me.can_lock) return wait.length ? { choices: wait } : { note: "Get to know the faces" };
  const later = game.last_call || game.worth_next === null ? "" : `, or ${points(game.worth_next)} after the next card`;
  if (suspect !== null) {
    const lock = { does: "lock", label: `Lock in ${isolated(game.faces[suspect].name)}`, style: "primary", symbol: "lock" };
    return { hint: `Worth ${worth} now${later}`, choices: [...wait, lock] };
  }
  if (game.last_call) return { hint: "Last call! A wrong guess costs nothing.", choices: [{ does: "lock", label: `Tap your best guess, for ${worth}`, disabled: true }] };
  const offer = `Sure? Tap a face to lock in for ${worth}`;
  return wait.length ? { hint: offer, choices: wait } : { note: offer };
}

/**
 * @param {Moment} now
 * @param {Me} me
 * @param {import("./moment.js").Result} result
 * @returns {Dock}
 */
function forResult({ game, told }, me, result) {
  const won = result.points[me.seat];
  if (result.void) return { note: "On to the next" };
  if (!told && game.phase === "unmask") return me.lock ? { symbol: "lock", note: `You said ${isolated(game.faces[me.lock.face].name)}` } : { note: "Here it comes" };
  if (won) return { symbol: "spark", note: `${me.role === "hot_seat" ? "Their average is yours:" : "You got it!"} +${points(won)}` };
  return { note: me.role === "hot_seat" ? "Nobody could read you" : me.lock ? `You said ${isolated(game.faces[me.lock.face].name)}. No points` : "You made no guess" };
}

/**
 * @param {Moment} now
 * @param {import("./draft.js").Draft} draft
 * @returns {Dock | null}
 */
export function dockOf(now, draft) {
  const { game, me, room, sending } = now;
  if (!room.me) return { choices: [{ does: "join", label: "Join the game", style: room.is_host ? "" : "primary", symbol: "plus" }] };
  if (!me || me.role === "left") return { symbol: "eye", note: "The game is full. You get the next free place" };
  if (me.role === "next") return { symbol: "check", note: game.round < game.rounds ? "You’re in! You play from the next round" : "You’re in! This is the last round, so watch for now" };
  if (game.result) return forResult(now, me, game.result);
  if (game.phase === "answer" && latest(game).answer === null && !game.last_call) return { symbol: "warning", note: "One more missed answer ends the round" };
  if (me.role === "hot_seat") return forHotSeat(now, me);
  if (me.todo === "pick") return { choices: [{ does: "write", label: "Write my own", symbol: "edit" }] };
  if (game.phase === "verdict") return { note: me.fits ? `You tapped ${counted(me.fits.length, "face")}` : "You skipped this card" };
  if (game.phase !== "judge") return forLocking(now, me, draft.suspect(now));
  if (me.fits) return sending ? { note: "Sending…" } : { symbol: "check", note: "Sent. You can still change it" };
  const tapped = draft.fits(now).length;
  return { choices: [tapped ? { does: "judge", label: `Done: ${counted(tapped, "face")}`, style: "primary", symbol: "check" } : { does: "judge", label: "It fits nobody" }] };
}

/**
 * @param {Dock} dock
 * @param {Record<string, () => void>} actions
 */
export const drawDock = ({ hint, note, symbol, choices }, actions) => [
  hint && h("p.hs-hint", hint),
  note && h("p.hs-note", { "data-symbol": symbol }, symbol && icon(symbol), h("span", note)),
  choices && h(".hs-choices", choices.map(({ does, label, style, symbol: mark, pressed, disabled }) =>
    h("button.button.big", { class: style, "data-key": does, "aria-pressed": pressed, disabled, onclick: does === "join" ? joined : actions[does] }, mark && icon(mark), h("span", label)))),
];
