// Ticking the keepers in a list of any length. Only the part that is on show is in the page.

import { $, fill, h, syncList } from "../lib/dom.js";
import { searchFor, searchKey } from "../lib/search.js";
import { counted, limits } from "../lib/text.js";
import { deck, repeatKey } from "./cards.js";
import { lineRow, redrawLine, usable } from "./picker-line.js";
import { nameRemover } from "./picker-names.js";

const PART = 50;
const SEARCH_PAUSE_MS = 120;
const FLAGS = { "too long": "Too long", "near repeat": "Near repeats", repeat: "Repeats" };

const number = (value) => value.toLocaleString("en");

/** A line is reworded in place, so its key is kept with the text that it was made from. */
function searchKeyOf(line) {
  if (line.searched !== line.text) [line.searched, line.searchKey] = [line.text, searchKey(line.text)];
  return line.searchKey;
}

function select(label, options, onchange) {
  const choices = options.map(([value, text, selected]) => h("option", { value, selected: Boolean(selected) }, text));
  return h("select.input", { "aria-label": label, onchange: ({ target }) => onchange(target.value) }, choices);
}

/**
 * One column of a list; `list` is the server's preview. `onAdd` gets the ticked cards in the list's own order.
 * `others()` gives the pickers of other columns that the author has worked on, whose ticks can be added too.
 */
