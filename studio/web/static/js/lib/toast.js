// Short messages at the foot of the page.

import { $, $$, h } from "./dom.js";

const MOST = 3;

export function fadeLater(element) {
  setTimeout(() => element.remove(), 3500 + 45 * element.textContent.length + ($("button", element) ? 3000 : 0));
}

/** An open dialog covers the page, so it gets a shelf of its own. */
function shelf() {
  const dialog = $$("dialog[open]").pop();
  if (!dialog) return $("#toasts");
  return $(":scope > .toasts", dialog) ?? addShelf(dialog);
}

/** What is still being said when the dialog closes moves to the shelf beneath. */
function addShelf(dialog) {
  const own = dialog.appendChild(h(".toasts", { role: "status" }));
  dialog.addEventListener("close", () => [...own.children].forEach(shelve));
  return own;
}

function shelve(element) {
  const parent = shelf();
  for (const other of [...parent.children]) if (other.textContent === element.textContent) other.remove();
  parent.append(element);
  if (parent.children.length > MOST) parent.firstElementChild.remove();
}

/** `action` is { label, run }. */
export function toast(message, { bad = false, action } = {}) {
  const button = action && h("button", { onclick: () => { element.remove(); action.run(); } }, action.label);
  const element = h(bad ? ".toast.bad" : ".toast", h("span", message), button);
  shelve(element);
  fadeLater(element);
}

export const toastError = (error) => toast(error.message, { bad: true });
