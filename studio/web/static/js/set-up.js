// Shows the parts of the set-up form that the chosen way to play needs.

import { $, $$, pageData } from "./lib/dom.js";
import { tidy } from "./lib/text.js";

const form = $("#set-up");
const names = $$("#names .field");
const computers = $("[name=computers]");
const [fewestPlayers, mostPlayers, usualComputers] = ["fewestPlayers", "mostPlayers", "usualComputers"].map((name) => Number(form.dataset[name]));
const limit = $("[name=setting-rating]");
const limitHint = limit?.nextElementSibling.textContent;
const limitNotes = pageData("limit-notes");
let people = 2;

function update() {
  const mode = form.elements.mode.value;
  for (const part of $$("[data-modes]")) part.hidden = part.disabled = !part.dataset.modes.split(" ").includes(mode);
  names.forEach((field, index) => (field.hidden = $("input", field).disabled = index >= people));
  if (computers) {
    const here = mode === "local" ? people : 1;
    const [fewest, most] = [Math.max(0, fewestPlayers - here), mostPlayers - here];
    for (const option of computers.options) option.disabled = option.index < fewest || option.index > most;
    computers.selectedIndex = Math.min(most, Math.max(fewest, computers.selectedIndex));
    $("#more-people").disabled = people >= mostPlayers;
    $("#fewer-people").disabled = people <= 2;
  }
  // An online room gets its computers in the lobby, and their settings with them.
  const anyComputers = mode === "computer" || (mode === "local" && computers?.selectedIndex > 0);
  for (const part of $$("[data-needs-computers]")) part.hidden = part.disabled = !anyComputers;
  $("#pack-note").textContent = $("[name=pack]:checked")?.dataset.note ?? "";
  for (const nudge of $$("[data-unnamed-in]")) nudge.hidden = nudge.dataset.unnamedIn !== $("[name=pack]:checked")?.value;
  $("#go-label").textContent = mode === "online" ? "Open the room" : "Deal";
  checkNames();
  if (limit) checkLimit();
}

function checkLimit() {
  const { note, too_few: tooFew = false } = limitNotes[$("[name=pack]:checked")?.value]?.[limit.value] ?? {};
  Object.assign(limit.nextElementSibling, { textContent: note ?? limitHint, className: tooFew ? "problem" : "muted" });
  limit.setCustomValidity(tooFew ? note : "");
}

/** As the Studio will, but before the page and what was typed on it are left behind. */
function checkNames() {
  const taken = new Set();
  for (const input of $$("#names input:enabled")) {
    const name = tidy(input.value).toLowerCase().replace(/(?<=.)[.!?… ]+$/, "");
    input.setCustomValidity(name === "you" ? "The game says “You” to every player. Use a name or a nickname."
      : name && taken.has(name) ? `Someone here is already called ${tidy(input.value)}. Add an initial, or use a nickname.` : "");
    taken.add(name);
  }
}

// After Back, browsers restore some fields, and only once this script has run. So the page keeps them all itself.
const choices = $$("input:not([type=hidden]), select", form);
const isTicked = ({ type }) => type === "radio" || type === "checkbox";
const keyOf = (field) => `${field.name}:${isTicked(field) ? field.value : names.indexOf(field.closest(".field"))}`;

function keep() {
  const values = choices.map((field) => [keyOf(field), isTicked(field) ? field.checked : field.value]);
  history.replaceState({ people, values: Object.fromEntries(values) }, "");
}

function restore(kept) {
  ({ people } = kept);
  for (const field of choices) {
    const value = kept.values[keyOf(field)];
    if (value !== undefined) field[isTicked(field) ? "checked" : "value"] = value;
  }
}

function suggestComputers() {
  if (computers) computers.selectedIndex = form.elements.mode.value === "computer" ? usualComputers : 0;
}

function changePeople(by) {
  people += by;
  update();
  keep();
  $("input", names[people - 1]).focus();
}

$("#more-people")?.addEventListener("click", () => changePeople(1));
$("#fewer-people")?.addEventListener("click", () => changePeople(-1));
form.addEventListener("change", ({ target }) => {
  if (target.name === "mode") suggestComputers();
  update();
  keep();
});
form.addEventListener("input", checkNames);
if (history.state) restore(history.state);
else suggestComputers();
update();
