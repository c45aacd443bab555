// One game of Snap, for the players at this device, a watcher or a TV.

import { wait } from "../../lib/api.js";
import { confirmed } from "../../lib/dialogs.js";
import { $, fill, h, icon } from "../../lib/dom.js";
import { counted, newId } from "../../lib/text.js";
import { announce } from "../attention.js";
import { act, room, setup } from "../connection.js";
import { attempt, queueButton, whenChanged } from "../parts.js";
import { chime } from "../sound.js";
import { createControls } from "./controls.js";
import { createDeck } from "./deck.js";
import { mountEnding } from "./ending.js";
import { settle, shake, turnUp } from "./motion.js";
import { bubble, news } from "./news.js";
import { createStopwatch } from "./stopwatch.js";
import { createTable, emblem } from "./table.js";

// Long enough to see the last call land, and for a late tap not to hit "Rematch".
const LAST_LOOK_MS = 1600;
const NOTE_MS = 1500;
const RETRY_MS = 1000;
const REFUSED = [400, 409];

/** In place of the controls, for a device that has no cards in the game. */
function sideline(out, local) {
  // It appears under a finger that was tapping "Snap!", so it asks first.
  const dealAgain = async () =>
    (await confirmed("Deal again?", "This game ends with no winner.", "Deal again")) && (await attempt("stop")) && attempt("start");
  return h(".row.centre.watching", { "data-out": out },
    h("b", icon("eye"), out ? " Out of cards. Watch who wins!" : " You are watching"),
    out && local && h("button.button", { onclick: dealAgain }, icon("shuffle"), "Deal again"),
    queueButton(room.view));
}

