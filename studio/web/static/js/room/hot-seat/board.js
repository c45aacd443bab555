// @ts-check
// The sixteen faces. Their elements last the whole round, so that nobody's move disturbs a finger or the focus.

import { fill, h, icon } from "../../lib/dom.js";
import { counted } from "../../lib/text.js";
import { avatar } from "../avatar.js";
import { whenChanged } from "../parts.js";
import { latest } from "./moment.js";
import { faceTile } from "./pieces.js";
import { who } from "./words.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {object} Mark How one face is drawn.
 * @property {string} [look] "fits", "suspect", "locked", "top", "secret", "passed" or "out".
 * @property {boolean} [pressed] Absent where a tap does nothing.
 * @property {[string | null, string | number]} [badge] A symbol and a number.
 * @property {number} [share] The part of the room that chose it.
 * @property {import("./moment.js").Player[]} [guessers]
 * @property {string} [note] All that, for a screen reader.
 */

const ARROWS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 });
const MOST_PINS = 4;

/** @param {Moment} now */
function voteMarks({ game, counted: part, told }) {
  const { votes, judges, top } = latest(game);
  // Every count climbs at one pace and stops at its own total, so the favourite is the last one still rising.
  const reached = Math.floor(part * Math.max(...votes));
  return votes.map((total, face) => {
    const shown = Math.min(total, reached);
    return /** @type {Mark} */ ({
      look: told && top.includes(face) ? "top" : told && !total ? "out" : undefined,
      badge: shown ? [null, shown] : undefined,
      share: judges ? shown / judges : 0,
      note: told ? `${total} of ${judges}` : undefined,
    });
  });
}

/**
 * @param {Moment} now
 * @param {import("./moment.js").Result} result
 */
const guessMarks = (now, { guesses, secret }) => now.game.faces.map((_, face) => {
  const seats = guesses.filter((guess) => guess.face === face).map(({ player }) => player);
  return /** @type {Mark} */ ({
    look: now.told ? (face === secret ? "secret" : "out") : seats.length ? undefined : "out",
    guessers: seats.map((seat) => now.players[seat]),
    note: [now.told && face === secret && "the secret", seats.length && `guessed by ${who(now, seats, 24)}`].filter(Boolean).join(", "),
  });
});

/**
 * @param {import("./moment.js").Me} me
 * @param {number | null} suspect
 */
const ownMarks = ({ misses, standing, lock, can_lock: canLock }, suspect) => misses.map((against, face) => /** @type {Mark} */ ({
  look: face === lock?.face ? "locked" : face === suspect ? "suspect" : standing.includes(face) ? undefined : "out",
  pressed: canLock ? face === suspect : undefined,
  badge: face === lock?.face ? ["lock", ""] : against ? ["close", against] : undefined,
  note: [face === lock?.face && "locked in", standing.includes(face) && "standing", against && `${counted(against, "answer")} against`].filter(Boolean).join(", "),
}));

/**
 * @param {Moment} now
 * @param {import("./draft.js").Draft} draft
 * @returns {Mark[]}
 */
export function marksFor(now, draft) {
  const { game, me } = now;
  const guesser = me?.role === "guesser" ? me : null;
  if (game.result) return guessMarks(now, game.result);
  if (game.phase === "verdict" || (game.phase === "answer" && !guesser)) return voteMarks(now);
  if (!guesser || game.phase === "intro") return game.faces.map(() => ({}));
  if (game.phase !== "judge") return ownMarks(guesser, draft.suspect(now));
  const fits = draft.fits(now);
  return game.faces.map((_, face) => (fits.includes(face) ? { look: "fits", pressed: true, badge: ["check", ""] } : { look: me?.fits ? "passed" : undefined, pressed: false }));
}

/**
 * @param {import("./moment.js").Face} face
 * @param {() => void} onTap
 */
function createSlot(face, onTap) {
  const [tile, level, extras] = [faceTile(face), h("span.hs-level"), h("span.hs-extras", { "aria-hidden": true })];
  tile.prepend(level);
  const button = h("button.hs-face", { onclick: () => button.hasAttribute("aria-pressed") && onTap() }, tile, extras);
  const show = whenChanged((/** @type {Mark} */ { look, pressed, badge, share, guessers = [], note }) => {
    button.dataset.look = look ?? "";
    button.setAttribute("aria-label", note ? `${face.name}, ${note}` : face.name);
    button.setAttribute("aria-disabled", String(pressed === undefined));
    if (pressed === undefined) button.removeAttribute("aria-pressed");
    else button.setAttribute("aria-pressed", String(pressed));
    level.style.setProperty("--share", String(share ?? 0));
    const pinned = guessers.length > MOST_PINS ? guessers.slice(0, MOST_PINS - 1) : guessers;
    fill(extras,
      badge && h("span.hs-badge", { "data-kind": badge[0] ?? "votes" }, badge[0] && icon(badge[0]), badge[1]),
      pinned.length > 0 && h("span.hs-pins", pinned.map(avatar), pinned.length < guessers.length && h("span.avatar", h("span", `+${guessers.length - pinned.length}`))));
  });
  return { button, show };
}

/** @param {(face: number) => void} onTap */
export function createBoard(onTap) {
  /** @type {ReturnType<typeof createSlot>[]} */
  let slots = [];
  const move = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    slots[slots.findIndex(({ button }) => button === event.target) + ARROWS[event.key]]?.button.focus();
  };
  const element = h(".hs-board", { role: "group", "aria-label": "Faces", onkeydown: move });
  const deal = whenChanged((/** @type {import("./moment.js").Face[]} */ faces) => {
    slots = faces.map((face, index) => createSlot(face, () => onTap(index)));
    slots.forEach(({ button }, index) => button.style.setProperty("--place", String(index)));
    fill(element, slots.map(({ button }) => button));
  });
  return {
    element,
    /**
     * @param {import("./moment.js").Face[]} faces
     * @param {Mark[]} marks
     */
    show(faces, marks) {
      deal(faces);
      slots.forEach((slot, index) => slot.show(marks[index]));
    },
  };
}
