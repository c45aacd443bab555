// One face, opened: its picture, name, bio and words.

import { redrawButton } from "../drawing/faces-page.js";
import { bindField } from "../editor/fields.js";
import { pack, uploadToPack, watch } from "../editor/pack.js";
import { onceSaved, settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { wordsField } from "../editor/words.js";
import { openDialog } from "../lib/dialogs.js";
import { $, $$, fill, h, icon } from "../lib/dom.js";
import { toast, toastError } from "../lib/toast.js";
import { photoTools } from "../people/photos.js";
import { alwaysDealSwitch } from "./always-deal.js";
import { cropFace } from "./crop.js";
import { removeForGood } from "./erasing.js";
import { flawAdvice } from "./flaws.js";
import { isUnnamed, wordsFor } from "./known.js";
import { reviewPhoto } from "./review.js";
import { isSamePerson } from "./same-person.js";
import { changeFace, deleteFaces, facePath, showPicture } from "./tiles.js";

const button = (symbol, label, onclick, style) => h("button.button", { class: style, onclick }, icon(symbol), label);

export function openFace(firstId) {
  const body = h(".face-details");
  const step = (label, symbol, by) =>
    h("button.button.quiet.square", { "aria-label": label, "data-instant": true, onclick: () => show(neighbour(by)) }, icon(symbol));
  const dialog = openDialog("Edit face", body);
  dialog.classList.add("face-dialog");
  $("h2", dialog).after(step("Previous face", "back", -1), step("Next face", "next", 1));
  let id;
  let release = () => {};

  const neighbour = (by) => pack.faces.at((pack.faces.indexOf(pack.face(id)) + by) % pack.faces.length).id;

  function show(nextId) {
    release();
    id = nextId;
    release = fillDetails(body, id, dialog);
  }

  show(firstId);
  // Focusing a field would bring up a phone's keyboard over the face.
  if (matchMedia("(pointer: fine)").matches) $(".face-name", body).focus();
  dialog.addEventListener("close", () => {
    release();
    $$("#faces li").find((item) => item.dataset.id === id)?.firstChild.focus();
  });
}

/** Gives the function that saves what is half typed and stops following the pack. */
function fillDetails(body, id, dialog) {
  let face = pack.face(id);
  let before = face;
  const picture = h("img", { alt: "", width: 512, height: 512 });
  const origin = h("p.small.muted", { dir: "auto" });
  const name = h("input.input.face-name", { dir: "auto", autocomplete: "off", autocapitalize: "words" });
  name.addEventListener("focus", () => isUnnamed({ name: name.value }) && name.select());
  const bio = h("textarea.input", { dir: "auto", rows: 2, placeholder: "One line that sums them up" });
  const complete = h("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => changeFace(face, { fully_tagged: complete.checked }).catch(toastError),
  });
  const alwaysDeal = alwaysDealSwitch(() => face);
  const photos = photoTools(id);
  const flaw = h("p.small.face-flaw");
  const file = h("input", { type: "file", accept: $("#pick-photos").accept, hidden: true, onchange: replacePhoto });
  const replace = button("photo", "Replace", () => file.click());
  const redraw = redrawButton(id);
  const others = button("people", "Others in this photo", () => reviewPhoto(face.photo), "quiet small");
  const whichCards = h("a.button", { href: `/packs/${pack.details.slug}/faces/fits?face=${encodeURIComponent(id)}` }, icon("target"), "Which cards fit this face?");
  const words = (kind, label) => wordsField({
    label,
    read: () => onceSaved(facePath(face), kind, pack.face(id)?.[kind]),
    suggestions: () => wordsFor(kind),
    onChange: (now, was) => changeFace(face, { [kind]: now }, { [kind]: was }),
  });

  /** A name or bio that was typed just before the photo was chosen is the newcomer's. */
  function newcomer() {
    const typed = ["name", "bio"].filter((field) => face[field] !== before[field]);
    return new URLSearchParams([["someone_else", 1], ...typed.map((field) => [`new_${field}`, face[field]])]);
  }

  async function replacePhoto() {
    const [photo] = file.files;
    if (!photo) return;
    const same = await isSamePerson(face, photo);
    if (same === null || !(await settle())) return void (file.value = "");
    replace.disabled = true;
    // A name typed while the photo is on its way would be cleared with the old person's.
    name.readOnly = bio.readOnly = !same;
    picture.classList.add("busy");
    try {
      const { people, step } = await uploadToPack(`${facePath(face)}/photo${same ? "" : `?${newcomer()}`}`, photo);
      const done = !same ? "Replaced with someone new." : face.tags.length ? "Photo replaced. Check that the tags still hold." : "Photo replaced.";
      toastUndo(people > 1 ? `That photo shows ${people} people, so we took the largest. Crop it to pick another.` : done, step);
      if (!same && isUnnamed(face)) name.focus();
    } catch (error) {
      toast(`${photo.name}: ${error.message}`, { bad: true });
    }
    [file.value, replace.disabled] = ["", false];
    name.readOnly = bio.readOnly = false;
    picture.classList.remove("busy");
  }

  function remove() {
    release();
    dialog.close();
    deleteFaces([face]);
  }

  fill(body,
    h(".face-picture", h(".tile", picture),
      h(".face-picture-tools", redraw, button("crop", "Crop", () => cropFace(face)), replace, others, file, origin, flaw),
      photos.element),
    h(".stack.face-words",
      h("label.field", h("span", "Name"), name),
      h("label.field", h("span", "Bio"), bio),
      alwaysDeal.element,
      words("tags", "Tags: what anyone can see"),
      words("traits", "Traits: what they seem like"),
      h("label.check", complete, h("span", h("b", "Fully tagged"),
        h("small", "On: whatever isn’t listed here counts as “no”. Off: the computer treats it as “don’t know”."))),
      whichCards),
    h(".row.face-removal", button("bin", "Delete", remove), button("warning", "Remove for good…", () => removeForGood(face), "quiet danger")));

  const fields = Object.entries({ name, bio }).map(([field, input]) =>
    bindField(input, { path: facePath(face), field, read: () => pack.face(id)?.[field] }));
  const stopWatching = watch(() => {
    if (!pack.face(id)) return dialog.close();
    face = pack.face(id);
    if ((face.photo ?? face.image) !== (before.photo ?? before.image)) before = face;
    whichCards.hidden = !pack.cards.length;
    showPicture(picture, face);
    complete.checked = face.fully_tagged;
    alwaysDeal.draw();
    photos.draw();
    flaw.textContent = flawAdvice(face);
    redraw.hidden = !face.drawing;
    others.hidden = face.source?.file === undefined;
    origin.textContent = face.source?.file ? `From ${face.source.file}` : "";
  });

  function release() {
    stopWatching();
    for (const field of fields.splice(0)) field.release();
  }

  return release;
}