export function mount(root, signal) {
  let { match } = room.view;
  const local = room.view.mode !== "online";
  const mySeats = () => match.players.flatMap(({ mine }, seat) => (mine ? [seat] : []));
  const nameOf = (seat) => (match.players[seat].mine && mySeats().length === 1 ? "You" : match.players[seat].name);
  const deck = createDeck(match.view.ranks);
  if (match.view.outcome) return mountEnding(root, match, deck, nameOf);

  const table = createTable(deck, match.players, mySeats()[0] ?? 0, signal);
  const controls = createControls(press, signal);
  const stopwatch = createStopwatch();
  const [report, tools, cover, aside] = [h(".news"), h(".snap-tools"), h(".snap-cover"), h("p.aside", { role: "status" })];
  const scene = h(".snap", { style: `--shape: ${deck.shape}` }, controls.far, h(".snap-bar", report, tools), table.element, controls.near);
  table.element.append(cover, aside);
  fill(root, scene);
  const unmarkPage = () => delete document.body.dataset.snap;
  signal.addEventListener("abort", unmarkPage);
  // Calls on their way to the server. Each holds up only its own card, since the next may overtake its reply.
  const calling = new Set();
  const callOf = (seat, card) => `${seat} ${card.turn_up}`;
  let updateEnding;

  // Never queued or retried: a call that comes late would answer the wrong card.
  const send = (seat, move, options) => act("moves", { match: match.id, seat, key: newId(), move }, options);
  const mention = (error) => {
    // The rules refuse a press that is repeated or late, and the table already shows why.
    if (REFUSED.includes(error.status)) return;
    const note = h("span", error.message);
    fill(aside, note);
    wait(NOTE_MS).then(() => note.remove());
  };
  // A pause must also get through from a page that is closing.
  const tell = (type) => send(mySeats()[0], { type }, { keepalive: true }).catch(mention);
  const pause = () => local && mySeats().length > 0 && match.view.phase === "playing" && tell("pause");

  async function press(seat, action, event, element) {
    if (element.getAttribute("aria-disabled") === "true") return shake(element);
    if (action === "turn") return send(seat, { type: "turn", turn_up: match.view.turn_up }).catch(mention);
    const timing = stopwatch.read(event.timeStamp);
    const call = timing && callOf(seat, timing);
    if (!call || calling.has(call)) return;
    const sent = send(seat, { type: "call", shout: action, ...timing }).catch(mention);
    calling.add(call);
    drawBubbles();
    await sent;
    calling.delete(call);
    drawBubbles();
  }

  /** Once for each visit to the page. From a player whose cards turn by themselves, it means "I am back". */
  async function sayReady(seat) {
    await deck.loaded;
    while (!signal.aborted && !match.view.outcome && (!match.view.places[seat].ready || match.view.places[seat].away)) {
      if (await send(seat, { type: "ready" }).then(() => true, (error) => !error.passing)) return;
      await wait(RETRY_MS);
    }
  }

  const drawBubbles = () => table.places.forEach((place, seat) => place.say(bubble(match.view, seat, calling.has(callOf(seat, match.view)))));
  const drawSeats = whenChanged(([seats, out]) => controls.seat(out ? [] : seats, match.players, !setup.tv && sideline(out, local)));
  const drawNews = whenChanged(({ seat = null, headline, detail }) => {
    fill(report, h(".news-item", { "data-seat": seat }, seat !== null && emblem(match.players[seat]), h(".grow", h("b.one-line", { dir: "auto" }, headline), h("span.one-line", detail))));
    announce(`${headline} ${detail}`);
  });
  const drawTools = whenChanged(([left, brisk, mayPause]) => fill(tools,
    brisk && h("span.chip.sky", { title: "Only computers have cards left" }, icon("bolt"), "Fast forward"),
    left !== null && h("span.chip.sun.cards-left", { role: "timer", "aria-label": `${counted(left, "card")} left to turn` }, icon("flag"), left),
    mayPause && h("button.button.quiet.square", { "data-key": "pause", "aria-label": "Pause", title: "Pause (Esc)", onclick: pause }, icon("pause"))));
  const drawCover = whenChanged(([paused, byItself, seated]) => {
    fill(cover, paused && h(".panel.stack",
      h("h2", "Paused"),
      byItself && h("p", "Nobody has played for a while."),
      seated ? h("button.button.primary.big", { onclick: () => tell("resume") }, icon("play"), "Play on") : h("p.muted", "Waiting for a player to carry on.")));
    $("button", cover)?.focus();
  });

  function showChanges(before, view) {
    if (view.turn_up !== before.turn_up && view.places[view.turned_by].top) {
      const card = view.places[view.turned_by].top;
      turnUp(deck.card(card), table.places[view.turned_by]);
      chime([220], { length: 0.03, volume: 0.25 });
      announce(`${nameOf(view.turned_by)}: ${deck.nameOf(card)}${match.players[view.turn]?.mine ? `. ${nameOf(view.turn)} to turn` : ""}`);
    }
    if (view.result?.number === before.result?.number || view.phase === "paused") return;
    if (view.result.turn_up === before.turn_up && !view.brisk) settle(table, deck, before, view.result);
    if (view.result.win) chime([659, 784, 1047], { length: 0.07 });
    else chime([196, 147], { shape: "square", volume: 0.08 });
  }

  function update(latest) {
    if (updateEnding) return updateEnding(latest);
    const before = match.view;
    ({ match } = latest);
    const { view } = match;
    const seats = mySeats();
    table.draw(match, nameOf);
    stopwatch.drawn(view);
    const out = seats.length > 0 && !view.outcome && seats.every((seat) => view.places[seat].out);
    drawSeats([seats, out, seats.length || [latest.queue, latest.me]]);
    controls.draw(view);
    drawBubbles();
    drawNews(news(view, nameOf));
    drawTools([view.turn_ups_left, view.brisk, local && seats.length > 0]);
    document.body.dataset.snap = view.turn_ups_left === null ? "" : local && seats.length > 0 ? "count and pause" : "count";
    drawCover([view.phase === "paused", view.paused_by === null, seats.length > 0]);
    showChanges(before, view);
    if (view.outcome && !before.outcome) wait(LAST_LOOK_MS).then(finish);
  }

  function finish() {
    if (signal.aborted) return;
    unmarkPage();
    updateEnding = mountEnding(root, match, deck, nameOf);
    updateEnding(room.view);
  }

  table.places.forEach(({ stack }, seat) => stack.addEventListener("pointerdown", (event) =>
    match.players[seat].mine && match.view.phase === "playing" && match.view.turn === seat && press(seat, "turn", event, stack)));
  addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && !$("dialog[open]") && pause(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden && pause(), { signal });
  mySeats().forEach(sayReady);
  return update;
}
