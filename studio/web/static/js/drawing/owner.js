// @ts-check
// The maker's page for the owner: a new face, or one of the pack's.

import { api } from "../lib/api.js";
import { pageData } from "../lib/dom.js";
import { draftOf, returnTo } from "./drafts.js";
import { mountMaker } from "./maker.js";
import { newSeed, startingFrom } from "./work.js";

/** @typedef {import("./maker.js").Result} Result */

const { slug, face } = pageData("subject");

/** @type {(method: string, body: object, done: string) => Promise<() => void>} */
async function send(method, body, done) {
  const { step, face: id } = await api(method, `/api/packs/${slug}/drawings`, body);
  return () => returnTo(`/packs/${slug}/faces`, { id, step, done });
}

/** @param {Result} result */
const add = ({ drawing, name, suggestion }) => send("POST", { drawing, name: name || suggestion }, "Added");

/** A name that was left alone is not sent, so that it cannot undo another tab's. @type {(result: Result, was?: string) => Promise<() => void>} */
const change = ({ drawing, name }, was) => send("PUT", { id: face.id, drawing, was, name: name === face.name ? undefined : name }, "Saved");

/** @type {(error: any) => import("./maker.js").WayOut[]} */
function waysOut({ status, body }) {
  if (!face || !(status === 404 || (status === 409 && "theirs" in body))) return [];
  const asNew = { label: "Add as a new face", run: () => saveBy(add) };
  return body.theirs ? [asNew, { label: "Use mine", run: () => saveBy((result) => change(result, body.theirs)) }] : [asNew];
}

const saveBy = mountMaker({
  urls: { preview: "/api/drawing/preview", thumbnails: "/api/drawing/thumbnails" },
  draft: draftOf(slug, face?.id ?? ""),
  fresh: face
    ? { progress: startingFrom(face.drawing), name: face.name, tab: "moods", was: face.image }
    : { progress: startingFrom({}, [{ do: "shuffle", seed: newSeed() }]), name: "", tab: "types" },
  suggests: !face,
  save: face ? change : add,
  waysOut,
});
