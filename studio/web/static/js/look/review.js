// Suggested tags, ticked to begin with, shown by tag or by face.

import { pack, tileUrl } from "../editor/pack.js";
import { recall, remember } from "../lib/device.js";
import { $, $$, fill, h, icon, pageData } from "../lib/dom.js";

const BROADER = new Map(Object.entries(pageData("broader")));
const MEMORY = `unticked:${pack.details.slug}`;
const list = $("#look-suggestions");
/** Kept on this device until confirmed, so that a reload loses no checking. */
const unticked = new Set(recall(MEMORY) ?? []);
/** Each is { face, tag, key }. */
let guesses = [];
let drawn = "";

const isTicked = ({ key }) => !unticked.has(key);
const within = (tag, category) => (BROADER.get(tag) ?? [tag]).includes(category);

function groupedBy(keyOf) {
  const groups = new Map();
  for (const guess of guesses) groups.set(keyOf(guess), [...(groups.get(keyOf(guess)) ?? []), guess]);
  return [...groups.values()];
}

/** Someone with no hat has no cap, and someone with a cap has a hat. */
function tick(chosen, on) {
  const tags = new Map(chosen.map(({ face, tag }) => [face.id, tag]));
  for (const { face, tag, key } of guesses) {
    if (!tags.has(face.id)) continue;
    if (on && within(tags.get(face.id), tag)) unticked.delete(key);
    if (!on && within(tag, tags.get(face.id))) unticked.add(key);
  }
  remember(MEMORY, [...unticked]);
  showTicks();
}

function showTicks() {
  for (const button of $$("[aria-pressed]", list)) button.setAttribute("aria-pressed", isTicked(button.dataset));
  const someTicked = new Set(guesses.filter(isTicked).map(({ tag }) => tag));
  for (const button of $$("[data-tag]", list)) button.textContent = someTicked.has(button.dataset.tag) ? "Untick all" : "Tick all";
  $("#look-ticked").textContent = `${guesses.filter(isTicked).length} of ${guesses.length} ticked`;
}

const toggle = (guess) => ({ "data-key": guess.key, "aria-pressed": true, onclick: () => tick([guess], !isTicked(guess)) });
const picture = (face) => [
  h("img", { src: tileUrl(face), alt: "", loading: "lazy", width: 512, height: 512, draggable: "false" }),
  h("span.tile-name", { dir: "auto" }, face.name),
];

const byTag = () => groupedBy(({ tag }) => tag).sort((a, b) => b.length - a.length).map((group) =>
  h(".look-tag", { role: "group", "aria-label": group[0].tag },
    h(".row",
      h("h3", group[0].tag),
      h("button.button.quiet.small", { "data-tag": group[0].tag, onclick: () => tick(group, !group.some(isTicked)) })),
    h(".look-tiles", group.map((guess) => h("button.tile", toggle(guess), picture(guess.face), h("span.look-tick", icon("check"), icon("close")))))));

const byFace = () => groupedBy(({ face }) => face.id).map((group) =>
  h(".look-face", { role: "group", "aria-label": group[0].face.name },
    h(".tile", picture(group[0].face)),
    h(".row", group.map((guess) => h("button.chip", toggle(guess), icon("check"), icon("close"), guess.tag)))));

function draw() {
  const order = $("#look-order :checked").value;
  const wanted = JSON.stringify([order, guesses.map(({ key, face }) => [key, face.name])]);
  if (wanted === drawn) return;
  drawn = wanted;
  list.dataset.order = order;
  fill(list, order === "tag" ? byTag() : byFace());
  showTicks();
}

/** `suggestions` are tags by face id. */
export function showSuggestions(suggestions) {
  const tags = new Map(Object.entries(suggestions));
  guesses = pack.faces.flatMap((face) =>
    (tags.get(face.id) ?? []).map((tag) => ({ face, tag, key: `${face.id} ${face.image.slice(0, 8)} ${tag}` })));
  draw();
}

export const verdicts = () => Object.fromEntries(groupedBy(({ face }) => face.id).map((group) =>
  [group[0].face.id, Object.fromEntries(group.map((guess) => [guess.tag, isTicked(guess)]))]));

/** The ticks stay on this page, so that an undo brings them back as they were. */
export const forgetTicks = () => remember(MEMORY, []);

$("#look-order").addEventListener("change", draw);
