// The question that is asked when two tabs have changed the same thing.

import { choose } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { pack } from "./pack.js";

function inWords(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value?.constructor !== Object) return [value].flat().join(", ") || "(empty)";
  if (!Object.keys(value).length) return "Nobody picked yet";
  const names = pack.faces.filter(({ id }) => value[id] === true).map(({ name }) => name);
  return `Fits ${names.join(", ") || "nobody"}`;
}

/** Resolves to "mine", "theirs" or, where it is offered, "both". */
export async function askWhich(mine, theirs, offerBoth) {
  const version = (title, value) => h(".notice", h("b", title), h("p", { dir: "auto" }, inWords(value)));
  const choices = [
    { label: "Keep the other", value: "theirs" },
    ...(offerBoth ? [{ label: "Keep both", value: "both" }] : []),
    { label: "Keep mine", value: "mine", style: "primary" },
  ];
  let answer = null;
  // Closing the question would throw one version away, so it comes back until it is answered.
  while (answer === null) {
    const versions = h(".stack", { tabindex: -1 }, version("In this tab", mine), version("In the other", theirs));
    const asking = choose("This was changed in another tab", versions, choices);
    // It may open in the middle of a sentence, and the next space must not press a button.
    versions.focus();
    answer = await asking;
  }
  return answer;
}
