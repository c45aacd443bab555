// @ts-check
// One game of Hot Seat, for a player, a watcher or a TV.

import { openDialog } from "../../lib/dialogs.js";
import { $$, fill, h } from "../../lib/dom.js";
import { announce, signalTurn } from "../attention.js";
import { room, setup } from "../connection.js";
import { sendMove, watchOutbox } from "../outbox.js";
import { scanToJoin, whenChanged } from "../parts.js";
import { createBoard, marksFor } from "./board.js";
import { createCrowd } from "./crowd.js";
import { createCues } from "./cues.js";
import { dockOf, drawDock } from "./dock.js";
import { openDraft } from "./draft.js";
import { fitWords } from "./fit.js";
import { endEarly } from "./hosting.js";
import { watchMoments } from "./moment.js";
import { drawNews, newsOf, spoken } from "./news.js";
import { drawHand, writeQuestion } from "./picking.js";
import { askedList, faceTile } from "./pieces.js";
import { mountPodium } from "./podium.js";
import { createProgress, secondsLeft } from "./progress.js";
import { createScores } from "./scores.js";

/** @typedef {import("./moment.js").Moment} Moment */

const TICK_MS = 100;
/** The picker is reminded who still stands, once they are few enough to recognise in one row. */
const MOST_SUSPECTS = 8;
/** A tap this soon after the screen changed was meant for the screen before. */
const SETTLING_MS = 400;
/** Faces tapped for a card, or at the last call, are sent by themselves this long before the time is up. */
const LAST_CHANCE_SECONDS = 1.5;

export const inBrief = [
  "One of you takes the hot seat, and gets a secret face.",
  "A card is played. Tap everyone it fits, while the hot seat answers for the secret.",
  "Each answer puts a ✕ on the faces that you judged otherwise. Lock in a face when you are sure: the earlier, the more points.",
];

