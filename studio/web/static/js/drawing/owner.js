// @ts-check
// The maker's page for the owner: a new face, or one of the pack's.

import { api } from "../lib/api.js";
import { pageData } from "../lib/dom.js";
import { draftOf, returnTo } from "./drafts.js";
import { mountMaker } from "./maker.js";
import { newSeed, startingFrom } from "./work.js";

/** @typedef {import("./maker.js").Result} Result */

const { slug, revision, face } = pageData("subject");

/** @type {(method: string, body: object, done: string) => Promise<() => void>} */
async function send(method, body, done) {
  // Without `since`, the reply would hold the whole pack.
  const { step, face: id } = await api(method, `/api/packs/${slug}/drawings?since=${revision}`, body);
  return () => returnTo(`/packs/${slug}/faces`, { id, step, done });
}

/** @param {Result} result */
const add = ({ drawing, name, suggestion }) => send("POST", { drawing, name: name || suggestion }, "Added");

/** The tile that "Use mine" agreed to replace. @type {string | undefined} */
let overruled;

/** @type {(result: Result, was?: string, same?: boolean) => Promise<() => void>} */
function change({ drawing, name, suggestion }, was, same) {
  // A name that was left alone is not sent, so that it cannot undo another tab's.
  const untyped = same === false ? suggestion : undefined;
  return send("PUT", { id: face.id, drawing, was: overruled ?? was, name: name === face.name ? untyped : name, same }, "Saved");
}

/** @type {(error: any) => import("./maker.js").WayOut[]} */
function waysOut({ status, body }) {
  if (!face) return [];
  const answer = (/** @type {boolean} */ same) => () => saveBy((result, was) => change(result, was, same));
  if (body?.asks) return [{ label: "Someone else", run: answer(false) }, { label: "Same person", run: answer(true) }];
  if (!(status === 404 || (status === 409 && "theirs" in body))) return [];
  const asNew = { label: "Add as a new face", run: () => saveBy(add) };
  const useMine = () => {
    overruled = body.theirs;
    saveBy(change);
  };
  return body.theirs ? [asNew, { label: "Use mine", run: useMine }] : [asNew];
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
