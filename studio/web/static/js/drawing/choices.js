// @ts-check
// One control of the maker: a row of colours or a grid of pictures, as radio buttons.

import { $, $$, h } from "../lib/dom.js";
import { showThumbnail } from "./thumbnails.js";

/** @typedef {import("./work.js").Drawing} Drawing */
/** @typedef {{ value: string | number, label: string, swatch: string }} Choice */
/** @typedef {{ key: string, label: string, kind: "picture" | "colour" | "number", choices: Choice[] }} Control */
/** @typedef {(key: string, value: string | number, drawing: Drawing) => string} ThumbnailUrl */
/** @typedef {{ element: HTMLElement, update: (drawing: Drawing, paintable: string[]) => void }} Picker */

// The thumbnails of these cannot tell the choices apart.
const CAPTIONED = new Set(["age", "gender"]);

/** @type {(control: Control, value: string | number) => Choice | undefined} */
function chosen({ kind, choices }, value) {
  if (kind !== "number") return choices.find((each) => each.value === value);
  const away = (/** @type {Choice} */ choice) => Math.abs(Number(choice.value) - Number(value));
  return [...choices].sort((one, other) => away(one) - away(other))[0];
}

/**
 * @param {Control} control
 * @param {object} options
 * @param {boolean} options.isPaint Whether it shows only while it has something to colour.
 * @param {ThumbnailUrl} options.thumbnailUrl
 * @param {(key: string, value: string | number) => void} options.onPick
 * @returns {Picker}
 */
export function controlPicker(control, { isPaint, thumbnailUrl, onPick }) {
  const { key, kind, choices } = control;
  const captioned = kind === "number" || CAPTIONED.has(key);
  const labels = choices.map(({ value, label, swatch }) =>
    h("label.maker-choice", { title: label },
      h("input", { type: "radio", name: key, "aria-label": label, onchange: () => onPick(key, value) }),
      kind === "colour"
        ? h("span.maker-swatch", { class: swatch ? null : "none", style: swatch && `background: ${swatch}` })
        : h("span.maker-thumbnail", h("img", { alt: "", width: 144, height: 144, draggable: "false" })),
      captioned && h("small", { "aria-hidden": "true" }, label)));
  const current = h("span", { "aria-hidden": "true" });
  const element = h("fieldset.maker-control", h("legend", control.label, !captioned && current), h(".maker-choices", { class: captioned ? "captioned" : kind }, labels));

  /** @type {Picker["update"]} */
  function update(drawing, paintable) {
    element.hidden = isPaint && !paintable.includes(key);
    const choice = chosen(control, drawing[key]);
    current.textContent = choice?.label.replace(`${control.label} `, "") ?? "";
    choices.forEach((each, index) => ($("input", labels[index]).checked = each === choice));
    $$("img", element).forEach((image, index) => showThumbnail(image, thumbnailUrl(key, choices[index].value, drawing)));
  }

  return { element, update };
}

/**
 * Moods or types. A second tap gives a variation.
 * @param {string} title
 * @param {{ key: string, label: string }[]} presets
 * @param {ThumbnailUrl} thumbnailUrl
 * @param {(key: string) => void} onTap
 * @returns {Picker}
 */
export function presetPicker(title, presets, thumbnailUrl, onTap) {
  const buttons = presets.map(({ key, label }) =>
    h("button.maker-choice", { onclick: () => onTap(key) },
      h("span.maker-thumbnail", h("img", { alt: "", width: 144, height: 144, draggable: "false" })), h("small", label)));
  const element = h("fieldset.maker-control", h("legend", title, h("span", "Tap again for another")), h(".maker-choices", buttons));
  return {
    element,
    update: (drawing) => $$("img", element).forEach((image, index) => showThumbnail(image, thumbnailUrl("preset", presets[index].key, drawing))),
  };
}
