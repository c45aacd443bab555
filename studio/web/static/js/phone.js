// @ts-check
// Use my phone. Its code is drawn by the server, so the page reloads when the computer's address changes.

import { nearbyHelp } from "./lib/nearby.js";
import { follow } from "./party/live.js";

const RECHECK_MS = 3000;
const place = /** @type {HTMLElement} */ (document.querySelector("[data-nearby]"));
const link = place.dataset.nearby ?? "";
const reload = () => location.reload();

place.replaceWith(nearbyHelp(link, reload));
follow("/api/sharing", RECHECK_MS, (/** @type {{ invite_url: string | null }} */ now) => now.invite_url === link || reload());
