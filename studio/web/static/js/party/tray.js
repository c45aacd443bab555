// The Guests tab: what has arrived, and accepting or rejecting it.

import { pack, request, tileUrl } from "../editor/pack.js";
import { toastUndo } from "../editor/undo.js";
import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialogs.js";
import { $, fill, h, icon, pageData, syncList } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { invitation } from "./invite.js";
import { follow } from "./live.js";

const POLL_MS = 1500;
const { slug } = pack.details;
const STATE = `/api/packs/${slug}/party`;
const change = follow(STATE, POLL_MS, draw);
const post = (step, body = {}) => change(request("POST", `/party/${step}`, body, { timeout: 0 }));
const catchUp = () => change(api("GET", STATE)).catch(toastError);
let waiting = [];
let shownLink;

const idsOf = (items) => items.map(({ id }) => id);

const inWords = (items) => ["face", "joke"]
  .map((kind) => [items.filter((item) => item.kind === kind).length, kind])
  .filter(([number]) => number)
  .map((each) => counted(...each))
  .join(" and ");

async function accept(items) {
  const { what, stayed, step } = await post("accept", { ids: idsOf(items) });
  if (what) toastUndo(`Added ${what}`, step);
  if (stayed.length) toast(stayed.length === 1 ? `Still in the tray: ${stayed[0]}` : `${stayed.length} are still in the tray. Each says why.`, { bad: true });
  else if (!what) toast("That was no longer in the tray.");
}

async function reject(items) {
  const { what } = await post("reject", { ids: idsOf(items) });
  toast(what ? `Rejected ${what}` : "That was no longer in the tray.");
}

function newItem(item) {
  const button = (style, symbol, verb, settle) =>
    h(`button.button.${style}`, { "data-verb": verb, "aria-label": `${verb} ${item.text}`, title: verb, onclick: () => settle([item]).catch(toastError) }, icon(symbol));
  return h(`li.tray-item.${item.kind}`,
    item.kind === "face"
      ? h(".tile", h("img", { src: tileUrl(item), alt: "", loading: "lazy" }), h("span.tile-name", { dir: "auto" }, item.text))
      : h("p.card", { dir: "auto" }, item.text),
    h("p.small.problem"),
    h(".tray-verdict", button("danger", "close", "Reject", reject), button("mint", "check", "Accept", accept)));
}

function drawTray() {
  const list = $("#tray");
  const focused = document.activeElement;
  const place = [...list.children].indexOf(focused.closest(".tray-item"));
  const hadFocus = place >= 0 || $("#tray-all").contains(focused);
  syncList(list, waiting, newItem, (element, { note }) => {
    Object.assign($(".problem", element), { textContent: note ?? "", hidden: !note });
  });
  const count = waiting.length ? `${inWords(waiting)} waiting` : "Nothing is waiting";
  if ($("#tray-count").textContent !== count) $("#tray-count").textContent = count;
  $("#tray-all").hidden = !waiting.length;
  $("#tray-empty").hidden = waiting.length > 0;
  if (hadFocus && !(focused.isConnected && waiting.length)) {
    const next = list.children[place] ?? list.lastElementChild;
    (next ? $(`[data-verb="${focused.dataset.verb}"]`, next) : $("#tray-title")).focus({ preventScroll: true });
  }
}

function draw({ party: { tray, ...link } }) {
  waiting = tray;
  drawTray();
  if (shownLink === JSON.stringify(link)) return;
  shownLink = JSON.stringify(link);
  fill($("#invite"), invitation(link, slug, (step) => post(step).catch(toastError), catchUp));
}

// "All" means all that the owner has been shown, never one that arrives while they decide.
$("#accept-all").addEventListener("click", () => accept(waiting).catch(toastError));
$("#reject-all").addEventListener("click", async () => {
  const items = waiting;
  if (await confirmed(`Reject ${inWords(items)}?`, "This cannot be undone. Rejected photos are erased.", "Reject them")) reject(items).catch(toastError);
});

draw({ party: pageData("party") });
