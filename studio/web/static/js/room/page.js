// A room's page: the lobby or the game, with the countdown and the state of the connection over them.

import { $, fill, h } from "../lib/dom.js";
import { signalTurn } from "./attention.js";
import { room, serverNow, setup, watchRoom } from "./connection.js";
import * as lobby from "./lobby.js";
import { drawTools } from "./menu.js";
import { offerOwnFace } from "./own-face.js";
import { askOwnName, attempt, hasSeat, queueLine, scanToJoin, standings, whenChanged } from "./parts.js";
import { dropRemovedFaces } from "./removed-faces.js";
import { keepScreenAwake } from "./screen-awake.js";
import { chime } from "./sound.js";

// A game's module exports mount(root, signal), which gives a function to call with every view of one
// match, its end included. The signal aborts when that match leaves the page. It may also export
// menuActions(view), which gives { symbol, label, run } for each button that it adds to the menu, and
// inBrief, the rules in a few lines for the lobby. A game whose computer can be taught a board exports
// mountOffer(root, signal) too.
const game = await import(`./${room.view.game}/match.js`);

let scene = { name: null, leaving: new AbortController() };

function show(name, mount) {
  if (name !== scene.name) {
    scene.leaving.abort();
    signalTurn(false);
    const [leaving, root] = [new AbortController(), h(".scene")];
    fill($("#stage"), root);
    scene = { name, leaving };
    scene.update = mount(root, leaving.signal);
    scrollTo(0, 0);
  }
  scene.update(room.view);
}

function mountGone(root) {
  fill(root, h(".page.narrow", h(".empty", h("h2", "That’s all from this room"), h("p", { role: "alert" }, room.gone))));
  return () => {};
}

let ticking;

const drawCountdown = whenChanged((startsAt, view) => {
  const cover = $("#countdown");
  clearInterval(ticking);
  cover.hidden = startsAt === null;
  if (cover.hidden) return;
  const number = h(".countdown-number", { role: "timer" });
  const stop = () => attempt(hasSeat(view) ? "ready" : "stop", hasSeat(view) ? { on: false } : {});
  fill(cover, h("p", "The match starts in"), number, (hasSeat(view) || view.is_host) && h("button.button", { onclick: stop }, "Wait, not yet"));
  const tick = whenChanged((seconds) => {
    fill(number, h("span", seconds));
    chime([440]);
  });
  const count = () => tick(Math.max(1, Math.ceil(startsAt - serverNow() / 1000)));
  ticking = setInterval(count, 100);
  count();
});

const drawTvSide = whenChanged((_, view) => {
  $("#tv-side").hidden = false;
  fill($("#tv-side"), view.invite && h(".tv-invite", scanToJoin(view)), standings(view), queueLine(view));
});

const drawLink = whenChanged((lost) => fill($("#link-state"), lost && h("span.chip.hot.reconnecting", "Reconnecting…")));

// A page is built for one game. The member is known by a cookie, so nobody has to join again.
const changeGame = whenChanged(() => location.reload());

// Nobody touches a TV, and a drop-in game does not wait for a phone that has locked itself.
if (setup.tv || setup.drop_in) keepScreenAwake();

document.documentElement.classList.toggle("tv-screen", setup.tv);
if (setup.avatars) addEventListener("room:named", offerOwnFace);
drawTools(game);
watchRoom((view) => {
  if (view.game !== setup.game) return changeGame(view.game);
  dropRemovedFaces(view.match);
  // A latecomer has just scanned the code, or was still typing when the game began, and only a name is missing.
  const arriving = view.match && [null, "lobby"].includes(scene.name) && !view.me && !view.is_host && !setup.tv;
  if (setup.drop_in && arriving) askOwnName();
  if (room.gone) show("gone", mountGone);
  else if (view.match) show(`${view.match.id} ${view.match.redactions}`, game.mount);
  else if (view.offer) show(`offer ${view.offer}`, game.mountOffer);
  else show("lobby", (root) => lobby.mount(root, game));
  document.body.dataset.stage = room.gone ? "gone" : view.stage;
  $("#pack-title").textContent = view.pack ? `· ${view.pack.name}` : "";
  drawLink(!room.linked && !room.gone);
  drawCountdown(room.gone ? null : view.starts_at, view);
  if (setup.tv) drawTvSide([view.invite, view.standings, view.queue, view.stage], view);
});
