// Buttons and keys: three for someone with a device of their own, and a pad of two for each who shares one.

import { $, fill, h, icon } from "../../lib/dom.js";
import { emblem } from "./table.js";

// Turn, then call. From the left of the keyboard to the right.
const KEY_PAIRS = ["QW", "ZX", "45", "FG", "78", "NM", "KL", "OP"];
const touch = matchMedia("(pointer: coarse)");

/** Keys go by their printed letter, or by position on a keyboard that has no Latin letters. */
function keyOf({ key, code }) {
  return /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
}

/** `press(seat, action, event, element)` gets "turn" or a shout. `near` and `far` are the two edges of the screen. */
export function createControls(press, signal) {
  const [near, far] = [h(".edge.near"), h(".edge.far")];
  let controls = [];

  function control(seat, action, key, symbol, words, owner) {
    const run = (event) => press(seat, action, event, element);
    const element = h("button.control", {
      "data-action": action,
      "data-instant": true,
      "aria-label": owner ? `${owner}: ${words}` : words,
      "aria-keyshortcuts": key,
      // A click waits for the finger to lift, and never comes while another finger is down.
      onpointerdown: (event) => event.button === 0 && run(event),
      onclick: (event) => !event.pointerType && event.detail === 0 && run(event),
      oncontextmenu: (event) => event.preventDefault(),
    }, icon(symbol), h("span.control-words", words), h("kbd", key));
    controls.push({ seat, action, key, element, run });
    return element;
  }

  const alone = (seat) => h(".solo", { "data-seat": seat },
    control(seat, "turn", "T", "turn-card", "Turn"),
    control(seat, "snap", "Space", "hand", "Snap!"),
    control(seat, "snap pot", "P", "pot", "Snap pot"));

  const pad = (seat, player, [turnKey, callKey]) => h(".pad", { "data-seat": seat },
    h(".pad-name", emblem(player), h("bdi.one-line", player.name)),
    control(seat, "turn", turnKey, "turn-card", "Turn", player.name),
    control(seat, "whichever", callKey, "hand", "Snap!", player.name));

  /** Lay out the controls of these seats. With none, show `instead`. */
  function seat(seats, players, instead) {
    controls = [];
    fill(far);
    if (seats.length < 2) return fill(near, seats.length ? alone(seats[0]) : instead);
    const keys = (index) => KEY_PAIRS[Math.round((index * (KEY_PAIRS.length - 1)) / (seats.length - 1))];
    const pads = seats.map((each, index) => pad(each, players[each], keys(index)));
    if (!touch.matches) return fill(near, pads);
    // Clockwise like the table: the near edge from the first player leftwards, the far edge, and back.
    const across = Math.floor(pads.length / 2);
    const left = pads.splice(0, Math.ceil((pads.length - across) / 2));
    fill(far, pads.splice(0, across));
    fill(near, left.reverse(), pads.reverse());
  }

  function draw(view) {
    for (const { seat, action, element } of controls) {
      const live = view.phase === "playing" && !view.places[seat].out;
      const usable = live && (action === "turn" ? view.turn === seat : action !== "snap pot" || view.middle > 0);
      element.setAttribute("aria-disabled", !usable);
      if (action === "turn") element.parentElement.classList.toggle("to-turn", usable);
      element.dataset.asked = action === "turn" && usable && view.turn_asked;
    }
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !near.isConnected || $("dialog[open], .snap-cover button")) return;
    const pressed = controls.find(({ key }) => key === keyOf(event));
    if (!pressed) return;
    event.preventDefault();
    dispatchEvent(new Event("press:forget"));
    if (event.repeat) return;
    pressed.element.animate({ transform: ["translateY(4px)", "none"] }, 140);
    pressed.run(event);
  }, { signal });

  return { near, far, seat, draw };
}
