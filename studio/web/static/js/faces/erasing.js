// "Remove for good", for a face in the pack or one that was deleted.

import { refresh, request, tileUrl } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { openDialog } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { evict } from "../lib/picture-cache.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { facePath } from "./tiles.js";

const names = (list) => new Intl.ListFormat("en").format(list.length > 6 ? [...list.slice(0, 5), `${list.length - 5} more`] : list);

const backupList = (backups) => h("ul", backups.map((name) => h("li", h("bdi", name))));

function consequences({ copies, neighbours, matches, cards, printed_words: printedWords, backups, stays }) {
  const where = copies.map(({ name, pack, binned }) => `${name} in “${pack}”${binned ? " (in the bin)" : ""}`);
  return [
    stays && h("li", "The drawing that came with the Studio stays."),
    copies.length > 0 && h("li", h("b", `These faces go too: ${where.join(", ")}.`)),
    neighbours.length > 0 && h("li", `Also in that photo: ${names(neighbours)}. They stay, but can no longer be cropped from it.`),
    matches > 0 && h("li", `${matches} ${matches > 1 ? "matches" : "match"} will show a placeholder, without their name.`),
    cards > 0 && h("li", `${counted(cards, "card")} ${cards > 1 ? "mention" : "mentions"} their name. Cards stay as you wrote them.`),
    printedWords > 0 && h("li", "Your printed rules mention their name, and stay as you wrote them. Change them under Print and play."),
    backups.length > 0 && h("li", backups.length > 1
      ? "These backups still hold the photo. Delete them yourself if it must go everywhere:"
      : "This backup still holds the photo. Delete it yourself if the photo must go everywhere:", backupList(backups)),
    h("li", "Packs that you exported, printed or sent to someone are out of the Studio’s reach."),
  ];
}

function pictureChoice(picture, name, onchange) {
  const { id, kind, goes, used_by: others } = picture;
  const verdict = kind === "neighbour" ? [`Blur ${name} out`, "Leave as it is"] : ["Erase", "Keep"];
  const noun = kind === "photo" ? "photo" : "tile";
  return h("label.erasing-picture", { "data-kind": kind },
    h("img", { src: tileUrl(picture), alt: "" }),
    h("span.erasing-verdict", h("input", { type: "checkbox", checked: goes, "data-key": id, onchange }), h("b", verdict[goes ? 0 : 1])),
    h("span.small.muted", others.length ? [h("bdi", names(others)), `’s ${noun}`] : `Their ${noun}`));
}

/** Calls `resolve` with the Studio's answer, or null. What is sent is always the plan that is on the screen. */
function review(face, path, first, resolve) {
  const choices = new Map();
  const [pictures, effects, problem] = [h(".erasing-pictures"), h("ul.erasing-list"), h("p.notice", { role: "alert", hidden: true })];
  const chosen = (goes) => [...choices].filter(([, each]) => each === goes).map(([id]) => id);
  let [plan, asking] = [first, null];

  function draw(message) {
    fill(pictures, plan.pictures.map((picture) => pictureChoice(picture, face.name, ({ target }) => {
      choices.set(picture.id, target.checked);
      lookAgain();
    })));
    fill(effects, consequences(plan));
    Object.assign(problem, { hidden: !message, textContent: message ?? "" });
    remove.disabled = false;
  }

  async function lookAgain(message) {
    remove.disabled = true;
    const query = new URLSearchParams([...choices].map(([id, goes]) => [goes ? "erase" : "spare", id]));
    const mine = asking = request("GET", `${path}?${query}`, undefined, { timeout: 0 }).catch((error) => error);
    const answer = await mine;
    if (mine !== asking) return;
    if (answer instanceof Error) {
      // The ticks go back to the last plan, and so must what is sent with it.
      for (const { id, goes } of plan.pictures) choices.set(id, goes);
      return draw(answer.message);
    }
    plan = answer;
    draw(message);
  }

  async function erase() {
    remove.disabled = cancel.disabled = pictures.inert = true;
    try {
      resolve(await request("POST", path, { erase: chosen(true), spare: chosen(false), seal: plan.seal }, { timeout: 0 }));
      dialog.close();
    } catch (error) {
      cancel.disabled = pictures.inert = false;
      refresh();
      if (error.body?.unfinished || error.status === 404 || !dialog.open) {
        toastError(error);
        resolve(error.body?.unfinished ? error.body : null);
        return dialog.close();
      }
      cancel.focus();
      if (error.status === 409) await lookAgain(error.message);
      else draw(error.message);
    }
  }

  const remove = h("button.button.danger", { onclick: erase }, "Remove for good");
  const cancel = h("button.button", { "data-closes": true, autofocus: true }, "Cancel");
  draw();
  const dialog = openDialog(`Remove ${face.name} for good?`,
    h("p", h("b", "This cannot be undone."), " Untick a picture to spare it."),
    effects, pictures, h(".erasing-foot", problem, h(".row.end", remove, cancel)));
  dialog.classList.add("erasing-dialog");
  dialog.addEventListener("close", () => cancel.disabled || resolve(null));
}

/** Resolves to whether the face was removed. */
export async function removeForGood(face) {
  const path = `${facePath(face)}/erasure`;
  try {
    if (!(await settle())) return false;
    const plan = await request("GET", path, undefined, { timeout: 0 });
    const done = await new Promise((resolve) => review(face, path, plan, resolve));
    if (!done) return false;
    if (done.unfinished) return true;
    const { backups, pictures } = done;
    evict(pictures.filter(({ goes }) => goes).map(tileUrl));
    toast(`${face.name} was removed for good.${backups.length ? ` ${counted(backups.length, "backup")} still ${backups.length > 1 ? "hold" : "holds"} the photo.` : ""}`);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}
