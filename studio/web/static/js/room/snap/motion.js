// Cards on the move. The table is already drawn as it will be, so nothing here delays a call.

import { h } from "../../lib/dom.js";
import { cardBack } from "./deck.js";

const TURN_MS = 110;
const SHOW_MS = 320;
const FLY_MS = 380;
const MOST_FLYING = 4;

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** The transform that puts something from the box of `from` over the box of `to`. */
function shift(from, to) {
  const [a, b] = [from, to].map((element) => element.getBoundingClientRect());
  return { x: b.x + b.width / 2 - a.x - a.width / 2, y: b.y + b.height / 2 - a.y - a.height / 2, scale: b.width / a.width };
}

/** The face shows from the first frame, and every card takes the same time. */
export function turnUp(card, { stack, pile }) {
  if (still.matches) return;
  const { x, y } = shift(pile, stack);
  card.animate({ transform: [`translate(${x / 2}px, ${y / 2}px) rotate(-9deg) scale(0.7, 1.05)`, "none"] }, { duration: TURN_MS, easing: "ease-out" });
}

/** Show `card` on the pile that it has left, then send it and a few from beneath to `to`. */
function fly(cloth, card, count, from, to, { pause = SHOW_MS } = {}) {
  if (still.matches) return;
  const [box, frame, { x, y, scale }] = [from.getBoundingClientRect(), cloth.getBoundingClientRect(), shift(from, to)];
  const cards = [...Array.from({ length: Math.min(count, MOST_FLYING) - 1 }, () => h(".playing-card", cardBack())), card];
  cards.forEach((each, index) => {
    const flyer = h(".flyer", { "aria-hidden": true }, each);
    Object.assign(flyer.style, { left: `${box.x - frame.x}px`, top: `${box.y - frame.y}px`, width: `${box.width}px` });
    cloth.append(flyer);
    const landed = `translate(${x}px, ${y}px) scale(${scale})`;
    const steps = [{ transform: "none" }, { transform: landed, opacity: 1, offset: 0.85, easing: "linear" }, { transform: landed, opacity: 0 }];
    const timing = { delay: pause + 50 * (cards.length - 1 - index), duration: FLY_MS, easing: "ease-in-out", fill: "both" };
    flyer.animate(steps, timing).onfinish = () => flyer.remove();
  });
}

export function shake(element) {
  if (still.matches) return;
  element.getAnimations().forEach((animation) => animation.cancel());
  const resting = getComputedStyle(element).transform.replace("none", "");
  element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `${resting} translateX(${x}px)`) }, 220);
}

/** Move the cards that a settlement moved. `before` is the view in which they still lay on their piles. */
export function settle(table, deck, before, { win, penalties }) {
  const { cloth, places, pot } = table;
  if (win) {
    const to = win.to_middle ? pot : places[win.seat].stack;
    for (const seat of win.match.seats) {
      const { top, pile } = before.places[seat];
      if (top) fly(cloth, deck.copy(top), pile, places[seat].pile, to);
    }
    if (win.match.shout === "snap pot" && before.middle_top) fly(cloth, deck.copy(before.middle_top), before.middle, pot, to);
  }
  for (const { seat, card } of penalties) {
    fly(cloth, deck.copy(card), 1, places[seat].stack, pot, { pause: 0 });
    shake(places[seat].element);
  }
}
