// One match of Snap Judgments, for a player, a watcher or a TV.

import { choose, openDialog } from "../../lib/dialogs.js";
import { $, $$, fill, h, icon } from "../../lib/dom.js";
import { announce, signalTurn } from "../attention.js";
import { room, setup } from "../connection.js";
import { sendMove, unsent, watchOutbox } from "../outbox.js";
import { whenChanged } from "../parts.js";
import { accuse } from "./asking.js";
import { boardArea } from "./board-area.js";
import { createBoard, enlarge, portrait } from "./board.js";
import { dock, situation } from "./dock.js";
import { mountEnding } from "./ending.js";
import { handOver } from "./hand-over.js";
import { offerLate } from "./late-offer.js";
import { historyList } from "./questions.js";
import { createPlayAlong } from "./play-along.js";

export { mountOffer } from "./offer.js";

export const inBrief = [
  "Two of you each get a secret face. Find theirs before they find yours.",
  "Take turns to play a card. The other says whether it fits their secret.",
  "Flip down the faces that the answer rules out, and guess when you are sure.",
];

const closeDialogs = () => $$("dialog.face-dialog, dialog.asking-dialog").forEach((dialog) => dialog.close());

export function mount(root, signal) {
  const { faces } = room.view.match.view;
  const shared = room.view.match.players.every((player) => player.mine);
  const board = createBoard(faces, tap);
  const [scores, action, log] = [h(".scores"), h("section.dock", { "aria-label": "This turn", tabindex: -1 }), h("section.history", { "aria-label": "Questions so far", tabindex: 0 })];
  const table = h(".match", scores, boardArea(board.element), action, log);
  const confirm = h("button.button.primary.big", { onclick: () => turn.play({ type: "confirm", down: [...down] }) });
  const watching = !setup.tv && !room.view.match.players.some((player) => player.mine);
  const playAlong = watching ? createPlayAlong(() => signal.aborted || update(room.view)) : null;
  let turn;
  let down;
  // In pass and play, the seat whose player has the device.
  let holder = null;
  let updateEnding;

  // The view of the next step may overtake the reply to a move.
  const madeThisStep = () => unsent(turn.view.seat).filter(({ step }) => step === turn.view.step);
  const resigning = () => unsent().some(({ type }) => type === "resign");
  const mine = () => turn.view.waiting_for.includes(turn.view.seat) && !resigning() && madeThisStep().every(({ type }) => type === "flip");

  function tap(face) {
    const phase = mine() && turn.view.phase;
    if (playAlong) {
      playAlong.tap(face);
    } else if (phase === "flipping") {
      if (!down.delete(face.id)) down.add(face.id);
      turn.play({ type: "flip", down: [...down] });
    } else if (phase === "asking") {
      accuse(face, turn);
    } else if (phase === "choosing") {
      const keep = () => (dialog.close(), turn.play({ type: "choose", face: face.id }));
      const dialog = enlarge(face, h("button.button.primary.big", { onclick: keep }, "Make this my secret"));
    } else {
      enlarge(face);
    }
  }

  // Its line is always there against the computer, so that a remark never moves the board.
  const talk = h("p.table-talk");
  const drawScores = whenChanged(() => {
    fill(scores, scoreboard(turn), turn.versusComputer && talk);
    scores.classList.toggle("with-secret", Boolean($("button.secret", scores)));
  });
  const drawTalk = whenChanged((remark) => fill(talk, remark && h("span.one-line", h("span.visually-hidden", "The computer says: "), remark)));
  const drawLog = whenChanged(() => fill(log, h("h2", "Questions so far"), historyList(turn.view.history, turn.players)));
  const drawDock = whenChanged(() => {
    const hadFocus = action.contains(document.activeElement);
    fill(action, playAlong ? playAlong.dock(turn) : dock(turn));
    if (hadFocus && !action.contains(document.activeElement)) action.focus({ preventScroll: true });
  });
  const drawCover = whenChanged((covered) => {
    const take = () => {
      holder = turn.view.seat;
      update(room.view);
      action.focus({ preventScroll: true });
    };
    closeDialogs();
    fill(root, covered ? handOver(turn, take) : table);
    $(".hand-over > button", root)?.focus({ preventScroll: true });
  });

  function update(latest) {
    const { view, players } = latest.match;
    if (view.reveal) {
      signalTurn(false);
      if (!updateEnding) closeDialogs();
      updateEnding ??= mountEnding(root, latest.match);
      return updateEnding(latest);
    }
    const play = (move) => mine() && sendMove(view.seat, { ...move, step: view.step });
    turn = { room: latest, view, players, play, confirm, versusComputer: players.some((player) => player.level) };
    const covered = shared && holder !== view.seat;
    // Once the device has been offered to the other player, either of them may be holding it.
    if (covered) holder = null;
    drawCover(covered && [view.seat, view.step]);
    if (covered) return;
    down = playAlong?.down() ?? new Set(madeThisStep().filter((move) => move.down).pop()?.down ?? view.down);
    const acting = view.waiting_for.includes(view.seat);
    board.show(down, watching || (acting && view.phase === "flipping"));
    confirm.textContent = `Confirm: ${faces.length - down.size} standing`;
    table.classList.toggle("playing-along", watching);
    table.dataset.phase = acting ? view.phase : "waiting";
    action.classList.toggle("sending", acting && !mine());
    drawScores([players, view.seat, view.secret, view.standing, view.strikes, view.waiting_for]);
    talk.dataset.side = players[view.seat === 1 ? 1 : 0].level ? "left" : "right";
    drawTalk(view.remark ?? null);
    drawLog([view.history, players.map(({ name }) => name)]);
    drawDock([view.step, view.seat, acting, acting || [situation(turn), latest.queue, latest.me], playAlong?.state()]);
    signalTurn(acting && !shared);
    announce(situation(turn));
  }

  signal.addEventListener("abort", closeDialogs);
  offerLate(signal);
  watchOutbox(() => signal.aborted || update(room.view));
  return update;
}

