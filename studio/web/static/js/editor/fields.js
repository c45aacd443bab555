// Text fields that save themselves.

import { h } from "../lib/dom.js";
import { countChars, tidy } from "../lib/text.js";
import { toast } from "../lib/toast.js";
import { watch } from "./pack.js";
import { save } from "./saving.js";

const PAUSE_MS = 900;

const sayLost = (text, error) => toast(`${text ? `“${text}” was not` : "Not"} saved. ${error.message}`, { bad: true });

/**
 * Save a field as it is typed in, and follow changes made elsewhere while it is untouched.
 * `read()` gives the stored text; the edit is PATCH `path` with { set, was }.
 * Gives { commit, release }; call `release` when the field leaves the page.
 * Optional: `allows(text)` holds back text that would be refused, `keepBoth` is as for `save`,
 * and `onLost(text, error)` gets text that was refused after the field had left.
 */
export function bindField(input, { path, field, read, allows = () => true, keepBoth, onLost = sayLost }) {
  const problem = h("p.problem.small", { role: "alert", hidden: true });
  // What the typing started from: sent as `was`, so that a newer value is never overwritten unseen.
  let base = read();
  let sending = 0;
  let timer;

  function complain(message) {
    problem.textContent = message ?? "";
    problem.hidden = !message;
    input.setAttribute("aria-invalid", Boolean(message));
    if (message) input.after(problem);
  }

  function follow() {
    const stored = read();
    if (stored === undefined || sending || stored === base || tidy(input.value) !== base) return;
    input.value = base = stored;
    input.dispatchEvent(new Event("editor:followed"));
  }

  async function commit() {
    clearTimeout(timer);
    const [was, text] = [base, tidy(input.value)];
    if (text === was) return complain(null);
    if (!allows(text)) return;
    const body = { set: { [field]: text }, was: { [field]: was } };
    base = text;
    sending++;
    try {
      await save("PATCH", path, body, { keepBoth });
      complain(null);
    } catch (error) {
      // The queue corrects `was` when an earlier edit of this field was refused too.
      if (base === text) base = body.was[field];
      if (listening.signal.aborted) onLost(text, error);
      else complain(`Not saved. ${error.message}`);
    }
    sending--;
    if (!listening.signal.aborted) follow();
  }

  const listening = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: listening.signal });
  input.value = base;
  on(input, "input", () => {
    clearTimeout(timer);
    // An emptied field is usually about to be retyped.
    if (tidy(input.value)) timer = setTimeout(commit, PAUSE_MS);
  });
  on(input, "blur", commit);
  on(window, "editor:leaving", commit);
  on(input, "keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      commit();
    }
  });
  const stopWatching = watch(follow);
  return {
    commit,
    release() {
      listening.abort();
      stopWatching();
      return commit();
    },
  };
}

/** Keep `output` showing "41 / 200" for `input`. Gives the function that updates it. */
export function bindCount(input, output, most) {
  const update = () => {
    const count = countChars(input.value);
    output.textContent = `${count} / ${most}`;
    output.classList.toggle("problem", count > most);
  };
  input.addEventListener("input", update);
  input.addEventListener("editor:followed", update);
  update();
  return update;
}
