// Pieces that the lobby, the end screen, the menu and the TV share.

import { copyText, recall, remember } from "../lib/device.js";
import { choose, confirmed, openDialog } from "../lib/dialogs.js";
import { $, h, icon } from "../lib/dom.js";
import { nearbyHelp, share } from "../lib/nearby.js";
import { toastError } from "../lib/toast.js";
import { act, home, refresh, room, setup } from "./connection.js";

const underWay = new Map();

/** `act`, with any refusal shown as a toast. Asking again before the answer has come sends nothing more. */
export function attempt(action, body) {
  const key = JSON.stringify([action, body]);
  if (!underWay.has(key)) underWay.set(key, act(action, body).catch(toastError).finally(() => underWay.delete(key)));
  return underWay.get(key);
}

export const hasSeat = (view) => view.seats.some((seat) => seat?.mine);

export const nameOf = (view, member) => view.members.find(({ id }) => id === member)?.name ?? "Someone";

/** A function that calls `draw` only when the value that it is given has changed. */
export function whenChanged(draw) {
  let last;
  return (value, ...rest) => {
    const now = JSON.stringify(value);
    if (now !== last) {
      last = now;
      draw(value, ...rest);
    }
  };
}

/** Resolves to whether `save(name)` went through. A refusal shows under the name, which stays to be mended. */
export function askName(title, value, save) {
  return new Promise((resolve) => {
    const input = h("input.input", { value, required: true, autofocus: true, maxlength: setup.most_name_chars, autocomplete: "off" });
    const problem = h("p.problem", { role: "alert", hidden: true });
    const ok = h("button.button.primary", { type: "submit" }, "OK");
    const submit = async (event) => {
      event.preventDefault();
      ok.disabled = true;
      try {
        await save(input.value);
        resolve(true);
        dialog.close();
      } catch ({ message }) {
        Object.assign(problem, { hidden: false, textContent: message });
        ok.disabled = false;
        input.focus();
      }
    };
    const dialog = openDialog(title, h("form.stack", { onsubmit: submit }, h("label.field", h("span", "Name"), input), problem, ok));
    dialog.addEventListener("close", () => resolve(false));
  });
}

export async function join(name) {
  await act("join", { name });
  remember("name", name);
  dispatchEvent(new Event("room:named"));
}

/** With no `seat`, it takes the first that is free. */
export async function addComputer(seat) {
  const levels = setup.levels.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));
  const level = await choose("Add a computer", "How good should it be?", levels);
  if (level) attempt("computer", { seat, level });
}

export const askOwnName = () => askName("What is your name?", $("#my-name")?.value || recall("name", ""), join);

/** Whether this device is a member, after joining with the name typed in the lobby or else asking for one. */
export async function joined() {
  if (room.view.me) return true;
  const typed = $("#my-name")?.value.trim();
  if (!typed) return askOwnName();
  return join(typed).then(() => true, (error) => (toastError(error), false));
}

export const absent = (view) => view.seats.filter((seat) => seat?.away && !seat.mine);

/** What the next match waits for. Being away stops no start, since a phone may only be locked. */
export function startStatus(view) {
  if (view.cannot_start) return view.cannot_start;
  const names = absent(view).map(({ name }) => name);
  if (names.length) return `${new Intl.ListFormat("en").format(names)} ${names.length > 1 ? "are" : "is"} away.`;
  if (!view.is_host) return "Waiting for the host to start.";
  return setup.drop_in ? "Latecomers can join at any time." : "Everyone is ready.";
}

export const startButton = (view, label = "Start") =>
  h("button.button.primary.big", { "data-key": "start", disabled: Boolean(view.cannot_start), onclick: () => attempt("start") },
    icon("play"), !view.cannot_start && absent(view).length && !setup.drop_in ? "Start anyway" : label);

export function queueButton(view) {
  if (setup.tv || setup.drop_in || view.mode !== "online" || hasSeat(view)) return null;
  const place = view.queue.indexOf(view.me);
  // Between matches the seats already hold the next players, so the queue is for the match after theirs.
  const first = view.stage === "playing" ? "You are next" : "You play the next winner";
  const toggle = async () => (await joined()) && attempt("queue", { on: place < 0 });
  return h(place < 0 ? "button.button.primary" : "button.button", { "data-key": "queue", onclick: toggle },
    place < 0 ? [icon("crown"), "Play the winner"] : place === 0 ? `${first} · Leave the queue` : `Number ${place + 1} · Leave the queue`);
}

export const queueLine = (view) =>
  view.queue.length > 0 && h("p.queue-line", h("b", view.stage === "playing" ? "Up next: " : "In the queue: "), view.queue.map((member) => nameOf(view, member)).join(", "));

export function standings(view) {
  if (!view.standings.length) return null;
  const most = view.standings[0].wins;
  return h("table.standings",
    h("caption", view.standings.length > 2 ? "Tonight’s standings" : "Score"),
    h("thead", h("tr", ["Player", "Won", "Played"].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", view.standings.map(({ name, wins, played }) =>
      h("tr", h("th", { scope: "row" }, h("bdi", name), wins > 0 && wins === most && [" ", icon("crown")]), h("td", wins), h("td", played)))));
}

export const qrCode = (view) =>
  h("img.qr", { src: `${home}/invite.svg?for=${encodeURIComponent(new URL(view.invite).host)}`, alt: "QR code of the invite link" });

const catchUp = () => refresh().catch(toastError);

/** For the owner alone, on a TV too. */
const addressHelp = (view) => setup.picks_address && nearbyHelp(view.invite, catchUp);

/** The code on a big screen. Help is offered only in the lobby, where there is room for it. */
export const scanToJoin = (view) =>
  [qrCode(view), h("p", "Scan to join"), (view.stage === "lobby" && addressHelp(view)) || h("small.invite-address", new URL(view.invite).hostname)];

export function invitation(view) {
  if (view.invite) {
    return h(".invitation", qrCode(view), h(".stack",
      h("p", "Friends scan this, or open the link. They need no account."),
      h("input.input", { value: view.invite, readonly: true, "aria-label": "Invite link", onfocus: ({ target }) => target.select() }),
      h(".row",
        h("button.button.sun", { "data-key": "copy", onclick: () => copyText(view.invite) }, icon("link"), "Copy link"),
        h("a.button", { href: `${home}/tv`, target: "_blank" }, icon("tv"), "TV view"))),
      addressHelp(view));
  }
  if (!view.is_host) return h("p", "The host is not letting new devices join.");
  return h(".stack",
    h("p", "Only this computer can reach the room so far. Open it to your Wi-Fi to get an invite link. Friends will see this room and nothing else."),
    h("button.button.primary.big", { onclick: () => share(true, catchUp) }, icon("phone"), "Let nearby devices join"),
    h("p.small.muted", "Friends further away? ", h("a", { href: "/manual/hosting" }, "Put the Studio online"), "."));
}

export function removeButton(view, member) {
  if (!view.is_host || !member || member === view.me) return null;
  const name = nameOf(view, member);
  const remove = async () =>
    (await confirmed(`Remove ${name}?`, "They lose their seat, and their device cannot come back into this room.", "Remove")) && attempt("remove", { member });
  return h("button.button.quiet.square", { "aria-label": `Remove ${name}`, title: "Remove", onclick: remove }, icon("close"));
}

export const memberRow = (view, { id, name, away }) =>
  h("li.row", h("bdi.grow.one-line", name, id === view.me && " (you)"), away && h("span.chip", "Away"), removeButton(view, id));
