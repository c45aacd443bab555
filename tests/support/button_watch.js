// @ts-check
// Put into every page by the test that presses every button. It finds the buttons, and records what presses do.

"use strict";

{
  const BUTTONS = "button, [role=button], input[type=submit]";
  const ONCE_FOR_ALL_PAGES = ":is(header, footer, .toasts) *";
  /** @type {string[]} */
  const sent = [];
  /** @type {(() => void)[] | null} */
  let held = null;
  let busy = 0;
  let redraws = 0;
  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true));

  // A draft, an unsent edit or a filter would follow the walk to its next page.
  if (window.origin !== "null") {
    localStorage.clear();
    for (const key of Object.keys(sessionStorage)) if (key.startsWith("arrangement ")) sessionStorage.removeItem(key);
  }

  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  const counted = (work) => {
    busy += 1;
    return work.finally(() => (busy -= 1));
  };

  const send = fetch;
  window.fetch = async (url, options) => {
    // A room polls by itself, and a poll is held until there is news.
    if (String(url).includes("/polls/")) return send(url, options);
    if ((options?.method ?? "GET") !== "GET") {
      // A Snap table says by itself that its cards have loaded, and the editor has new tiles read on a timer.
      const unpressed = String(options?.body).includes('"type":"ready"') || String(url).includes("/people/read");
      if (!unpressed) sent.push(`${options?.method} ${url}`);
      if (held) await new Promise((resolve) => held?.push(() => resolve(null)));
    }
    return counted(send(url, options).then((reply) => reply.clone().arrayBuffer().then(() => reply)));
  };

  // An observer is called as a listener returns, so window.event tells a press's work from a timer's or a socket's.
  new MutationObserver(() => {
    if (/^(click|key|pointer(down|up)|submit)/.test(window.event?.type ?? "")) redraws += 1;
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  /**
   * The same for the buttons that a list repeats for each of its items.
   * @param {Element} button
   */
  function kindOf(button) {
    const words = (button.ariaLabel ?? button.textContent ?? "").trim().split(/\s+/);
    const isNamed = button.matches(".button") || !button.className;
    const label = words.slice(0, button.ariaLabel ? 1 : 3).join(" ").replace(/\d+/g, "N");
    return button.id ? `#${button.id}` : isNamed ? label : `.${[...button.classList].at(-1)}`;
  }

  /** The first usable button of each kind. Empty fields are filled in, so that their forms can be sent. */
  function buttons() {
    const dialog = [...document.querySelectorAll("dialog:modal")].at(-1);
    const scope = dialog ?? document;
    // A title may be a face's name, which differs from deal to deal.
    const title = dialog?.id || (dialog?.querySelector("img") ? `with a picture ${dialog.className}` : dialog?.querySelector("h2")?.textContent?.split(" ")[0]);
    for (const field of scope.querySelectorAll("form :is(textarea, input:not([type]), input[type=text], input[type=password])")) {
      if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || field.value || !field.checkVisibility()) continue;
      field.value = "Zoe hums";
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const usable = [...scope.querySelectorAll(BUTTONS)].filter((each) =>
      each.checkVisibility({ visibilityProperty: true }) && !each.matches(":disabled, [aria-disabled=true]"));
    /** @type {Map<string, Element>} */
    const byKind = new Map();
    for (const button of usable) {
      const kind = title && !button.matches("[data-closes], .toasts *") ? `${title}: ${kindOf(button)}` : kindOf(button);
      if (!byKind.has(kind)) byKind.set(kind, button);
    }
    return byKind;
  }

  const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

  Object.assign(window, {
    watch: {
      /** For each kind on show, whether it is the same button on every page. */
      kinds: () => Object.fromEntries([...buttons()].map(([kind, button]) => [kind, button.matches(`${ONCE_FOR_ALL_PAGES}, [data-closes]`)])),

      closeDialogs: () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close()),

      /**
       * Bring a button into view with the focus on it, and make the next press a first one.
       * @param {string} kind
       */
      aim(kind) {
        const button = buttons().get(kind);
        if (!(button instanceof HTMLElement)) return null;
        button.scrollIntoView({ block: "center", behavior: "instant" });
        button.focus({ preventScroll: true });
        const { left, top, width, height } = button.getBoundingClientRect();
        const spot = { x: left + width / 2, y: top + height / 2 };
        sessionStorage.setItem("hurried", "yes");
        dispatchEvent(new Event("press:forget"));
        return {
          spot: button.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null,
          repeats: button.matches("[aria-pressed], [data-instant], [data-instant] *"),
          posts: button.matches("form[method=post] :not([type=button])"),
        };
      },

      stay: () => (leaving = false),
      hold: () => (held = []),
      release() {
        for (const go of held ?? []) go();
        held = null;
      },

      /** Waits until no answer is awaited, then gives all that presses have done to the page, unless it is leaving. */
      async outcome() {
        for (let calm = 0; calm < 3; calm = busy || document.readyState !== "complete" ? 0 : calm + 1) await pause();
        return leaving ? null : { sent, redraws, address: location.href, dialogs: document.querySelectorAll("dialog[open]").length };
      },
    },
  });
}
