// Before a match: names, seats, Ready, the invitation and the host's settings.

import { recall } from "../lib/device.js";
import { fill, h, icon } from "../lib/dom.js";
import { toastError } from "../lib/toast.js";
import { act, room, setup } from "./connection.js";
import { ownPart, playersPart } from "./drop-in.js";
import { gameChoice, suggestion } from "./game-choice.js";
import {
  addComputer, askName, attempt, hasSeat, invitation, join, joined, memberRow, queueButton, queueLine, removeButton, standings, startButton,
  startStatus, whenChanged,
} from "./parts.js";

const hasComputer = (view) => view.seats.some((seat) => seat?.level);
const applies = (setting, view) => (!setting.about_computers || hasComputer(view)) && (!setting.about_guests || view.mode === "online");

export function mount(root, { inBrief }) {
  const section = (name) => h(`section.panel.stack.lobby-${name}`);
  const [own, seats, invite, games, rules, crowd] = ["own", "seats", "invite", "games", "rules", "crowd"].map(section);
  const [welcome, advice] = [welcomeForm(), h(".lobby-advice")];
  const brief = inBrief && !room.view.is_host && h("section.panel.stack.lobby-brief", h("h2", "How to play"), h("ol", inBrief.map((line) => h("li", line))));
  const rest = !setup.tv && h(".stack", invite, games, rules);
  fill(root, h(".lobby", { "data-drop-in": setup.drop_in, "data-host": room.view.is_host }, h(".stack", advice, welcome, own, seats, brief, crowd), rest));
  const drawSeats = whenChanged((_, view) => fill(seats, setup.drop_in ? playersPart(view) : seatsPart(view)));
  const drawOwn = whenChanged((me) => fill(own, me && ownPart(me)));
  const drawGames = whenChanged((_, view) => {
    fill(advice, suggestion(view));
    fill(games, view.is_host && view.mode === "online" && gameChoice(view));
  });
  const drawInvite = whenChanged((_, view) => fill(invite, h("h2", "Invite friends"), invitation(view)));
  const drawRules = whenChanged((_, view) => fill(rules, rulesPart(view, () => fill(rules, rulesPart(room.view)))));
  const drawCrowd = whenChanged((_, view) => fill(crowd, crowdPart(view)));
  return (view) => {
    const online = view.mode === "online";
    welcome.hidden = Boolean(view.me) || setup.tv;
    invite.hidden = !online;
    drawSeats([view.seats, view.me, view.queue, view.cannot_start, view.notice], view);
    // A newcomer has one thing to do.
    root.toggleAttribute("data-nameless", setup.drop_in && !welcome.hidden && !view.is_host);
    drawOwn(setup.drop_in && online && view.members.filter(({ id }) => id === view.me).map(({ name, avatar }) => ({ name, avatar, queued: view.queue.includes(view.me) }))[0]);
    drawGames([view.suggested, view.present], view);
    drawInvite(view.invite, view);
    drawRules([view.pack, view.settings, hasComputer(view)], view);
    drawCrowd([view.members, view.queue, view.seats, view.standings], view);
    crowd.hidden = !crowd.children.length;
  };
}

function welcomeForm() {
  const name = h("input.input", { id: "my-name", value: recall("name", ""), required: true, maxlength: setup.most_name_chars, autocomplete: "nickname", enterkeyhint: "go" });
  const problem = h("p.problem", { role: "alert", hidden: true });
  const submit = (event) => {
    event.preventDefault();
    problem.hidden = true;
    join(name.value).catch(({ message }) => Object.assign(problem, { hidden: false, textContent: message }));
  };
  return h("form.panel.field.lobby-welcome", { onsubmit: submit },
    h("label", { for: "my-name" }, h("h2", "What is your name?")),
    setup.drop_in && room.view.is_host && h("p.small", "Only if you play on this device. You can run the game without joining it."),
    h(".row", h(".grow", name), h("button.button.primary", { type: "submit" }, "Join")),
    problem);
}

function seatsPart(view) {
  const online = view.mode === "online";
  const ready = view.seats.some((seat) => seat?.mine && seat.ready);
  const firstFree = view.seats.indexOf(null);
  // A big table shows one free seat, not six.
  const shown = view.seats.map((seat, index) =>
    seat ? takenSeat(view, seat, index) : (view.seats.length === 2 || index === firstFree) && freeSeat(view, index));
  return [
    h("h2", "Seats"),
    view.notice && h("p.notice.bad", { role: "alert" }, view.notice),
    h("ul.seats.plain-list", shown),
    !setup.tv && h(".row.lobby-actions",
      online && hasSeat(view) && h(`button.button.big.${ready ? "mint" : "primary"}`, { "data-key": "ready", onclick: () => attempt("ready", { on: !ready }) },
        icon(ready ? "undo" : "check"), ready ? "Not ready after all" : "I’m ready"),
      view.is_host && startButton(view),
      firstFree < 0 && queueButton(view)),
    h("p.muted", startStatus(view)),
  ];
}

