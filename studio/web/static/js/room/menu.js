// The buttons in a room's header: sound, and the menu of everything that is not a move.

import { api } from "../lib/api.js";
import { confirmed, openDialog } from "../lib/dialogs.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";
import { home, room, setup, watchRoom } from "./connection.js";
import { pickOwnFace } from "./own-face.js";
import { attempt, invitation, memberRow, queueLine, standings, whenChanged } from "./parts.js";
import { setSound, soundOn } from "./sound.js";

// A browser plays nothing until the page is pressed, and nobody presses a TV unless it asks.
let offeringSound = setup.tv;

export function drawTools(game) {
  const toggleSound = () => {
    setSound(offeringSound || !soundOn);
    offeringSound = false;
    drawTools(game);
  };
  const fillScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(toastError);
  fill($("#room-tools"),
    offeringSound
      ? h("button.button.sun.sound-offer", { "data-key": "sound", onclick: toggleSound }, icon("sound"), "Turn on sound")
      : h("button.button.quiet.square", { "data-key": "sound", "aria-label": "Sound", title: "Sound", "aria-pressed": soundOn, onclick: toggleSound }, icon(soundOn ? "sound" : "mute")),
    setup.tv && document.fullscreenEnabled && h("button.button.quiet.square", { "aria-label": "Full screen", title: "Full screen", onclick: fillScreen }, icon("full-screen")),
    !setup.tv && h("button.button.quiet.square", { "aria-label": "Menu", title: "Menu", onclick: () => openMenu(game) }, icon("more")));
}

function openMenu(game) {
  const { view } = room;
  const online = view.mode === "online";
  const playing = view.stage === "playing";
  const action = ({ symbol, label, run }) => h("button.button", { onclick: () => (dialog.close(), run()) }, icon(symbol), label);
  const drastic = (symbol, label, consequence, run) =>
    action({ symbol, label, run: async () => (await confirmed(`${label}?`, consequence, label)) && run() });
  const closeRoom = () => api("DELETE", `/api${home}`).then(() => location.assign("/"), toastError);
  const invite = h("div");
  const dialog = openDialog("This room",
    h(".menu-buttons",
      setup.manual && h("a.button", { href: `/manual/${setup.manual}`, target: "_blank" }, icon("help"), "How to play"),
      !online && h("a.button", { href: `${home}/tv`, target: "_blank" }, icon("tv"), "TV view"),
      game.menuActions?.(view).map(action),
      online && view.me && setup.avatars && action({ symbol: "face", label: "Pick my face", run: pickOwnFace }),
      playing && view.is_host && drastic("pause", "Stop the match", "It ends with no winner, and everyone returns to the lobby.", () => attempt("stop")),
      online && view.me && drastic("back", "Leave the room", setup.drop_in ? "The game goes on without you. You can come back." : "You give up your seat, and any match that you are playing.", () => attempt("leave")),
      view.is_host && drastic("close", "Close the room", "Its link stops working and its score is forgotten.", closeRoom)),
    online && [
      invite,
      h("ul.plain-list.members", { onclick: ({ target }) => target.closest("button") && dialog.close() }, view.members.map((member) => memberRow(view, member))),
      queueLine(view),
    ],
    standings(view));
  const drawInvite = whenChanged((_, latest) => fill(invite, invitation(latest)));
  if (online) dialog.addEventListener("close", watchRoom((latest) => drawInvite(latest.invite, latest)));
}
