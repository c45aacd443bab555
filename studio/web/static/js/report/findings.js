// What the report found, each with the buttons that clear it.

import { pack } from "../editor/pack.js";
import { h, icon } from "../lib/dom.js";
import * as fix from "./fixes.js";
import { faceTile, inBatches } from "./parts.js";

const SHOWN_FAULTS = 6;
const SHOWN_MINOR = 3;
const SHOWN_CARDS = 4;
const SHOWN_FACES = 12;
/** `each` are the fixes on every card or face of a finding, and `whole` is one for all of it. */
const KINDS = {
  rewritten: { title: "Rewritten cards to check", chip: "hot", whole: fix.askSameJoke, each: [] },
  fits_everyone: { title: "Cards that fit everyone", chip: "hot", each: [fix.edit, fix.whoFits] },
  fits_no_one: { title: "Cards that fit no one", chip: "hot", each: [fix.edit, fix.whoFits] },
  faces_alike: { title: "Faces that no card tells apart", chip: "hot", each: [fix.tellApart] },
  look_alike: { title: "Photos that look alike", chip: "hot", each: [fix.changePhoto, fix.deleteFace] },
  too_narrow: { title: "Cards that would help most if broadened", chip: "sun", shown: SHOWN_FAULTS, each: [fix.addWord, fix.edit, fix.whoFits] },
  too_broad: { title: "Cards that fit too many", chip: "sun", each: [fix.edit, fix.whoFits] },
  split_alike: { title: "Cards that split the faces alike", chip: "sun", each: [fix.edit, fix.whoFits, fix.deleteCard] },
  split_nearly_alike: { title: "Cards that split nearly alike", chip: "sun", each: [fix.edit, fix.whoFits, fix.deleteCard] },
  cards_without_evidence: { title: "Cards with too little evidence", chip: "sky", single: true, whole: fix.judgeAll, each: [fix.edit, fix.whoFits] },
  faces_without_evidence: { title: "Faces with too little evidence", chip: "sky", single: true, each: [fix.whichCards] },
};

function finding(found, { each, whole }, scores) {
  const { kind, cards, faces, count } = found;
  const unlisted = count - cards.length - faces.length;
  const fixes = (row) => each.map((make) => make(row, found));
  const cardWithFixes = (card) =>
    h("li.card.finding-card",
      h("span", { dir: "auto" }, card.text),
      kind.startsWith("too_") && h("small", scores.get(card.id)),
      h("span.row", fixes(card)));
  return h(count > 1 || whole ? "li.finding.group" : "li.finding",
    cards.length
      ? inBatches("ul.plain-list.finding-cards", cards.map(pack.card).filter(Boolean), SHOWN_CARDS, cardWithFixes)
      : inBatches("ul.plain-list.finding-faces.with-fixes", faces.map(pack.face).filter(Boolean), SHOWN_FACES, (face) => h("li", faceTile(face), fixes(face))),
    unlisted > 0 && h("p.muted.small", `${unlisted.toLocaleString("en")} more will be listed once these are fixed.`),
    whole?.(found));
}

export function findingSections({ findings, totals, coverage, cards, faces }) {
  const scores = new Map(cards.map(({ id, fits, unknown }) => [id, `Fits ${fits} of ${faces - unknown}`]));
  return Object.entries(KINDS).map(([kind, look]) => {
    const found = findings.filter((each) => each.kind === kind);
    // With no evidence at all, the verdict has said it already.
    if (!found.length || (look.single && !coverage)) return null;
    const total = look.single ? found[0].count : totals[kind];
    const shown = look.shown ?? (look.chip === "sun" ? SHOWN_MINOR : SHOWN_FAULTS);
    return h("section.stack", { id: kind, "aria-labelledby": `${kind}-title`, style: `--wide: ${Math.min(3, total)}` },
      h("div",
        h("h2", { id: `${kind}-title`, tabindex: -1 }, look.title, " ", h(`span.chip.${look.chip}`, total.toLocaleString("en"))),
        h("p.muted", found[0].advice, totals[kind] > found.length && ` These are the first ${found.length}.`)),
      inBatches(look.single ? "ul.plain-list" : "ul.plain-list.finding-list", found, shown, (each) => finding(each, look, scores)));
  });
}

/** What was looked for and not found. It claims nothing that the evidence cannot show. */
export function allClear({ totals, cards_judged: judged, faces, length }) {
  const clear = [
    judged > 0 && faces > 1 && !totals.fits_everyone && !totals.fits_no_one && "Every scored card rules someone out",
    length && !totals.faces_alike && "The cards tell every scored face apart",
    faces > 1 && !totals.look_alike && "No two photos look alike",
  ].filter(Boolean);
  return clear.length > 0 && h("ul.plain-list.row.all-clear", clear.map((text) => h("li", icon("check"), text)));
}
