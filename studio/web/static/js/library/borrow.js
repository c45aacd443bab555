// Borrowing: a top-up to the minimums, or picking faces and cards.

import { audience, isAbove, mountAudience, ratingChip, watchAudience } from "../cards/ratings.js";
import { request, tileUrl, watch } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { toastUndo } from "../editor/undo.js";
import { $, $$, fill, h, icon, syncList } from "../lib/dom.js";
import { searchFor, searchKeys } from "../lib/search.js";
import { counted } from "../lib/text.js";
import { toast, toastError } from "../lib/toast.js";
import { topUpPanel } from "./top-up.js";

const PAGE = 120;
const keyOf = searchKeys((item) => item.name ?? item.text);
/** By lender's slug: { faces, cards }, each a set of ids. */
const picks = new Map();
let offer = { slug: null, faces: [], cards: [] };
let most = PAGE;

const kind = () => $("[name=kind]:checked").value;
const picture = (face) => h("img", { src: tileUrl(face), alt: "", loading: "lazy" });

function pickedFrom(slug) {
  if (!picks.has(slug)) picks.set(slug, { faces: new Set(), cards: new Set() });
  return picks.get(slug);
}

/** Wraps a loader so that a slow answer never replaces a later one. */
function latestOnly(load, show) {
  let latest = 0;
  return async () => {
    const mine = ++latest;
    try {
      const answer = await load();
      if (mine === latest) show(answer);
    } catch (error) {
      toastError(error);
    }
  };
}

async function borrow(button, path, body) {
  if (button.ariaBusy === "true") return false;
  button.ariaBusy = "true";
  try {
    if (!(await settle())) return false;
    const { borrowed, step } = await request("POST", path, body);
    if (borrowed) toastUndo(`Borrowed ${borrowed}.`, step);
    else toast("The pack has all of that already.");
    return true;
  } catch (error) {
    toastError(error);
    return false;
  } finally {
    button.ariaBusy = "false";
  }
}

function createChoice({ item }) {
  const chosen = pickedFrom(offer.slug)[kind()];
  const onclick = () => {
    if (!chosen.delete(item.id)) chosen.add(item.id);
    showOffer();
  };
  const mark = h("span.chip.mark");
  return kind() === "faces"
    ? h("button.tile", { onclick }, picture(item), h("span.tile-name", { dir: "auto" }, item.name), mark)
    : h("button.card", { onclick, dir: "auto" }, item.text, ratingChip(item.rating), mark);
}

function updateChoice(button, { item }) {
  const chosen = pickedFrom(offer.slug)[kind()];
  if (item.here) chosen.delete(item.id);
  button.disabled = item.here;
  button.setAttribute("aria-pressed", chosen.has(item.id));
  fill($(".mark", button), item.here ? "In your pack" : chosen.has(item.id) && icon("check"));
}

function showOffer() {
  const wanted = $("#search").value.trim();
  const found = searchFor(wanted);
  const suitable = offer[kind()].filter(({ rating = "" }) => !isAbove(rating, audience() || "family"));
  const hidden = offer[kind()].length - suitable.length;
  const matching = suitable.filter((item) => found(keyOf(item)));
  const rows = matching.slice(0, most).map((item) => ({ id: JSON.stringify([offer.slug, kind(), item.id]), item }));
  $("#offer").className = kind() === "faces" ? "tiles" : "offer-cards";
  syncList($("#offer"), rows, createChoice, updateChoice);
  $("#more").hidden = matching.length <= most;
  $("#nothing").hidden = matching.length > 0 || !offer.slug;
  $("#nothing").textContent = wanted ? "Nothing matches. Try another word." : `That pack has no ${kind()}${hidden ? " for this audience" : ""}. Try another.`;
  $("#too-rude").textContent = hidden ? `Not shown: ${counted(hidden, "card")} rated above ${audience() || "family"}.` : "";
  $("#lender-note").textContent = (["", "family"].includes(audience()) ? offer.family_note : offer.content_note) ?? "";

  const total = (each) => [...picks.values()].reduce((sum, picked) => sum + picked[each].size, 0);
  const basket = ["face", "card"].filter((noun) => total(`${noun}s`)).map((noun) => counted(total(`${noun}s`), noun));
  $("#basket").hidden = !basket.length;
  $("#borrow").textContent = `Borrow ${basket.join(" and ")}`;
}

function clearPicks() {
  for (const picked of picks.values()) for (const ids of Object.values(picked)) ids.clear();
  showOffer();
  $("#lender").focus({ preventScroll: true });
}

const loadTopUp = latestOnly(() => request("GET", "/borrow/top-up?cautious"), topUpPanel($("#top-up"), (button, body) => borrow(button, "/borrow", body)));
const loadOffer = latestOnly(
  async () => {
    const slug = $("#lender").value;
    return { slug, ...(await request("GET", `/borrow/from/${slug}`)) };
  },
  (answer) => {
    offer = answer;
    showOffer();
  },
);

$("#lender").addEventListener("change", loadOffer);
for (const control of $$("#search, [name=kind]")) control.addEventListener("input", showOffer);
$("#more").addEventListener("click", () => {
  most += PAGE;
  showOffer();
});
$("#clear").addEventListener("click", clearPicks);
$("#borrow").addEventListener("click", async () => {
  const chosen = [...picks]
    .map(([slug, { faces, cards }]) => ({ pack: slug, faces: [...faces], cards: [...cards] }))
    .filter(({ faces, cards }) => faces.length || cards.length);
  if (await borrow($("#borrow"), "/borrow", { picks: chosen })) clearPicks();
});

if (location.hash === "#cards") $("[name=kind][value=cards]").checked = true;
mountAudience($("#audience"));
// Cards that were picked for a ruder audience would be out of sight, and still in the basket.
let lastAudience = audience();
watchAudience((now) => {
  if (isAbove(lastAudience || "family", now || "family")) for (const picked of picks.values()) picked.cards.clear();
  lastAudience = now;
  showOffer();
});
watch(() => {
  loadTopUp();
  loadOffer();
});
