// @ts-check
// The maker's tabs, one for each group of choices, with the locks that Shuffle heeds.

import { $, fill, h, icon, pageData } from "../lib/dom.js";
import { controlPicker, presetPicker } from "./choices.js";
import { showThumbnail } from "./thumbnails.js";
import { newSeed } from "./work.js";

/** @typedef {import("./work.js").Drawing} Drawing */
/** @typedef {import("./choices.js").Control} Control */
/** @typedef {import("./choices.js").Picker} Picker */
/** @typedef {{ key: string, label: string, controls: Control[], presets?: { key: string, label: string }[] }} Tab */

const menu = pageData("menu");
/** @type {Tab[]} */
const TABS = [
  { key: "moods", label: "Mood", controls: [], presets: menu.moods },
  { key: "types", label: "Type", controls: [], presets: menu.types },
  ...menu.groups,
];
const CONTROLS = new Map(TABS.flatMap(({ controls }) => controls.map((control) => [control.key, control])));
const PAINTS = new Set(Object.values(menu.paints).flat());
// Elsewhere the model's hair stays black, so that far fewer thumbnails need drawing.
const SHOW_HAIR_COLOUR = new Set(["hair", "beard", "moustache"]);

/**
 * What each tab's picture shows. A tab that is not here shows its colours.
 * @type {Record<string, [string, string]>}
 */
const EMBLEMS = {
  moods: ["preset", "laughing"], types: ["preset", "goth"], head: ["head", "oval"], build: ["build", "average"],
  hair: ["hair", "afro"], eyes: ["eyes", "open"], brows: ["brows", "lifted"], nose: ["nose", "neat"], mouth: ["mouth", "grin"],
  whiskers: ["moustache", "handlebar"], eyewear: ["eyewear", "cat-eye"], hat: ["hat", "beret"], clothes: ["top", "hoodie"],
  prop: ["prop", "binoculars"], pose: ["tilt", "13"],
};

/** @param {Control} control */
function wheel({ choices }) {
  const colours = choices.map(({ swatch }) => swatch).filter(Boolean);
  const slices = [0, 1, 2, 3, 4, 5].map((n) => `${colours[Math.floor(((n + 0.5) * colours.length) / 6)]} ${60 * n}deg ${60 * n + 60}deg`);
  return `background: conic-gradient(${slices.join(", ")})`;
}

/**
 * Gives the function that shows a drawing's choices.
 * @param {{ tab: string, locked: string[] }} place Changed here, and kept by the caller.
 * @param {object} options
 * @param {string} options.thumbnails Their address.
 * @param {(action: import("./work.js").Action) => void} options.act
 * @param {() => void} options.onMove
 * @returns {Picker["update"]}
 */
export function mountTabs(place, { thumbnails, act, onMove }) {
  const panel = $("#maker-panel");
  /** @type {Map<string, Picker[]>} */
  const built = new Map();
  /** @type {Parameters<Picker["update"]> | null} */
  let shown = null;
  let lastPreset = "";

  /** @type {import("./choices.js").ThumbnailUrl} */
  function thumbnailUrl(key, value, drawing) {
    const hair = SHOW_HAIR_COLOUR.has(key) ? drawing.hair_colour : "black";
    return `${thumbnails}/${key}?${new URLSearchParams({ value: `${value}`, skin: `${drawing.skin}`, hair: `${hair}`, v: menu.version })}`;
  }

  /** @param {string} key */
  function tapPreset(key) {
    act({ do: "preset", key, seed: key === lastPreset ? newSeed() : 0 });
    lastPreset = key;
  }

  /** A part's colours follow it. @param {Tab} tab */
  function pickersOf({ label, controls, presets }) {
    if (presets) return [presetPicker(label, presets, thumbnailUrl, tapPreset)];
    const keys = controls.flatMap(({ key }) => [key, ...(menu.paints[key] ?? [])]);
    return keys.map((each) => controlPicker(/** @type {Control} */ (CONTROLS.get(each)), {
      isPaint: PAINTS.has(each), thumbnailUrl, onPick: (key, value) => act({ do: "pick", key, value }),
    }));
  }

  const lock = h("button.chip.maker-lock", {
    onclick() {
      const others = place.locked.filter((key) => key !== place.tab);
      place.locked = others.length < place.locked.length ? others : [...others, place.tab];
      drawLocks();
      onMove();
    },
  });

  function drawLocks() {
    const tab = TABS.find(({ key }) => key === place.tab);
    lock.setAttribute("aria-pressed", String(place.locked.includes(place.tab)));
    lock.setAttribute("aria-label", `Lock ${tab?.label.toLowerCase()} when shuffling`);
    TABS.forEach(({ key }, index) => buttons[index].classList.toggle("locked", place.locked.includes(key)));
  }

  /** @param {Tab} tab */
  function open(tab) {
    place.tab = tab.key;
    const pickers = built.get(tab.key) ?? pickersOf(tab);
    built.set(tab.key, pickers);
    TABS.forEach((each, index) => {
      buttons[index].setAttribute("aria-selected", String(each === tab));
      buttons[index].tabIndex = each === tab ? 0 : -1;
    });
    panel.setAttribute("aria-labelledby", `tab-${tab.key}`);
    fill(panel, !tab.presets && lock, pickers.map(({ element }) => element));
    panel.scrollTop = 0;
    const [strip, button] = [$("#maker-tabs"), buttons[TABS.indexOf(tab)]];
    strip.scrollLeft = button.offsetLeft - (strip.clientWidth - button.offsetWidth) / 2;
    drawLocks();
    if (shown) update(...shown);
  }

  /** @type {Picker["update"]} */
  function update(...latest) {
    shown = latest;
    for (const picker of built.get(place.tab) ?? []) picker.update(...latest);
  }

  const buttons = TABS.map((tab) => {
    const emblem = EMBLEMS[tab.key];
    const picture = emblem ? h("img", { alt: "", width: 144, height: 144 }) : h("i", { style: wheel(tab.controls[0]) });
    if (emblem) showThumbnail(picture, thumbnailUrl(...emblem, { skin: "tan", hair_colour: "black" }));
    return h("button.maker-tab", { role: "tab", "data-tab": tab.key, "aria-controls": panel.id, onclick: () => { open(tab); onMove(); } },
      h("span.maker-thumbnail", picture), h("span.maker-locked", icon("lock")), h("small", { id: `tab-${tab.key}` }, tab.label));
  });

  $("#maker-tabs").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const at = TABS.findIndex(({ key }) => key === place.tab);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const button = buttons[(to + TABS.length) % TABS.length];
    button.click();
    button.focus();
  });

  fill(lock, icon("lock"), "Lock");
  fill($("#maker-tabs"), buttons);
  open(TABS.find(({ key }) => key === place.tab) ?? TABS[0]);
  return update;
}
