// @ts-check
// A visit to another page to fix a finding, which ends back at the Report.

import { pack } from "../editor/pack.js";
import { settle } from "../editor/saving.js";

/** The kind of finding that this page was opened for, if any. */
export const errand = new URLSearchParams(location.search).get("for");

/** Resolves to false if the fix could not be saved, and so the page stays. */
export async function backToReport() {
  if (!(await settle())) return false;
  location.assign(`/packs/${/** @type {any} */ (pack).details.slug}/report#${encodeURIComponent(errand ?? "")}`);
  return true;
}