const closeDialogs = () => $$("dialog.hs-for-this-step").forEach((dialog) => dialog.close());

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const [momentOf, draft, playCues] = [watchMoments(), openDraft(room.view.match.id), createCues()];
  const [progress, board, crowd] = [createProgress(), createBoard(tap), createCrowd()];
  const [news, middle, invite] = [h(".hs-news"), h(".hs-middle"), h(".hs-invite")];
  const dock = h("section.hs-dock", { "aria-label": "Your move", tabindex: -1 });
  const table = h(".hs-table", progress.element, news, middle, h(".hs-foot", crowd.line, dock), crowd.list, invite);
  const frame = h(".hot-seat", table);
  let now = momentOf(room.view);
  /** @type {ReturnType<typeof createScores> | null} */
  let scores = null;
  /** @type {((now: Moment) => void) | undefined} */
  let drawPodium;

  const play = (/** @type {object} */ move) => sendMove(now.me?.seat, { ...move, step: now.game.step });
  const actions = {
    judge: () => play({ type: "judge", fits: draft.fits(now) }),
    yes: () => play({ type: "answer", yes: true }),
    no: () => play({ type: "answer", yes: false }),
    wait() {
      draft.accuse(now, null);
      play({ type: "wait" });
    },
    lock: () => sendMove(now.me?.seat, { type: "lock", round: now.game.round, face: draft.suspect(now) }),
    write() {
      play({ type: "writing" });
      writeQuestion(draft, (text) => play({ type: "write", text }));
    },
  };

  /** @param {number} face */
  function tap(face) {
    if (now.game.phase === "judge") {
      const before = draft.fits(now);
      const fits = before.includes(face) ? before.filter((each) => each !== face) : [...before, face];
      draft.keep({ step: now.game.step, fits });
      if (now.me?.fits) play({ type: "judge", fits });
    } else {
      draft.accuse(now, draft.suspect(now) === face ? null : face);
    }
    update(room.view);
  }

  /** What stands in the board's place, if anything. */
  function insteadOfBoard() {
    const { game, me } = now;
    if (game.phase === "scores") return { scores: [game.scores, game.status] };
    if (me?.todo === "pick" && me.hand) return { hand: me.hand };
    // The secret is shown only while it is needed, since neighbours can see it too.
    if (me?.role === "hot_seat" && (game.phase === "intro" || me.todo === "answer")) return { secret: game.faces[me.secret ?? 0] };
    return {};
  }

  const showMiddle = whenChanged((/** @type {ReturnType<typeof insteadOfBoard>} */ { hand, secret, scores: standings }) => {
    const { game, me } = now;
    const hadFocus = middle.contains(document.activeElement);
    const standing = me && me.standing.length <= MOST_SUSPECTS ? me.standing.map((face) => game.faces[face]) : [];
    table.toggleAttribute("data-picking", Boolean(hand));
    scores = standings ? createScores(now) : null;
    fill(middle, scores?.element
      ?? (hand && drawHand(hand, standing, (card) => play({ type: "pick", card })))
      ?? (secret && h(".hs-secret", h("p", "Your secret"), faceTile(secret)))
      ?? board.element);
    if (hadFocus) dock.focus({ preventScroll: true });
    fitWords(middle);
  });
  const showScores = whenChanged(() => scores?.show(now.told));
  const showNews = whenChanged((/** @type {import("./news.js").News} */ latest) => {
    fill(news, drawNews(latest));
    fitWords(news);
    if (now.told) announce(spoken(latest));
  });
  const showDock = whenChanged((/** @type {import("./dock.js").Dock | null} */ latest) => {
    const hadFocus = dock.contains(document.activeElement);
    dock.hidden = !latest;
    fill(dock, latest && drawDock(latest, actions));
    if (hadFocus && !dock.contains(document.activeElement)) dock.focus({ preventScroll: true });
  });
  const showInvite = whenChanged((/** @type {string | null} */ link) => fill(invite, link && scanToJoin(now.room)));
  const onNewStep = whenChanged(() => {
    closeDialogs();
    table.classList.add("settling");
    setTimeout(() => table.classList.remove("settling"), SETTLING_MS);
  });

  /** @param {any} view */
  function update(view) {
    now = momentOf(view);
    const { game, me } = now;
    frame.dataset.phase = game.phase;
    frame.dataset.role = me?.role ?? "watcher";
    onNewStep(game.step);
    showInvite(!me && (setup.tv || view.is_host) ? view.invite : null);
    signalTurn(Boolean(me?.todo));
    playCues(now);
    if (game.final) return (drawPodium ??= mountPodium(frame, invite))(now);
    progress.show(now);
    progress.tick(game);
    crowd.show(now);
    showDock(setup.tv ? null : dockOf(now, draft));
    showMiddle(insteadOfBoard());
    showScores([insteadOfBoard(), now.told]);
    board.show(game.faces, marksFor(now, draft));
    showNews(newsOf(now));
  }

  function tick() {
    if (!now.told) return update(room.view);
    const left = secondsLeft(now.game);
    if (left !== null && left < LAST_CHANCE_SECONDS) {
      if (now.me?.todo === "judge" && draft.fits(now).length) actions.judge();
      if (now.game.last_call && draft.suspect(now) !== null) actions.lock();
    }
    progress.tick(now.game);
    playCues(now);
  }

  const ticking = setInterval(tick, TICK_MS);
  const resizing = new ResizeObserver(() => fitWords(frame));
  for (const box of [frame, news]) resizing.observe(box);
  document.fonts.ready.then(() => fitWords(frame));
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    resizing.disconnect();
    closeDialogs();
  });
  watchOutbox(() => signal.aborted || update(room.view));
  fill(root, frame);
  return update;
}

/** @param {any} view */
export function menuActions({ stage, match, is_host: isHost }) {
  if (stage !== "playing") return [];
  const showCards = () => openDialog("This round’s cards", askedList(match.view.history));
  return [
    match.view.history.length > 0 && { symbol: "list", label: "Cards so far", run: showCards },
    isHost && { symbol: "crown", label: "End the game", run: endEarly },
  ].filter(Boolean);
}
