// Text fields that save themselves.

import { h } from "../lib/dom.js";
import { countChars, tidy } from "../lib/text.js";
import { watch } from "./pack.js";
import { save } from "./saving.js";

const PAUSE_MS = 900;

/**
 * Save a field as it is typed in, and follow changes made elsewhere while it is untouched.
 * `read()` gives the stored text; the edit is PATCH `path` with { set, was }.
 * Gives { commit, release }; call `release` when the field leaves the page.
 */
export function bindField(input, { path, field, read }) {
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
    if (stored === undefined || sending || tidy(input.value) !== base) return;
    if (stored !== base) input.value = base = stored;
  }

  async function commit() {
    clearTimeout(timer);
    const [was, text] = [base, tidy(input.value)];
    if (text === was) return complain(null);
    base = text;
    sending++;
    try {
      await save("PATCH", path, { set: { [field]: text }, was: { [field]: was } });
      complain(null);
    } catch (error) {
      if (base === text) base = was;
      complain(`Not saved. ${error.message}`);
    }
    sending--;
    follow();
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
  update();
  return update;
}
