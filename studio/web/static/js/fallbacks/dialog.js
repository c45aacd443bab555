// @ts-check
// Gives <dialog> its showModal(), close() and `open` in Safari before 15.4. css/parts.css has the look.

const FOCUSABLE = ":is(button, input, select, textarea, a[href], [tabindex='0']):not(:disabled)";

/**
 * The open dialogs, the topmost last.
 * @type {{ dialog: HTMLElement, backdrop: HTMLElement, opener: Element | null }[]}
 */
let shown = [];

const topmost = () => shown[shown.length - 1]?.dialog;

/** @param {HTMLElement} dialog */
const stops = (dialog) => [.../** @type {NodeListOf<HTMLElement>} */ (dialog.querySelectorAll(FOCUSABLE))].filter((each) => each.getClientRects().length);

/** @param {HTMLElement} dialog */
function show(dialog) {
  if (dialog.hasAttribute("open")) return;
  const backdrop = Object.assign(document.createElement("div"), { className: "plain-backdrop" });
  // The long press that opened a dialog ends on its backdrop, and must not close it.
  backdrop.onpointerdown = () => { backdrop.onclick = () => "stays" in dialog.dataset || hide(dialog); };
  shown.push({ dialog, backdrop, opener: document.activeElement });
  dialog.before(backdrop);
  dialog.classList.add("plain-dialog");
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) dialog.setAttribute(name, value);
  const all = stops(dialog);
  (all.find((each) => each.hasAttribute("autofocus")) ?? all[0])?.focus();
}

/** @param {HTMLElement} dialog */
function hide(dialog) {
  const entry = shown.find((each) => each.dialog === dialog);
  if (!entry) return;
  const wasOnTop = dialog === topmost();
  shown = shown.filter((each) => each !== entry);
  entry.backdrop.remove();
  dialog.removeAttribute("open");
  // Safari gives a tap's focus to the <main> around a button, and must not scroll to that.
  if (wasOnTop && entry.opener instanceof HTMLElement) entry.opener.focus({ preventScroll: true });
  setTimeout(() => dialog.dispatchEvent(new Event("close")));
}

/** @param {KeyboardEvent} event */
function keepKeysInside(event) {
  const dialog = topmost();
  if (!dialog || event.defaultPrevented) return;
  if (event.key === "Escape" && dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) {
    // The page's own shortcuts must still see that a dialog took this key.
    setTimeout(() => hide(dialog));
  }
  if (event.key !== "Tab") return;
  const all = event.shiftKey ? stops(dialog).reverse() : stops(dialog);
  if (dialog.contains(document.activeElement) && document.activeElement !== all[all.length - 1]) return;
  event.preventDefault();
  all[0]?.focus();
}

const prototype = Object.getPrototypeOf(document.createElement("dialog"));

if (!("showModal" in prototype)) {
  Object.defineProperties(prototype, {
    showModal: { value: /** @this {HTMLElement} */ function () { show(this); } },
    close: { value: /** @this {HTMLElement} */ function () { hide(this); } },
    open: { get: /** @this {HTMLElement} */ function () { return this.hasAttribute("open"); } },
  });
  addEventListener("keydown", keepKeysInside);
}

export {};
