// The sixteen faces. Their elements last the whole match, so that flips can animate.

import { openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { tileUrl } from "../connection.js";

const LONG_PRESS_MS = 450;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };

export const portrait = (face, alt = "") => h("img", { src: tileUrl(face.image), alt, width: 512, height: 512, draggable: "false" });

export const faceTile = (face) => h(".tile", portrait(face), h("span.tile-name", { dir: "auto" }, face.name));

/** A face at full size, with any actions under it. */
export function enlarge(face, ...actions) {
  const dialog = openDialog(face.name, h(".enlarged", portrait(face, `Picture of ${face.name}`)), face.bio && h("p.bio", { dir: "auto" }, face.bio), actions);
  dialog.classList.add("face-dialog");
  return dialog;
}

/** Gives { element, show(down, flipping) }. A long press, a right click or the E key enlarges a face. */
export function createBoard(faces, onTap) {
  const buttons = faces.map((face, index) => {
    let timer;
    let held = false;
    const hold = () => {
      clearTimeout(timer);
      if (!held) enlarge(face);
      held = true;
    };
    const release = () => clearTimeout(timer);
    return h("button.slot", {
      "data-face": face.id,
      onpointerdown: () => {
        held = false;
        timer = setTimeout(hold, LONG_PRESS_MS);
      },
      onpointerup: release,
      onpointerleave: release,
      onpointercancel: release,
      oncontextmenu: (event) => {
        event.preventDefault();
        hold();
      },
      onclick: () => held || onTap(face),
      onkeydown: (event) => {
        held = false;
        if (event.key === "e") enlarge(face);
        if (event.key in ARROWS) {
          event.preventDefault();
          buttons[index + ARROWS[event.key]]?.focus();
        }
      },
    }, h("span.flipper", faceTile(face), h("span.slot-back", { "aria-hidden": true }, h("span.one-line", { dir: "auto" }, face.name))));
  });
  return {
    element: h(".board", { role: "group", "aria-label": "Faces" }, buttons),
    show(down, flipping) {
      buttons.forEach((button, index) => {
        const { id, name } = faces[index];
        button.classList.toggle("down", down.has(id));
        button.setAttribute("aria-label", down.has(id) && !flipping ? `${name}, flipped down` : name);
        if (flipping) button.setAttribute("aria-pressed", down.has(id));
        else button.removeAttribute("aria-pressed");
      });
    },
  };
}
