// A guest's face: the photo, which person in it, the crop and the name.

import { editCrop, showCrop } from "../faces/crop-editor.js";
import { api, upload } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { $, $$, fill, h, pageData } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { home, patiently, pictureUrl, showProblem } from "./guest-requests.js";

const MOST_MB = pageData("stated").photo_mb;

/** Gives the function that draws the guest's unsent photo. */
export function mountSelfie(change) {
  const name = $("#name");
  let draft = null;
  let crop = null;
  let uploading = false;

  function cropped(square) {
    const turned = h(".crop-turned", h("img", { src: pictureUrl(draft.photo), alt: "" }));
    showCrop(turned, draft.width, square);
    return turned;
  }

  function setCrop(square) {
    crop = square;
    $("#proof").hidden = !crop;
    if (crop) fill($("#preview"), cropped(crop));
  }

  function markChosen(chosen) {
    $$(".guest-choices label").forEach((label, index) => { label.dataset.chosen = index === chosen; });
  }

  function showStage() {
    $("#uploading").hidden = !uploading;
    $("#sources").hidden = uploading || Boolean(draft);
    $("#draft").hidden = uploading || !draft;
  }

  function draw(latest) {
    if (latest?.id === draft?.id) return;
    draft = latest;
    showStage();
    if (!draft) return;
    const several = draft.crops.length > 1;
    $("#who").hidden = !several;
    $("#no-face").hidden = draft.face_found;
    fill($(".guest-choices"), several && draft.crops.map((square, index) =>
      h("label.guest-crop", cropped(square),
        h("input", { type: "radio", name: "who", "aria-label": `Person ${index + 1}`, onchange: () => { markChosen(index); setCrop(square); showProblem("face", ""); } }))));
    setCrop(several ? null : draft.crops[0]);
  }

  /** A failure shows beside the form, which keeps all that was filled in. */
  async function attempt(work) {
    showProblem("face", "");
    try {
      await work();
      $("#face-title").focus({ preventScroll: true });
    } catch (error) {
      showProblem("face", error.message);
    }
  }

  function showProgress(words, share) {
    if ($("#uploading span").textContent !== words) $("#uploading span").textContent = words;
    $("#uploading progress").value = share;
  }

  async function sendPhoto(file) {
    if (file.size > MOST_MB * 2 ** 20) throw new Error(`A photo can be ${MOST_MB} MB at most. Try another.`);
    const onProgress = (share) => showProgress(share < 1 ? "Sending your photo…" : "Looking for your good side…", share);
    uploading = true;
    onProgress(0);
    showStage();
    try {
      await change(patiently(() => upload(`/api${home}/photos`, file, { onProgress }), () => showProgress("Waiting for your turn…", 0)));
    } finally {
      uploading = false;
      showStage();
    }
  }

  for (const input of $$("#sources input")) {
    input.addEventListener("change", async () => {
      if (input.files.length) await attempt(() => sendPhoto(input.files[0]));
      input.value = "";
    });
  }

  $("#draft").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!crop) return showProblem("face", "Tap your face first.");
    const [url, body] = [`/api${home}/photos/${draft.id}`, { name: name.value, crop }];
    $("#send-face").disabled = true;
    await attempt(async () => {
      await change(patiently(() => api("POST", url, body, { timeout: 0 })));
      // The first face is theirs, and rooms ask for that name too. Any more are friends'.
      remember("name", recall("name") ?? body.name);
      name.value = "";
      showName();
      toast("Face sent. Looking good!");
    });
    $("#send-face").disabled = false;
  });

  const showName = () => fill($("#preview-name"), name.value.trim() || "You");
  name.addEventListener("input", showName);
  showName();
  $("#adjust").addEventListener("click", () => editCrop("Adjust the crop", pictureUrl(draft.photo), { ...draft, crop }, setCrop));
  $("#start-again").addEventListener("click", () => attempt(() => change(api("DELETE", `/api${home}/sent/${draft.id}`))));
  return draw;
}
