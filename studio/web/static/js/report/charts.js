// Charts made of lists, so that a screen reader gets every number.

import { isEven, isFair } from "../cards/balance.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { cardLink, fitsLink, inBatches } from "./parts.js";

const MOST_LABELS = 14;
const percent = (share) => `${Math.round(100 * share)}%`;
const tone = (fits, known) => (isEven(fits, known) ? "good" : isFair(fits, known) ? "fair" : "poor");

/** Bars are { value, label, spoken, tone }. */
function columns(bars) {
  const tallest = Math.max(1, ...bars.map(({ value }) => value));
  const every = Math.ceil(bars.length / MOST_LABELS);
  return h("ol.plain-list.columns", bars.map(({ value, label, spoken, tone }, index) =>
    h("li",
      h("span.visually-hidden", spoken),
      h("span.column", { "aria-hidden": true, style: `--size: ${value / tallest}` },
        h("b", value > 0 && value.toLocaleString("en")), h("i", { "data-tone": tone, hidden: !value })),
      h("span.column-label", { "aria-hidden": true }, index % every === 0 && label))));
}

const chart = (title, caption, ...content) => h("section.panel.chart", h("h2", title), h("p.muted", caption), content);
const axis = (...labels) => h("p.axis", { "aria-hidden": true }, labels.map((label) => h("span", label)));

export function sharesChart({ share_histogram: bands, cards_judged: judged, balance_note: note }) {
  const title = "How the cards split the faces";
  if (!judged) return chart(title, "No card has enough evidence for a score yet.");
  const bars = bands.map((value, band) => ({
    value,
    tone: tone(band + 0.5, bands.length),
    spoken: `Fitting ${percent(band / bands.length)} to ${percent((band + 1) / bands.length)} of the faces: ${counted(value, "card")}`,
  }));
  return chart(title, note,
    columns(bars), axis("Fits no one", "Half", "Everyone"));
}

export function lengthChart({ length, length_note: note }) {
  if (!length) return chart("How long a match takes", note);
  const usual = Math.round(length.mean_turns);
  const bars = length.histogram.map(({ turns, matches }) => ({
    value: matches,
    label: String(turns),
    tone: turns === usual ? "mean" : "plain",
    spoken: `${counted(turns, "turn")}: ${matches} of ${length.matches} matches`,
  }));
  return chart("How long a match takes", note, columns(bars), axis("", "Turns", ""));
}

export function cardBars({ cards, faces }) {
  const weakestFirst = cards.toSorted((a, b) => (a.balance ?? 2) - (b.balance ?? 2));
  return inBatches("ul.plain-list.card-bars", weakestFirst, 40, ({ id, text, share, fits, unknown }) =>
    h("li",
      h("a", { href: cardLink(id), dir: "auto" }, text),
      h("a.card-bar", { href: fitsLink(id) },
        h("span.track", { "data-scored": share !== null },
          share !== null && h("i", { "data-tone": tone(fits, faces - unknown), style: `--size: ${share}` })),
        h("span", share === null ? "No score yet" : `Fits ${fits} of ${faces - unknown}`))));
}
