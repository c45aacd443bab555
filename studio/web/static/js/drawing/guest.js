// @ts-check
// The maker's page for a guest, who draws themselves for the host's tray.

import { api } from "../lib/api.js";
import { recall, remember } from "../lib/device.js";
import { patiently } from "../party/guest-requests.js";
import { draftOf, returnTo } from "./drafts.js";
import { mountMaker } from "./maker.js";
import { newSeed, startingFrom } from "./work.js";

const token = location.pathname.split("/")[2];
const home = `/party/${token}`;

mountMaker({
  urls: { preview: `/api${home}/drawing/preview`, thumbnails: `/api/guests/${token}/drawing/thumbnails` },
  draft: draftOf(home, ""),
  // A likeness is easier to reach from a plain start, with nothing to take off first.
  fresh: { progress: startingFrom({}, [{ do: "shuffle", seed: newSeed(), locked: ["head", "build"] }, { do: "plain" }]), name: "", tab: "head" },
  async save({ drawing, name }) {
    await patiently(() => api("POST", `/api${home}/drawings`, { drawing, name }));
    // The first face is theirs, and rooms ask for that name too.
    remember("name", recall("name") ?? name);
    return () => returnTo(home, {});
  },
});
