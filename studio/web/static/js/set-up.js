// Shows the parts of the set-up form that the chosen way to play needs.

import { $, $$ } from "./lib/dom.js";

const form = $("#set-up");
const names = $$("#names .field");
const computers = $("[name=computers]");
const mostPlayers = Number(form.dataset.mostPlayers);
let people = 2;

function update() {
  const mode = form.elements.mode.value;
  for (const part of $$("[data-modes]")) part.hidden = part.disabled = !part.dataset.modes.split(" ").includes(mode);
  names.forEach((field, index) => (field.hidden = $("input", field).disabled = index >= people));
  if (computers) {
    const here = mode === "local" ? people : 1;
    const [fewest, most] = [Math.max(0, 2 - here), mostPlayers - here];
    for (const option of computers.options) option.disabled = option.index < fewest || option.index > most;
    computers.selectedIndex = Math.min(most, Math.max(fewest, computers.selectedIndex));
    $("#more-people").disabled = people >= mostPlayers;
    $("#fewer-people").disabled = people <= 2;
  }
  $("#pack-note").textContent = $("[name=pack]:checked")?.dataset.note ?? "";
  $("#go-label").textContent = mode === "online" ? "Open the room" : "Deal";
}

function suggestComputers() {
  if (computers) computers.selectedIndex = form.elements.mode.value === "computer" ? 2 : 0;
}

function changePeople(by) {
  people += by;
  update();
  $("input", names[people - 1]).focus();
}

$("#more-people")?.addEventListener("click", () => changePeople(1));
$("#fewer-people")?.addEventListener("click", () => changePeople(-1));
form.addEventListener("change", ({ target }) => {
  if (target.name === "mode") suggestComputers();
  update();
});
suggestComputers();
update();
