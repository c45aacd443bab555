// What just happened, in words for the line above the table and in signs for each seat.

import { counted } from "../../lib/text.js";

// A result stays long enough to be read, and not so long that it seems to be about the cards in sight.
const READING_TURN_UPS = 3;

const list = new Intl.ListFormat("en");
const ms = (time) => `${time.toLocaleString("en")} ms`;

/** "You win", "Ada wins", "Ada and Bo win". */
export function subject(seats, nameOf, verb) {
  const names = list.format(seats.map(nameOf));
  return `${names} ${verb}${seats.length > 1 || names === "You" ? "" : "s"}`;
}

/** A settlement as { seat, headline, detail }, where `seat` gives the colour. */
export function describe({ win, penalties }, nameOf) {
  const payers = penalties.map(({ seat }) => seat);
  const paid = payers.length > 0 && `${subject(payers, nameOf, "pay")} a card`;
  if (!win) return { seat: null, headline: "False call", detail: `${paid} to the pot` };
  const [next] = win.behind;
  const rival = next && nameOf(next.seat).replace(/^You$/, "you");
  const margin = next && (next.margin_ms ? `${ms(next.margin_ms)} ahead of ${rival}` : `a dead heat with ${rival}`);
  const cards = counted(win.cards, "card");
  return {
    seat: win.seat,
    headline: win.to_middle
      ? `${subject([win.seat], nameOf, "send")} ${cards} to the pot`
      : `${subject([win.seat], nameOf, "take")} ${win.match.shout === "snap pot" ? `the pot: ${cards}` : cards}`,
    detail: [`In ${ms(win.reaction_ms)}${margin ? `, ${margin}` : ""}`, paid].filter(Boolean).join(" · "),
  };
}

/** The line above the table. */
export function news(view, nameOf) {
  if (view.phase === "loading") return { headline: "Shuffling…", detail: "Everyone’s cards are on their way" };
  if (view.shuffled && view.result?.turn_up !== view.turn_up) return { headline: "Shuffled!", detail: "Nobody could turn, so piles became stacks" };
  if (view.result && (view.brisk || view.turn_up - view.result.turn_up <= READING_TURN_UPS)) return describe(view.result, nameOf);
  return {
    headline: "Two the same? Snap!",
    detail: view.settings.pot ? "Snap fills the pot. Only snap pot wins cards" : "The quickest call takes the piles",
  };
}

export function bubble(view, seat, calling) {
  if (calling || view.places[seat].calling) return { kind: "calling", icon: "hand", text: "Snap!" };
  if (view.result?.turn_up !== view.turn_up || view.phase === "paused") return null;
  const { win, penalties } = view.result;
  if (penalties.some((penalty) => penalty.seat === seat)) return { kind: "penalty", icon: "close", text: "−1" };
  if (win?.seat === seat) return { kind: "won", icon: win.to_middle ? "pot" : "crown", text: `+${win.cards}` };
  const late = win?.behind.find((call) => call.seat === seat);
  return late ? { kind: "late", icon: "bolt", text: `${ms(late.margin_ms)} late` } : null;
}
