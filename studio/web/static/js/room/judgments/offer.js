// Before the first question on a pack that the computer knows nothing about, offer to teach it.

import { api } from "../../lib/api.js";
import { recall, remember } from "../../lib/device.js";
import { choose } from "../../lib/dialogs.js";
import { home } from "../connection.js";

export async function offerToTeach(slug) {
  const declined = `hunches:${slug}`;
  if (recall(declined)) return;
  const reply = await api("GET", `/api${home}/knowledge`).catch(() => null);
  if (!reply?.knows_nothing) return;
  const page = await choose(
    "The computer has not met these people",
    "It knows only their names, so it will answer on hunches. Teach it first and it plays properly.",
    [
      { label: "Let it look at the photos", value: "look" },
      { label: "Tag the faces", value: "faces/tag" },
      { label: "Play anyway", value: "", style: "primary" },
    ],
  );
  if (page) location.assign(`/packs/${slug}/${page}`);
  else remember(declined, true);
}
