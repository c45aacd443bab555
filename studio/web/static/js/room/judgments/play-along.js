// @ts-check
// A watcher plays along: a board to flip for each secret, kept on this device, and one guess at each.

import { recall, remember } from "../../lib/device.js";
import { h, icon } from "../../lib/dom.js";
import { openDialog } from "../../lib/dialogs.js";
import { toastError } from "../../lib/toast.js";
import { act, room, setup } from "../connection.js";
import { joined, queueButton, queueLine } from "../parts.js";
import { enlarge, faceTile } from "./board.js";
import { situation } from "./dock.js";
import { questionCard } from "./questions.js";

/**
 * @typedef {{ id: string, name: string, image: string }} Face
 * @typedef {{ asker: number, text: string, answer: boolean | null }} Question
 * @typedef {{ seat: number, face: string, worth: number }} Guess
 */

/** @param {() => void} redraw */
export function createPlayAlong(redraw) {
  const { id: match, players, view: { faces } } = room.view.match;
  const store = `play-along:${setup.id}`;
  /** @type {{ match: string, seat: number, boards: string[][] }} */
  const fresh = { match, seat: 1 - room.view.match.view.turn, boards: [[], []] };
  const recalled = recall(store, /** @type {any} */ (fresh));
  /** @type {typeof fresh} */
  const kept = recalled.match === match ? recalled : fresh;

  /** @type {(seat: number) => Guess | undefined} */
  const guessAt = (seat) => room.view.my_guesses.find((/** @type {Guess} */ each) => each.seat === seat);
  /** @type {(seat: number) => Question[]} */
  const questionsTo = (seat) => (room.view.match?.view.history ?? []).filter((/** @type {Question} */ each) => each.asker !== seat);

  function changed() {
    remember(store, kept);
    redraw();
  }

  /** @param {Face} face */
  function tap(face) {
    const down = kept.boards[kept.seat];
    kept.boards[kept.seat] = down.includes(face.id) ? down.filter((id) => id !== face.id) : [...down, face.id];
    changed();
  }

  /** @param {number} seat */
  function chooseSuspect(seat) {
    const isDown = (/** @type {Face} */ face) => kept.boards[seat].includes(face.id);
    const suspects = [...faces].sort((one, other) => Number(isDown(one)) - Number(isDown(other)));
    const dialog = openDialog(`Who is ${players[seat].name}’s secret?`,
      h("p.muted", "You have one guess. The sooner you are right, the more it scores."),
      h(".tiles.suspects", suspects.map((face) =>
        h("button.suspect", { "data-down": isDown(face), onclick: () => { dialog.close(); confirm(seat, face); } }, faceTile(face)))));
    dialog.classList.add("asking-dialog");
  }

  /** @type {(seat: number, face: Face) => void} */
  function confirm(seat, face) {
    const send = () => act("watcher-guess", { match, guess: { seat, face: face.id } }).then(() => dialog.close(), toastError);
    const dialog = enlarge(face, h("button.button.primary.big", { onclick: send }, "This is my guess"));
  }

  /** @param {number} seat */
  function secretButton(seat) {
    const waiting = seat !== kept.seat && room.view.match.view.turn !== seat;
    const choose = () => {
      kept.seat = seat;
      changed();
    };
    return h("button.button", { "aria-pressed": seat === kept.seat, "data-key": `secret-${seat}`, "data-seat": seat, "data-news": waiting, onclick: choose },
      guessAt(seat) && icon("check"), h("span.whose", h("span.one-line", h("bdi", players[seat].name), "’s"), " ", h("span", "secret")));
  }

  /** @param {number} seat */
  function guessControl(seat) {
    const guess = guessAt(seat);
    if (guess) {
      const { name } = faces.find((/** @type {Face} */ face) => face.id === guess.face);
      return h("p.my-guess", "Your guess: ", h("b", h("bdi", name)), `, worth ${guess.worth}`);
    }
    const open = room.view.match.view.phase !== "choosing";
    return open && h("button.button.primary", { "data-key": "guess", onclick: async () => (await joined()) && chooseSuspect(seat) }, "Make my guess");
  }

  /** @param {any} turn */
  function dock(turn) {
    const latest = questionsTo(kept.seat).pop();
    const queue = queueButton(turn.room);
    queue?.classList.remove("primary");
    return [
      h("p.prompt.waiting.one-line", situation(turn)),
      h(".secret-switch", { role: "group", "aria-label": "Whose secret you are after" }, secretButton(0), secretButton(1)),
      latest ? questionCard(latest) : h("p.play-along-hint.muted", "Play along: flip faces as the answers come, and guess each secret once."),
      h(".row.centre.play-along-actions", guessControl(kept.seat), queue),
      queueLine(turn.room),
    ];
  }

  return { tap, dock, down: () => new Set(kept.boards[kept.seat]), state: () => [kept.seat, room.view.my_guesses] };
}
