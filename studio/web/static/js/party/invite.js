// The link and its QR code. An invitation never names localhost, which no other device could open.

import { copyText } from "../lib/device.js";
import { confirmed, openDialog } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { nearbyHelp } from "../lib/nearby.js";

export function invitation({ path, base, nearby, closed }, slug, changeLink, catchUp) {
  const renew = async () => {
    const consequence = "The old link and code stop working. What guests have sent stays in the tray.";
    if (await confirmed("Make a new link?", consequence, "Make a new link")) changeLink("renew");
  };
  const renewButton = h("button.button.quiet", { "data-key": "renew", onclick: renew }, icon("rotate"), "New link");
  if (!path) {
    return [
      h("h2", closed ? "The link is closed" : "Let your guests build it"),
      h("p", closed
        ? "Nothing more can be added. Guests can still see and withdraw what they sent."
        : "They scan a code, then send a selfie and jokes from their phones. They need no account, and see nothing of the pack but its name."),
      h("button.button.primary.big", { "data-key": "link", onclick: () => changeLink("open") }, icon("link"), closed ? "Open it again" : "Invite guests"),
      closed && renewButton,
    ];
  }
  const controls = h(".row.centre.party-controls",
    h("button.button.quiet", { "data-key": "link", onclick: () => changeLink("close") }, icon("close"), "Close the link"), renewButton);
  if (!base) {
    return [
      h("h2", "One more step"),
      h("p", "Only this computer can reach the Studio now. Get your guests on the same Wi-Fi, then let them in. Anyone without your link will still see nothing."),
      h("button.button.primary.big", { "data-shares": "true" }, "Let nearby devices join"),
      controls,
    ];
  }
  const link = base + path;
  const code = () => h("img.qr", { src: `/packs/${slug}/party/invite.svg?of=${encodeURIComponent(link)}`, alt: "QR code of the link for guests" });
  const enlarge = () => openDialog("Scan to add your face and jokes", code(), h("p.invite-address", new URL(link).hostname)).classList.add("party-poster");
  return [
    h("h2", "Scan to join in"),
    h(".row.centre", code()),
    h("input.input", { readonly: true, value: link, "aria-label": "Link for guests", onfocus: ({ target }) => target.select() }),
    h(".row.party-share",
      h("button.button.sun", { onclick: () => copyText(link) }, icon("copy"), "Copy link"),
      h("button.button", { onclick: enlarge }, icon("tv"), "Show it big")),
    nearby && nearbyHelp(link, catchUp),
    controls,
  ];
}
