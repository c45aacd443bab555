// @ts-check
// Copying or moving the selected faces or cards to another pack, or to a new one.

import { openDialog } from "../lib/dialogs.js";
import { $, h, icon } from "../lib/dom.js";
import { counted, newId, tidy } from "../lib/text.js";
import { toastError } from "../lib/toast.js";
import { request } from "./pack.js";
import { settle } from "./saving.js";
import { toastUndo } from "./undo.js";

const TIMEOUT_MS = 120_000;
/** Sorting a pack into another takes many rounds, so the last choice is offered again. */
let lastTarget = "";

/** @param {{ slug: string, name: string, faces: number, cards: number }} pack */
const choiceOf = ({ slug, name, faces, cards }) => h("label.check",
  h("input", { type: "radio", name: "target", value: slug, checked: slug === lastTarget }),
  h("span.grow", h("b", { dir: "auto" }, name), " ", h("small", `${counted(faces, "face")} · ${counted(cards, "card")}`)));

/**
 * @param {"face" | "card"} noun
 * @param {string[]} ids
 * @param {(ids: string[]) => void} onSent Given those that went.
 */
export async function sendDialog(noun, ids, onSent) {
  const listed = (await settle()) && (await request("GET", "/send").catch(toastError));
  if (!listed || $("dialog[open]")) return;
  const fresh = h("input", { type: "radio", name: "target", value: "" });
  const name = h("input.input", { "aria-label": "Name of the new pack", placeholder: "Its name", dir: "auto", autocomplete: "off", oninput: () => (fresh.checked = true) });
  const problem = h("p.problem", { role: "alert" });
  /** @type {Map<string, string>} An order keeps its id, so that trying again after a lost answer counts once. */
  const orders = new Map();
  let sending = false;

  /** @param {boolean} move */
  async function send(move) {
    if (sending) return;
    const to = $(":checked", dialog).value;
    if (!to && !tidy(name.value)) {
      problem.textContent = "Name the new pack, or choose another.";
      return name.focus();
    }
    const order = { [`${noun}s`]: ids, move, ...(to ? { to } : { new: name.value }) };
    const key = JSON.stringify(order);
    if (!orders.has(key)) orders.set(key, newId());
    [sending, dialog.ariaBusy, problem.textContent] = [true, "true", ""];
    try {
      const reply = await request("POST", "/send", { ...order, id: orders.get(key) }, { timeout: TIMEOUT_MS });
      lastTarget = reply.to.slug;
      dialog.close();
      const rest = reply.left_behind && ` The rest stayed: ${reply.left_behind}.`;
      toastUndo(`${move ? "Moved" : "Copied"} ${reply.summary} to “${reply.to.name}”.${rest}`, reply.step);
      onSent(reply.sent);
    } catch (error) {
      if (dialog.open) problem.textContent = /** @type {Error} */ (error).message;
      else toastError(error);
    }
    [sending, dialog.ariaBusy] = [false, null];
  }

  const dialog = openDialog(`Copy or move ${counted(ids.length, noun)}`,
    h("fieldset.targets", { oninput: () => (problem.textContent = "") },
      h("legend.visually-hidden", "To which pack"),
      h(".new-target", h("label.check", fresh, h("b", "A new pack")), name),
      listed.packs.map(choiceOf)),
    h(".stack.dialog-foot", problem, h(".row.end",
      h("button.button", { onclick: () => send(true) }, icon("next"), "Move"),
      h("button.button.primary", { onclick: () => send(false) }, icon("copy"), "Copy"))));
  dialog.classList.add("many-dialog");
  fresh.checked = !$(":checked", dialog);
  $(":checked", dialog).focus();
}