export function menuActions({ stage, match }) {
  const seats = stage === "playing" ? [0, 1].filter((seat) => match.players[seat].mine) : [];
  return seats.length ? [{ symbol: "flag", label: "Resign", run: () => resign(seats, match.players) }] : [];
}

/** Either player may be holding a shared device, whoever's turn it is. */
async function resign(seats, players) {
  const shared = seats.length > 1;
  const cancel = { label: "Cancel", value: null };
  const choices = seats.map((value) => ({ label: shared ? `${players[value].name} resigns` : "Resign", value, style: "primary" }));
  const seat = await (shared
    ? choose("Who resigns?", "The other player will win this match.", [...choices, cancel])
    : choose("Resign?", `${players[1 - seats[0]].name} will win this match.`, [cancel, ...choices]));
  if (seat !== null) sendMove(seat, { type: "resign" });
}

function scoreboard({ view, players }) {
  const order = view.seat === 1 ? [1, 0] : [0, 1];
  const showHistory = () => openDialog("Questions so far", historyList(room.view.match.view.history, players));
  const [left, right] = order.map((seat) => {
    const { name, away, wins, level } = players[seat];
    const secret = seat === view.seat && view.faces.find(({ id }) => id === view.secret);
    const strikes = view.strikes_to_lose > 1 && h("span.strikes", { role: "img", "aria-label": `${view.strikes[seat]} of ${view.strikes_to_lose} strikes` },
      Array.from({ length: view.strikes_to_lose }, (_, index) => h("i", { "data-struck": index < view.strikes[seat] })));
    return h(".player", { "data-active": view.waiting_for.includes(seat), "data-seat": seat },
      secret
        ? h("button.secret", { "aria-label": `Your secret: ${secret.name}`, title: "Your secret", onclick: () => enlarge(secret) }, portrait(secret))
        : h("span.secret.unknown", { "aria-hidden": true }, level ? icon("computer") : "?"),
      h(".grow",
        h(".player-name", h("bdi.one-line", name), wins > 0 && h("span.wins", icon("crown"), wins, h("span.visually-hidden", " won")), away && h("span.chip.hot", "Away")),
        secret && h(".player-fact.one-line", "Secret: ", h("b", { dir: "auto" }, secret.name)),
        h(".player-fact.one-line", h("b.standing", view.standing[seat]), " standing"),
        strikes));
  });
  return [left, h("button.button.quiet.square.history-button", { "aria-label": "Questions so far", onclick: showHistory }, icon("list")), right];
}
