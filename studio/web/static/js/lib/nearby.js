// @ts-check
// For the host, beside any invite: the address that it carries, another to pick, and what to check when no phone arrives.

import { api, wait } from "./api.js";
import { openDialog } from "./dialogs.js";
import { $, fill, h, icon } from "./dom.js";
import { toastError } from "./toast.js";

/**
 * @typedef {{ ip: string, adapter: string, kind: string }} Address
 * @typedef {{ address: string | null, addresses: Address[], reached: boolean, system: string }} Sharing
 */

const PATIENCE_MS = 45_000;
const RECHECK_MS = 2000;
/** @type {Record<string, string>} */
const FIREWALLS = {
  win32: "In Windows Security, allow Python through the firewall, on public networks too.",
  darwin: "In the Mac’s Firewall settings, allow incoming connections to Python.",
};

/** @returns {Promise<Sharing>} */
const getSharing = () => api("GET", "/api/sharing");

/** @param {Sharing} now */
function checkList({ system }) {
  const lines = [
    ["Same Wi-Fi?", "Phones must be on this computer’s Wi-Fi, not on mobile data."],
    ["A guest network?", "Guest, hotel and office Wi-Fi often keep devices apart. Put everyone, and this computer, on one phone’s hotspot."],
    ["A firewall?", FIREWALLS[system] ?? `Let port ${location.port || 80} through this computer’s firewall.`],
    ["A VPN?", "Switch it off, here and on the phone."],
  ];
  return h("ol.nearby-checks", lines.map(([question, advice]) => h("li", h("b", question), " ", advice)));
}

/**
 * @param {Sharing} now
 * @param {(ip: string) => void} pick
 */
const addressPicker = ({ address, addresses }, pick) =>
  h(".nearby-addresses", { role: "group", "aria-label": "This computer’s addresses" }, addresses.map(({ ip, adapter, kind }) =>
    h("button.button", { "aria-pressed": ip === address, onclick: () => pick(ip) },
      h("span", h("b", ip), " ", h("small", kind === adapter ? kind : `${kind} · ${adapter}`)),
      ip === address && h("span.nearby-in-use", icon("check"), "In use"))));

/**
 * @param {Sharing} now
 * @param {() => void} onChange
 */
function openHelp(now, onChange) {
  // A second tap can come before the answer to the first.
  if ($(".nearby-help[open]")) return;
  const problem = h("p.problem", { role: "alert", hidden: true });
  let picking = false;
  /** A row is a toggle, which a double tap presses twice. @param {string} address */
  async function pick(address) {
    if (picking) return;
    picking = true;
    try {
      await api("POST", "/api/sharing", { shared: true, address });
      dialog.close();
      onChange();
    } catch (/** @type {any} */ { message }) {
      Object.assign(problem, { hidden: false, textContent: message });
      picking = false;
    }
  }
  const picker = [addressPicker(now, pick), problem];
  const dialog = now.address
    ? openDialog("If a phone cannot join", checkList(now), now.addresses.length > 1 && [h("h3", "Or try another address"), picker])
    : openDialog("Not on a network",
      h("p", "Join the same Wi-Fi as your friends, then try again. Phones can seldom reach the addresses that this computer has now, but you can pick one anyway."),
      picker);
  dialog.classList.add("nearby-help");
}

/**
 * Open the Studio to the local network, or close it.
 * @param {boolean} shared
 * @param {() => void} onChange
 */
export async function share(shared, onChange) {
  try {
    await api("POST", "/api/sharing", { shared });
    onChange();
  } catch (/** @type {any} */ error) {
    const now = error.body?.no_network && (await getSharing().catch(() => null));
    if (now?.addresses.length) openHelp(now, onChange);
    else toastError(error);
  }
}

/**
 * When each address was first shown, since a page draws its invite again and again.
 * @type {Map<string, number>}
 */
const shownAt = new Map();

/**
 * A quiet line with the link's address, which speaks up if no phone arrives.
 * @param {string} link
 * @param {() => void} onChange
 */
export function nearbyHelp(link, onChange) {
  const { hostname } = new URL(link);
  const box = h(".nearby", { role: "status" });
  const open = () => getSharing().then((now) => openHelp(now, onChange), toastError);
  const draw = (/** @type {boolean} */ worried) => {
    box.classList.toggle("notice", worried);
    fill(box,
      worried
        ? h("p", h("b", "No phone has arrived yet"), ` at ${hostname}.`)
        : h("span.nearby-address", "Address ", h("b", hostname)),
      h("button.button", { class: worried ? null : "quiet", "data-key": "nearby", onclick: open }, icon("help"), worried ? "What to check" : "Not working?"));
  };
  const since = shownAt.get(hostname) ?? Date.now();
  shownAt.set(hostname, since);
  draw(false);
  (async () => {
    await wait(Math.max(0, since + PATIENCE_MS - Date.now()));
    while (box.isConnected) {
      const now = await getSharing().catch(() => null);
      if (now && now.reached === box.classList.contains("notice")) draw(!now.reached);
      if (now?.reached) return;
      await wait(RECHECK_MS);
    }
  })();
  return box;
}
