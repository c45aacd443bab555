// The oldest browsers that the pages must work in. static/js/browser-check.js turns older ones away.

export const GUESTS = { safari_ios: "15", safari: "15", chrome: "90", chrome_android: "90", firefox: "98" };
export const OWNER = { safari_ios: "16.4", safari: "16.4", chrome: "111", chrome_android: "111", firefox: "121" };

const properties = (...names) => names.map((name) => `css.properties.${name}`);

/** Features that may be used though some of those browsers lack them. `only` names the files that allow for it. */
export const EXCUSED = [
  { why: "js/fallbacks/dialog.js supplies them", features: ["html.elements.dialog", "api.HTMLDialogElement.showModal", "api.HTMLDialogElement.close", "api.HTMLDialogElement.open", "css.selectors.backdrop"] },
  { why: "Reached through navigator.wakeLock and .userActivation, which are checked", features: ["api.WakeLock", "api.WakeLockSentinel", "api.UserActivation"] },
  { why: "The button is only there if fullscreenEnabled", only: ["room/menu.js"], features: ["api.Document.fullscreenEnabled", "api.Document.fullscreenElement", "api.Document.exitFullscreen", "api.Element.requestFullscreen"] },
  { why: "It asks first", only: ["room/avatar.js"], features: ["javascript.builtins.Intl.Segmenter"] },
  { why: "It asks first", only: ["room/screen-awake.js"], features: ["api.Navigator.wakeLock"] },
  { why: "It only asks", only: ["browser-check.js"], features: ["css.selectors.has", "javascript.regular_expressions.lookbehind_assertion"] },
  { why: "The browser draws its own focus ring", only: [".css"], features: ["css.selectors.focus-visible"] },
  { why: "An iPhone has no mouse, and never asks before leaving a page", features: [...properties("cursor", "resize"), "api.Element.wheel_event", "api.Window.beforeunload_event"] },
  { why: "Hints for a phone's camera and keyboard", features: ["html.elements.input.capture", "html.global_attributes.autocapitalize", "html.global_attributes.autocorrect"] },
  { why: "The browser offers files in place of a folder", features: ["html.elements.input.webkitdirectory"] },
  {
    why: "Polish: the page is whole without it",
    features: [
      ...properties("accent-color", "box-decoration-break", "content-visibility", "field-sizing", "forced-color-adjust", "overscroll-behavior"),
      ...properties("scroll-behavior", "scrollbar-width", "text-size-adjust", "text-wrap"),
      "css.selectors.selection",
    ],
  },
];
