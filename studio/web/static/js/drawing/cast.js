// @ts-check
// Draw a cast: characters are shown first, any of them can be rerolled, and then all join as one step.

import { pack, request } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { openDialog } from "../lib/dialogs.js";
import { $, fill, h, icon, syncList } from "../lib/dom.js";
import { counted, limits, newId, tidy } from "../lib/text.js";
import { draftOf } from "./drafts.js";
import { newSeed } from "./work.js";

/** @typedef {{ name: string, drawing: object, picture: string }} Member */
/** A `wanted` place is waiting for somebody new. @typedef {{ id: string, wanted: boolean, member?: Member, typed?: string }} Place */

const MOST = 48;
const FOR_A_FULL_PACK = 4;
// They arrive a row at a time.
const AT_ONCE = 4;
const AGES = { "": "Anybody", teen: "Teenagers", child: "Children" };

const newPlace = () => ({ id: newId(), wanted: true });

export function drawCast() {
  const { faces, details } = /** @type {any} */ (pack);
  const draft = draftOf(`${details.slug}/cast`, "");
  const missing = Math.max(0, limits.MIN_FACES - faces.length);
  const most = Math.max(1, Math.min(MOST, limits.MAX_FACES - faces.length));
  /** @type {{ places: Place[], age: string }} */
  const state = draft.read() ?? { places: [], age: "" };
  const size = Math.min(most, missing || state.places.length || FOR_A_FULL_PACK);
  while (state.places.length < size) state.places.push(newPlace());
  let [drawing, adding, added] = [false, false, false];

  const list = h("ul.plain-list.cast", { "aria-label": "The cast", "data-instant": true });
  const problem = h("p.problem", { role: "alert" });
  const number = h("b", { role: "status" });
  const fewer = h("button.button.square", { "aria-label": "Fewer", onclick: () => change(() => state.places.length > 1 && state.places.pop()) }, "−");
  const more = h("button.button.square", { "aria-label": "More", onclick: () => change(() => state.places.length < most && state.places.push(newPlace())) }, "+");
  const addAll = h("button.button.primary.big", { id: "add-cast", onclick: add });
  const rerollAll = () => state.places.forEach((place) => (place.wanted = true));
  const ages = Object.entries(AGES).map(([age, label]) =>
    h("label", h("input", { type: "radio", name: "age", checked: age === state.age, onchange: () => change(() => { state.age = age; rerollAll(); }) }), h("span", label)));
  const dialog = openDialog("Draw a cast",
    h(".row.cast-head",
      h(".segments", { role: "radiogroup", "aria-label": "Ages" }, ages),
      h("p.small.muted.grow", "Tap anyone to get somebody else. You can redraw them later."),
      h(".row.cast-number", { "data-instant": true }, fewer, number, more)),
    list,
    h(".row.between.cast-foot", problem, h("button.button", { "data-instant": true, onclick: () => change(rerollAll) }, icon("shuffle"), "All new"), addAll));
  dialog.classList.add("cast-dialog");

  /** @param {Place} place */
  const newTile = (place) => h("li.tile",
    h("button.cast-reroll", { onclick: () => change(() => (place.wanted = true)) }, h("img", { alt: "", width: 256, height: 256 }), h("span", icon("shuffle"))),
    h("input.tile-name", { dir: "auto", autocomplete: "off", oninput: (/** @type {any} */ event) => { place.typed = event.target.value; draft.write(state); } }));

  /** @type {(tile: any, place: Place) => void} */
  function drawTile(tile, { member, wanted, typed }) {
    const [image, name] = [$("img", tile), $("input", tile)];
    tile.setAttribute("aria-busy", String(wanted));
    $("button", tile).setAttribute("aria-label", `Reroll ${member?.name ?? ""}`.trim());
    name.setAttribute("aria-label", `Name of ${member?.name ?? "this character"}`);
    if (member && image.getAttribute("src") !== member.picture) image.src = member.picture;
    const text = typed ?? member?.name ?? "";
    if (name.value !== text) name.value = text;
  }

  function draw() {
    syncList(list, state.places, newTile, /** @type {() => void} */ (drawTile));
    number.textContent = state.places.length;
    fewer.setAttribute("aria-disabled", state.places.length <= 1);
    more.setAttribute("aria-disabled", state.places.length >= most);
    addAll.setAttribute("aria-disabled", adding || drawing);
    const label = adding ? "Adding…" : `Add ${counted(state.places.length, "face")}`;
    if (addAll.textContent !== label) fill(addAll, icon("check"), label);
    draft.write(added ? null : state);
  }

  const named = () => state.places.flatMap(({ member, typed }) => (member ? { name: tidy(typed ?? "") || member.name, drawing: member.drawing } : []));
  const waiting = () => state.places.filter((place) => place.wanted);

  /** @param {() => unknown} how */
  async function change(how) {
    if (adding) return;
    how();
    if (drawing) return draw();
    [drawing, problem.textContent] = [true, ""];
    try {
      while (waiting().length && dialog.open) {
        draw();
        const [places, age] = [waiting().slice(0, AT_ONCE), state.age];
        const { cast } = await request("POST", "/cast/proposal", { count: places.length, seed: newSeed(), cast: named(), age });
        if (age === state.age) places.forEach((place, index) => Object.assign(place, { member: cast[index], wanted: false }));
      }
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
    drawing = false;
    if (dialog.open) draw();
  }

  async function add() {
    if (adding || drawing) return;
    if (waiting().length) return change(() => {});
    [adding, problem.textContent] = [true, ""];
    draw();
    try {
      if (!(await settle())) return;
      const { faces: ids, step } = await request("POST", "/cast", { cast: named() }, { timeout: 0 });
      added = true;
      dialog.close();
      toastUndo(ids.length ? `Drew ${counted(ids.length, "face")}.` : "The pack has them already.", step);
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    } finally {
      adding = added;
      draw();
    }
  }

  change(() => {});
  return dialog;
}
