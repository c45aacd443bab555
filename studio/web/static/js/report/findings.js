// What the report found, each with a link to where it is fixed.

import { pack } from "../editor/pack.js";
import { h, icon } from "../lib/dom.js";
import { cardLink, faceTile, fitsLink, home, inBatches } from "./parts.js";

const SHOWN_FAULTS = 6;
const SHOWN_MINOR = 3;
const SHOWN_CARDS = 4;
const SHOWN_FACES = 12;
const KINDS = {
  fits_everyone: { title: "Cards that fit everyone", chip: "hot" },
  fits_no_one: { title: "Cards that fit no one", chip: "hot" },
  faces_alike: { title: "Faces that no card tells apart", chip: "hot", fixes: [["cards", "Add a card"], ["cards/fits", "Mark who fits"]] },
  look_alike: { title: "Photos that look alike", chip: "hot" },
  split_alike: { title: "Cards that split the faces alike", chip: "sun" },
  split_nearly_alike: { title: "Cards that split nearly alike", chip: "sun" },
  cards_without_evidence: { title: "Cards with too little evidence", chip: "sky", single: true },
  faces_without_evidence: {
    title: "Faces with too little evidence",
    chip: "sky",
    single: true,
    fixes: [["faces/tag", "Tag the faces"], ["look", "Let the computer look"]],
  },
};

const cardWithFixes = (card) =>
  h("li.card.finding-card",
    h("span", { dir: "auto" }, card.text),
    h("span.row",
      h("a", { href: cardLink(card.id), "aria-label": `Edit “${card.text}”` }, icon("edit"), "Edit"),
      h("a", { href: fitsLink(card.id), "aria-label": `Who fits? “${card.text}”` }, icon("target"), "Who fits?")));

function finding({ cards, faces, count }, { fixes = [] }) {
  const unlisted = count - cards.length - faces.length;
  return h(count > 1 ? "li.finding.group" : "li.finding",
    cards.length
      ? inBatches("ul.plain-list.finding-cards", cards.map(pack.card).filter(Boolean), SHOWN_CARDS, cardWithFixes)
      : inBatches("ul.plain-list.finding-faces", faces.map(pack.face).filter(Boolean), SHOWN_FACES, (face) => h("li", faceTile(face))),
    unlisted > 0 && h("p.muted.small", `${unlisted.toLocaleString("en")} more will be listed once these are fixed.`),
    fixes.length > 0 && h(".row", fixes.map(([path, label]) => h("a.button", { href: `${home}/${path}` }, label))));
}

export function findingSections({ findings, totals, coverage }) {
  return Object.entries(KINDS).map(([kind, look]) => {
    const found = findings.filter((each) => each.kind === kind);
    // With no evidence at all, the verdict has said it already.
    if (!found.length || (look.single && !coverage)) return null;
    const total = look.single ? found[0].count : totals[kind];
    return h("section.stack", { id: kind, "aria-labelledby": `${kind}-title`, style: `--wide: ${Math.min(3, total)}` },
      h("div",
        h("h2", { id: `${kind}-title` }, look.title, " ", h(`span.chip.${look.chip}`, total.toLocaleString("en"))),
        h("p.muted", found[0].advice, totals[kind] > found.length && ` These are the first ${found.length}.`)),
      inBatches(look.single ? "ul.plain-list" : "ul.plain-list.finding-list", found, look.chip === "sun" ? SHOWN_MINOR : SHOWN_FAULTS, (each) => finding(each, look)));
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
