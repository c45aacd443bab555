// Behaviour that any page gets by marking an element.

import "./fallbacks/dialog.js";
import "./fallbacks/height.js";
import { share } from "./lib/nearby.js";
import { fadeLater } from "./lib/toast.js";

document.querySelectorAll("#toasts .toast").forEach((toast) => fadeLater(toast));

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
  if (target.closest("[data-goes-back]")) history.back();
  const sharing = target.closest("[data-shares]");
  if (sharing) share(sharing.dataset.shares === "true", () => location.reload());
});

// A press on the backdrop closes a dialog. A drag that merely ends there does not.
let backdropOf = null;
document.addEventListener("click", ({ target }) => target === backdropOf && target.close());
document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  backdropOf = null;
  if (target.localName !== "dialog" || "stays" in target.dataset) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) backdropOf = target;
});
