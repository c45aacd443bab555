// Text that the server refused. It stays on the page, across a reload too, until the author has dealt with it.

import { pack } from "../editor/pack.js";
import { recall, remember } from "../lib/device.js";
import { $, fill, h } from "../lib/dom.js";
import { counted } from "../lib/text.js";

const STORE = `left-out:${pack.details.slug}`;
let lines = recall(STORE, []);

function show(next) {
  lines = next;
  remember(STORE, lines.length ? lines : null);
  $("#left-out").hidden = !lines.length;
  fill($("#left-out"),
    h(".row.between", h("b", { role: "alert" }, `${counted(lines.length, "card")} could not be saved`),
      h("button.button", { onclick: () => show([]) }, "Dismiss")),
    h("ul.plain-list", lines.map((line) => h("li.row",
      h(".grow", h("b", { dir: "auto" }, line.text), h("p.small", line.reason)),
      h("button.button", { onclick: () => rewrite(line) }, "Rewrite")))));
}

function rewrite(line) {
  const input = $("#new-card");
  input.value = `${input.value} ${line.text}`.trim();
  input.dispatchEvent(new Event("input"));
  input.focus();
  show(lines.filter((each) => each !== line));
}

export const leaveOut = (refused) => show([...lines, ...refused.map(([text, reason]) => ({ text, reason }))]);

export const keepRefused = (text, error) => leaveOut([[text, error.message]]);

addEventListener("editor:refused", (event) => {
  const { path, text, error } = event.detail;
  if (!text || !path.startsWith("/cards")) return;
  event.preventDefault();
  keepRefused(text, error);
});

show(lines);
