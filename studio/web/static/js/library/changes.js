// The server draws the list of changes; this keeps it in step with undo, reset and other tabs.

import { pack, watch } from "../editor/pack.js";
import { $ } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";
import "./reset.js";

const revisionOf = (element) => Number(element.dataset.revision);

async function redraw() {
  if (pack.revision <= revisionOf($("#changes"))) return;
  const response = await fetch(location.pathname);
  const fresh = $("#changes", new DOMParser().parseFromString(await response.text(), "text/html"));
  if (!fresh || revisionOf(fresh) <= revisionOf($("#changes"))) return;
  const hadFocus = $("#changes").contains(document.activeElement);
  $("#changes").replaceWith(fresh);
  if (hadFocus) $("#main").focus();
}

watch(() => redraw().catch(toastError));
