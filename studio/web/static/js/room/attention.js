// Telling a player who is looking elsewhere that the match is waiting for them.

import { $ } from "../lib/dom.js";
import { chime } from "./sound.js";

const TITLE = document.title;
let wasMine = false;

export function signalTurn(mine) {
  document.title = mine ? `● Your turn · ${TITLE}` : TITLE;
  if (mine && !wasMine) chime([587, 880]);
  wasMine = mine;
}

/** For screen readers. */
export function announce(text) {
  if ($("#announcer").textContent !== text) $("#announcer").textContent = text;
}
