// A pack's own page: its name, description, content note and credits.

import { bindCount, bindField } from "../editor/fields.js";
import { pack, request, watch } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { $ } from "../lib/dom.js";
import { limits } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import "./cover.js";
import "./reset.js";

for (const field of ["name", "description", "content_note", "author", "version", "licence"]) {
  bindField($(`#${field}`), { path: "", field, read: () => pack.details[field] });
}
for (const field of ["description", "content_note"]) {
  watch(bindCount($(`#${field}`), $(`#${field}-count`), limits.MAX_DESCRIPTION_CHARS));
}

/** These act on the stored pack, so they wait for the last edit. Offline, they say so and do nothing. */
async function afterSaving(act) {
  if (await settle()) request("GET", "").then(act, toastError);
}

const cleared = new WeakSet();
$(".about").addEventListener("submit", (event) => {
  const form = event.target;
  if (cleared.delete(form)) return;
  event.preventDefault();
  afterSaving(() => {
    cleared.add(form);
    // Unlike submit(), this lets second-press.js hold back a form that is already on its way.
    form.requestSubmit();
  });
});
$("[data-after-saving]")?.addEventListener("click", (event) => {
  const { href } = event.currentTarget;
  event.preventDefault();
  afterSaving(() => location.assign(href));
});