export function picker(list, { onColumn, onAdd, others }) {
  const isChat = list.kind === "chat";
  const noun = isChat ? "message" : "line";
  const [secrets, named] = [new Set(list.private), new Set(list.named)];
  const lines = list.lines.map(([text, sender, status, like, score, ticked], index) => {
    const [rewrite, face] = list.rewrites[index] ?? [];
    return {
      id: String(index), text, sender, status, like, score, ticked: Boolean(ticked), reactions: list.reactions[index],
      isPrivate: secrets.has(index), hasName: named.has(index), remark: text, rewrite, face, rewritten: false, fits: true,
    };
  });
  const rank = (line) => (line.status === "repeat" ? Math.min(-100, line.score) : line.score + (line.ticked ? 100 : 0));
  const likelyFirst = isChat ? [...lines].sort((a, b) => rank(b) - rank(a)) : lines;
  const filter = { query: "", sender: "", view: "all" };
  let matching = [];
  let shown = PART;
  let typing;
  let touched = false;
  const leftBehind = new Set();
  const ticked = () => lines.filter((line) => line.ticked).map((line) => ({ text: line.text, face: line.rewritten && line.fits && line.face }));

  const rows = h("ul.picker-lines.plain-list");
  const more = h("button.button", { onclick: showMore });
  const nothing = h("p.empty", lines.length ? `No ${noun} matches.` : "There is nothing in this one. Try another.");
  const scroller = h(".picker-scroll", list.notes.length > 0 && h("ul.picker-notes.small", list.notes.map((note) => h("li", note))), rows, nothing, more);
  const tickAll = h("button.button.quiet", { onclick: () => tick(true) });
  const tickNone = h("button.button.quiet", { onclick: () => tick(false) }, "Untick");
  const leftOut = h("p.small.grow", { role: "status" });
  const add = h("button.button.primary.big", { onclick: () => onAdd([...ticked(), ...fromOthers()]) });
  const also = h(".picker-also");
  const names = nameRemover(lines, () => {
    touched = true;
    draw();
  });
  const onTick = (line) => {
    names.follow([line]);
    changed();
  };
  const context = { lines, senders: list.senders.map(([name]) => name), onChange: changed, onTick };

  function narrow(changes) {
    const { query, sender, view } = Object.assign(filter, changes);
    const found = searchFor(query);
    const inView = (line) => (view in FLAGS ? line.status === view : view !== "ticked" || line.ticked);
    matching = (view === "order" ? lines : likelyFirst).filter((line) =>
      inView(line) && (sender === "" || line.sender === Number(sender)) && (!query || found(searchKeyOf(line))));
    shown = PART;
    scroller.scrollTop = 0;
    draw();
  }

  function draw() {
    syncList(rows, matching.slice(0, shown), (line) => lineRow(line, context), redrawLine);
    nothing.hidden = matching.length > 0;
    more.hidden = matching.length <= shown;
    more.textContent = `Show more (${number(matching.length - shown)} to go)`;
    tickAll.textContent = `Tick all ${number(matching.filter((line) => usable(line) && !line.isPrivate).length)}`;
    tally();
  }

  function showMore() {
    const first = shown;
    shown += 2 * PART;
    draw();
    $("input:enabled, button", rows.children[first]).focus();
  }

  function tick(on) {
    for (const line of matching) line.ticked = on && usable(line) && (line.ticked || !line.isPrivate);
    names.follow(matching);
    touched = true;
    draw();
  }

  function changed() {
    touched = true;
    tally();
  }

  function fromOthers() {
    const cards = others().filter((other) => !leftBehind.has(other)).flatMap((other) => other.ticked());
    const seen = new Set(cards.length ? ticked().map(({ text }) => repeatKey(text)) : []);
    return cards.filter(({ text }) => !seen.has(repeatKey(text)) && seen.add(repeatKey(text)));
  }

  function otherColumn(other) {
    const count = other.ticked().length;
    const onchange = () => {
      if (!leftBehind.delete(other)) leftBehind.add(other);
      tally();
    };
    return count > 0 && h("label", h("input", { type: "checkbox", checked: !leftBehind.has(other), onchange }),
      h("span", `Also add the ${number(count)} ticked in `, h("bdi", other.label)));
  }

  function tally() {
    const counts = { ticked: 0, unticked: 0, "too long": 0, repeat: 0 };
    for (const line of lines) counts[line.ticked ? "ticked" : usable(line) || !line.text ? "unticked" : line.status]++;
    counts.ticked += fromOthers().length;
    const room = limits.MAX_CARDS - deck.cards.length;
    const reasons = [
      counts["too long"] && `${number(counts["too long"])} too long`,
      counts.repeat && counted(counts.repeat, "repeat"),
      counts.unticked && `${number(counts.unticked)} not ticked`,
    ].filter(Boolean);
    const full = counts.ticked > room || (counts.ticked === room && counts.unticked > 0);
    leftOut.classList.toggle("problem", full);
    fill(leftOut, full && `The pack has room for ${counted(room, "more card")}. `, reasons.length > 0 && `Leaving out: ${reasons.join(", ")}.`);
    names.draw();
    add.textContent = `Add ${counted(counts.ticked, "card")}`;
    add.disabled = !counts.ticked || counts.ticked > room;
  }

  function summary() {
    const from = list.senders.length > 1 ? ` from ${number(list.senders.length)} people` : "";
    const advice = lines.some((line) => line.ticked) ? "The likeliest cards are first, and ticked." : "Tick the ones that would make cards.";
    return [h("b", `${counted(lines.length, noun)}${from}. `), isChat ? advice : "Untick any that you don’t want."];
  }

  const flagged = Object.entries(FLAGS).map(([status, label]) => [status, label, lines.filter((line) => line.status === status).length]);
  const views = [
    ["all", isChat ? "Likeliest first" : "All lines"],
    ...(isChat ? [["order", "Oldest first"]] : []),
    ["ticked", "Ticked"],
    ...flagged.filter(([, , count]) => count).map(([status, label, count]) => [status, `${label} (${number(count)})`]),
  ];
  const columns = select(isChat ? "Chat" : "Column", list.columns.map((label, index) => [index, label, index === list.column]), onColumn);
  columns.classList.add("picker-column");
  const senders = [["", "Everyone"], ...list.senders.map(([name, count], index) => [index, `${name} (${number(count)})`])];
  const search = h("input.input", {
    type: "search", dir: "auto", placeholder: "Search", "aria-label": `Search the ${noun}s`,
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => narrow({ query: search.value }), SEARCH_PAUSE_MS);
    },
  });

  narrow({});
  const elements = [
    h("p.picker-summary", { tabindex: -1 }, summary()),
    list.columns.length > 1 && h("label.picker-columns", h("b", isChat ? "Chat" : "The cards are in"), columns),
    h(".picker-filters", search,
      list.senders.length > 1 && select("Sender", senders, (sender) => narrow({ sender })),
      select("Show", views, (view) => narrow({ view })),
      h(".picker-ticks", tickAll, tickNone)),
    names.element,
    scroller,
    also,
    h(".picker-foot", leftOut, add),
  ];

  function showIn(parent) {
    columns.value = list.column;
    fill(also, others().map(otherColumn));
    tally();
    fill(parent, elements);
  }

  return { label: list.columns[list.column], ticked, touched: () => touched, showIn };
}
