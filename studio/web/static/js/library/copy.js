// @ts-check
// Copying a pack, whole or with only the cards up to a rating.

import { isAbove } from "../cards/ratings.js";
import { pack, request, watch } from "../editor/pack.js";
import { settle } from "../editor/saving.js";
import { $, $$ } from "../lib/dom.js";
import { countChars, counted, limits } from "../lib/text.js";
import { toastError } from "../lib/toast.js";

const [form, name, unrated] = [$("#copy"), $("#copy-name"), $("#copy-unrated input")];
const held = /** @type {any} */ (pack);
let suggested = "";
let cleared = false;

/** @type {(limit: string) => { rating: string, in_doubt: boolean }[]} */
const kept = (limit) => held.cards.filter((/** @type {{ rating: string }} */ { rating }) =>
  !limit || (rating ? !isAbove(rating, limit) : unrated.checked));

/** @param {string} limit */
function suggestedName(limit) {
  const ending = limit ? ` (${limit})` : " copy";
  return [...held.details.name].slice(0, limits.MAX_NAME_CHARS - ending.length).join("").trimEnd() + ending;
}

function draw() {
  const limit = form.elements.rating.value;
  const withoutRating = held.cards.filter((/** @type {{ rating: string }} */ { rating }) => !rating).length;
  const missing = limits.MIN_CARDS - kept(limit).length;
  const rewritten = kept(limit).filter((card) => card.in_doubt && card.rating).length;
  for (const choice of $$("[name=rating]")) $(".chip", choice.parentElement).textContent = counted(kept(choice.value).length, "card");
  $("#copy-unrated").hidden = !limit || !withoutRating;
  $("#copy-unrated span").textContent = `Keep the ${counted(withoutRating, "unrated card")} too`;
  $("#copy-rewritten").hidden = !limit || !rewritten;
  $("#copy-rewritten span").textContent = `${counted(rewritten, "rewritten card")} may be ruder than the rating says.`;
  $("#copy-short").hidden = !limit || missing <= 0;
  $("#copy-short").textContent = `A match needs ${limits.MIN_CARDS} cards, so the copy is a draft until it has ${missing} more.`;
  if (name.value === suggested) name.value = suggested = suggestedName(limit);
  const over = countChars(name.value) - limits.MAX_NAME_CHARS;
  $("#copy-problem").textContent = over > 0 ? `Too long by ${counted(over, "character")}.` : "";
}

form.addEventListener("input", draw);
form.addEventListener("submit", async (/** @type {Event} */ event) => {
  if (cleared) return (cleared = false);
  event.preventDefault();
  if ($("#copy-problem").textContent) return name.focus();
  // The copy is of the stored pack. Offline, the page says so and keeps the choices.
  if (!(await settle()) || !(await request("GET", "").catch(toastError))) return;
  cleared = true;
  form.requestSubmit();
});
addEventListener("pageshow", draw);
watch(draw);