function takenSeat(view, seat, index) {
  const mine = seat.key === view.me;
  const rename = () => askName("Change your name", seat.name, join);
  const state = seat.level ? ["span.chip.sky", `Computer · ${seat.level}`]
    : seat.away ? ["span.chip", "Away"]
    : seat.ready ? ["span.chip.mint", icon("check"), "Ready"]
    : view.mode === "online" ? ["span.chip", "Not ready"] : null;
  return h("li.seat",
    h("span.initial", { "aria-hidden": true, "data-colour": index % 4 }, seat.level ? icon("computer") : [...seat.name][0]),
    h(".grow", h(".seat-name", h("bdi", seat.name), mine && view.mode === "online" && " (you)"), state && h(...state)),
    mine && h("button.button.quiet.square", { "aria-label": "Change your name", title: "Change your name", onclick: rename }, icon("edit")),
    (seat.mine || view.is_host) && h("button.button.quiet.square", { "aria-label": `Free the seat of ${seat.name}`, title: "Free this seat", onclick: () => attempt("vacate", { seat: index }) }, icon("undo")),
    removeButton(view, seat.member));
}

function freeSeat(view, seat) {
  const sit = async () => (await joined()) && attempt("sit", { seat });
  const addCompanion = () => askName("Who shares this device?", "", (name) => act("companion", { seat, name }));
  const seated = view.seats.some((each) => each?.key === view.me);
  return h("li.seat.free",
    (setup.tv || seated) && h("span.muted.grow", "Free seat"),
    !setup.tv && !seated && h("button.button.sun", { onclick: sit }, "Sit here"),
    seated && setup.shares_devices && h("button.button", { onclick: addCompanion }, icon("plus"), "Someone on this device"),
    view.is_host && h("button.button", { onclick: () => addComputer(seat) }, icon("computer"), "Add a computer"));
}

function rulesPart(view, putBack) {
  const change = (body) => act("settings", body).catch((error) => (toastError(error), putBack()));
  const control = ({ name, label, hint, choices }) => {
    const field = (property) => ({
      "data-key": name, [property]: view.settings[name], disabled: !view.is_host, onchange: ({ target }) => change({ settings: { [name]: target[property] } }),
    });
    return choices.length
      ? h("label.field", h("span", label), h("select.input", field("value"), choices.map(([value, words]) => h("option", { value }, words))), h("small.muted", hint))
      : h("label.check", h("input", { type: "checkbox", ...field("checked") }), h("span", h("b", label), h("small", hint)));
  };
  const options = setup.packs.map(({ slug, label, lacks }) =>
    h("option", { value: slug, disabled: Boolean(lacks) }, lacks ? `${label} (needs ${lacks})` : label));
  // The room's pack may be a file, or in the bin.
  const unlisted = view.pack && !setup.packs.some(({ slug }) => slug === view.pack.slug);
  const picker = h("select.input", { "data-key": "pack", value: view.pack?.slug ?? "", onchange: ({ target }) => change({ pack: target.value || null }) },
    unlisted && h("option", { value: view.pack.slug ?? "", disabled: true }, view.pack.name),
    setup.plain_deck && h("option", { value: "" }, setup.plain_deck), options);
  return [
    h("h2", "House rules"),
    view.is_host ? h("label.field", h("span", "Pack"), picker) : h("p", "Pack: ", h("b", { dir: "auto" }, view.pack?.name ?? setup.plain_deck)),
    view.pack?.content_note && h("p.small.muted", { dir: "auto" }, view.pack.content_note),
    h(".lobby-switches", setup.settings.filter((each) => applies(each, view)).map(control)),
    view.mode === "online" && h("p.small.muted", `${setup.drop_in ? "" : "A change clears Ready. "}The room closes after ${setup.idle_hours} idle hours.`),
  ];
}

function crowdPart(view) {
  if (setup.tv) return [];
  if (setup.drop_in) return standings(view);
  const watching = view.members.filter(({ id }) => !view.seats.some((seat) => seat?.member === id));
  return [
    view.mode === "online" && watching.length > 0 && [h("h2", "Watching"), h("ul.plain-list.members", watching.map((member) => memberRow(view, member)))],
    queueLine(view),
    standings(view),
  ];
}
