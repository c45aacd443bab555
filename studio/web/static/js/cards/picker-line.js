// One line of a previewed list: its tick, what is wrong with it, and rewording it.

import { bindCount } from "../editor/fields.js";
import { fill, h, icon } from "../lib/dom.js";
import { limits, tidy } from "../lib/text.js";
import { repeatKey, tooLong, twinOf } from "./cards.js";

export const usable = (line) => line.status === "ok" || line.status === "near repeat";

/** "Dave would…" gives the game away, so it can become "This person would…". */
function withoutName(text, senders) {
  const [, first, rest] = text.match(/^@?(\p{L}{2,}) (.+)/u) ?? [];
  const named = first && senders.some((name) => name.split(" ")[0].toLowerCase() === first.toLowerCase());
  return named ? `This person ${rest}` : null;
}

function reword(line, typed, lines) {
  const text = tidy(typed);
  const key = repeatKey(text);
  const wanted = line.ticked || !usable(line);
  const twin = twinOf(text) ?? lines.find((other) => other.ticked && other !== line && (other.key ??= repeatKey(other.text)) === key);
  const status = !text ? "empty" : tooLong(text) ? "too long" : twin ? "repeat" : "ok";
  Object.assign(line, { text, key, status, like: twin?.text });
  line.ticked = wanted && usable(line);
}

function flag(line) {
  const twin = (label, style) => [h("span.chip", { class: style }, label), h("q", { dir: "auto" }, line.like)];
  if (line.status === "too long") return h("span.chip.hot", tooLong(line.text));
  if (line.status === "repeat") return twin("Repeat of");
  return line.status === "near repeat" && twin("Much like", "sun");
}

export function lineRow(line, { lines, senders, onChange }) {
  const box = h("input", { type: "checkbox", onchange: () => { line.ticked = box.checked; onChange(); } });
  const words = h("span.line-text", { dir: "auto" });
  const about = h(".line-about.small");
  const editing = h(".line-editing");
  const pencil = h("button.button.quiet.square", { "aria-label": "Reword", onclick: () => edit().focus() }, icon("edit"));
  const row = h("li.line", h("label", box, words), pencil, editing, about);

  function draw() {
    const anonymous = !editing.firstChild && usable(line) && withoutName(line.text, senders);
    row.dataset.status = line.status;
    words.textContent = line.text;
    Object.assign(box, { checked: line.ticked, disabled: !usable(line) });
    fill(about, line.sender !== null && h("bdi.muted", senders[line.sender]), flag(line), anonymous && h("button.chip", {
      onclick() {
        line.ticked = true;
        change(anonymous);
        box.focus();
      },
    }, "Make it “This person…”"));
  }

  function change(text) {
    reword(line, text, lines);
    draw();
    onChange();
  }

  function edit() {
    const count = h("span.count");
    const input = h("textarea.input", {
      value: line.text, rows: 3, dir: "auto", "aria-label": "Reword this line",
      oninput: () => change(input.value),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        if (!usable(line)) return;
        fill(editing);
        row.classList.remove("editing");
        box.focus();
      },
    });
    bindCount(input, count, limits.MAX_CARD_CHARS);
    fill(editing, input, count);
    row.classList.add("editing");
    return input;
  }

  if (line.status === "too long") edit();
  draw();
  return row;
}
