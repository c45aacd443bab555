// @ts-check
// The controls that download the workbook and bring it back, on any page of the editor.

import { settle } from "../editor/saving.js";
import { $$, h } from "../lib/dom.js";
import { reviewWorkbook } from "./review.js";

// An edit that was still on its way would be missing from the workbook.
for (const link of $$("[data-downloads-workbook]")) {
  link.addEventListener("click", async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await settle()) h("a", { href: link.href, download: "" }).click();
  });
}

const field = h("input", { type: "file", id: "workbook-file", accept: ".xlsx,.ods,.xls,.xlsb,.csv,.tsv", hidden: true });
document.body.append(field);
field.addEventListener("change", () => {
  const [file] = field.files;
  field.value = "";
  if (file) reviewWorkbook(file);
});

for (const button of $$("[data-picks-workbook]")) button.addEventListener("click", () => field.click());
