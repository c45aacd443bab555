// @ts-check
// The round picture that stands for a player: the face that they picked, or their initials.

import { h, icon } from "../lib/dom.js";
import { room, tileUrl } from "./connection.js";

const COLOURS = 8;

/** A flag, a family or a letter with its marks stays in one piece, where the browser knows how. */
const characters = (/** @type {string} */ word) => (Intl.Segmenter ? [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment) : [...word]);

/** @param {string} name */
function initials(name) {
  const [first, second] = name.split(" ").map(characters);
  if (!second && first.length === 3 && /^\p{Script=Latin}+$/u.test(name)) return name;
  const next = second?.[0] ?? first[1] ?? "";
  return /^[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]{2}$/u.test(first[0] + next) ? first[0].toUpperCase() + next : first[0];
}

/** @param {{ name: string, avatar?: string | null, level?: string | null }} player */
export function avatar({ name, avatar: image, level }) {
  // By seat, so that neighbours differ. No two people in a room share a name.
  const seats = room.view.match?.players ?? room.view.seats.filter(Boolean);
  const colour = Math.max(0, seats.findIndex((/** @type {{ name: string }} */ seat) => seat.name === name)) % COLOURS;
  return h("span.avatar", { "aria-hidden": true, "data-colour": colour },
    image ? h("img", { src: tileUrl(image), alt: "", draggable: "false" }) : level ? icon("computer") : h("span", { "data-long": characters(initials(name)).length > 2 }, initials(name)));
}
