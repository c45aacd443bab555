// What people answered and flipped in finished matches, and clearing it.

import { pack, request } from "../editor/pack.js";
import { confirmed } from "../lib/dialogs.js";
import { $, fill, h, icon } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { faceTile, inBatches } from "./parts.js";

const SIDES = [["Yes", 1], ["No", -1], ["People disagreed", 0]];
const NOTES = {
  none: "Nothing yet. When a match ends, what people answered and flipped shows here, and the computer uses it.",
  some: "The computer goes by these where your marks and tags say nothing. An answer counts 1, a flip or a judgment in Hot Seat ½, and a face left standing ¼.",
};

const tally = ([yes, no]) => h("span.tile-note", yes > 0 && h("span", `${yes} yes `), no > 0 && h("span", `${no} no`));

async function forget(body, what, redraw) {
  if (!(await confirmed("Clear what was learned?", `The computer forgets ${what}. This cannot be undone.`, "Clear"))) return;
  try {
    await request("DELETE", "/lessons", body);
  } catch (error) {
    return toastError(error);
  }
  toast("Cleared.");
  await redraw();
  $("#lessons-title").focus();
}

function lesson({ key, question, faces }, redraw) {
  const verdicts = Object.entries(faces).filter(([id]) => pack.face(id));
  const sides = SIDES
    .map(([label, sign]) => [label, verdicts.filter(([, [yes, no]]) => Math.sign(yes - no) === sign)])
    .filter(([, side]) => side.length);
  const details = h("details.grow",
    h("summary",
      h("b", { dir: "auto" }, question), " ",
      h("span.muted.small", sides.map(([label, side]) => `${label}: ${counted(side.length, "face")}`).join(" · "))),
    h(".lesson-sides", sides.map(([label, side]) => h("div",
      h("h3", label),
      h("ul.plain-list.finding-faces", side.map(([id, counts]) => h("li", faceTile(pack.face(id), tally(counts)))))))));
  const onclick = () => forget({ question: key }, `how people answered “${question}”`, redraw);
  return h("li.lesson", details, h("button.button.quiet.square", { onclick, "aria-label": `Clear “${question}”` }, icon("bin")));
}

export function drawLessons(lessons, redraw) {
  $("#lessons").hidden = false;
  $("#forget-all").hidden = !lessons.length;
  $("#forget-all").onclick = () => forget({ all: true }, "all that matches with this pack have taught it", redraw);
  $("#lessons-note").textContent = lessons.length ? NOTES.some : NOTES.none;
  fill($("#lessons-list"), lessons.length > 0 && inBatches("ul.plain-list.panel.lesson-list", lessons, 12, (each) => lesson(each, redraw)));
}
