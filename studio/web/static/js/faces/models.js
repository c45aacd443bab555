// @ts-check
// The notice that says why a face model is not in use, with Retry.

import { api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";
import { toast, toastError } from "../lib/toast.js";
import { askSoon } from "../people/status.js";

/** @typedef {{ ready: boolean, fetching: boolean, trouble: string | null }} Model */
/** @typedef {{ yunet: Model, sface: Model }} Models */

const POLL_MS = 1000;
const RECONNECT_MS = 10_000;
const [notice, retry] = [$("#model-trouble"), $("#model-retry")];
let wasFetching = false;
let newestRequest = 0;
/** @type {number | undefined} */
let timer;

/** @param {Models} models */
function explain({ yunet, sface }) {
  const both = yunet.trouble && sface.trouble;
  const lacking = both ? "YuNet and SFace are" : `${yunet.trouble ? "YuNet" : "SFace"} is`;
  const effect = yunet.trouble ? "Photos get simpler crops, and are not grouped by person" : "Photos are not grouped by person";
  const causes = both && yunet.trouble !== sface.trouble ? [`YuNet: ${yunet.trouble}`, `SFace: ${sface.trouble}`] : [yunet.trouble ?? sface.trouble];
  fill($("#model-causes"), h("p", h("b", `${effect}.`), ` ${lacking} not in use.`), causes.map((cause) => h("p.small", cause)));
}

/** @param {Models} models */
function draw(models) {
  const { yunet, sface } = models;
  const fetching = yunet.fetching || sface.fetching;
  const troubled = Boolean(yunet.trouble || sface.trouble);
  $("#finder").dataset.finder = yunet.ready ? "yunet" : "haar";
  $("#people-model").hidden = troubled;
  retry.textContent = fetching ? "Downloading…" : "Retry";
  retry.setAttribute("aria-disabled", String(fetching));
  if (fetching) {
    timer = setTimeout(look, POLL_MS);
  } else {
    if (troubled) explain(models);
    if (!notice.hidden) toast(troubled ? "That did not work either." : "The face models are ready.", { bad: troubled });
    if (sface.ready && (wasFetching || !notice.hidden)) askSoon();
    notice.hidden = !troubled;
  }
  wasFetching = fetching;
}

/** @param {string} method */
async function send(method) {
  const mine = ++newestRequest;
  clearTimeout(timer);
  const models = await api(method, "/api/face-models", method === "POST" ? {} : undefined, { timeout: 0 });
  if (mine === newestRequest) draw(models);
}

function look() {
  send("GET").catch((error) => {
    if (error.passing) timer = setTimeout(look, RECONNECT_MS);
  });
}

retry.addEventListener("click", () => wasFetching || send("POST").catch(toastError));
look();
