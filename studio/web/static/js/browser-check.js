// @ts-check
// Shows a notice in place of the page if the browser is too old for it.
//
// The oldest browsers must be able to read this file, so it is ES5. It asks for features that came with
// the versions in scripts/browsers/minimums.js, since a browser's name and number cannot be trusted.

(function () {
  /** @param {string} condition */
  function styles(condition) {
    return Boolean(window.CSS && CSS.supports && CSS.supports(condition));
  }

  function listenersTakeSignals() {
    var heard = false;
    var leaving = new AbortController();
    window.addEventListener("browser-check", function () { heard = true; }, { signal: leaving.signal });
    leaving.abort();
    window.dispatchEvent(new Event("browser-check"));
    return !heard;
  }

  function patternsLookBehind() {
    try {
      return new RegExp("(?<=a)b").test("ab");
    } catch (error) {
      return false;
    }
  }

  function suitsGuests() {
    var oldFirefox = styles("(-moz-appearance: none)") && !("showModal" in document.createElement("dialog"));
    // On macOS 10.15, Safari 15 has no ListFormat, and cannot show the faces, which are WebP.
    return styles("(aspect-ratio: 1)") && listenersTakeSignals() && "ListFormat" in window.Intl && !oldFirefox;
  }

  function suitsOwner() {
    return styles("selector(:has(*))") && styles("(color: color-mix(in srgb, red, blue))") && patternsLookBehind();
  }

  /** @param {string[]} lines */
  function showNotice(lines) {
    document.documentElement.className += " too-old";
    document.addEventListener("DOMContentLoaded", function () {
      var notice = document.body.appendChild(document.createElement("div"));
      notice.id = "too-old";
      notice.setAttribute("role", "main");
      lines.forEach(function (line, index) {
        notice.appendChild(document.createElement(index ? "p" : "h1")).textContent = line;
      });
    });
  }

  if (document.documentElement.getAttribute("data-for") === "guests") {
    if (suitsGuests()) return;
    showNotice([
      "This browser is too old to play",
      "It takes iOS 15, Safari 15, Chrome 90, Firefox 98 or anything newer. On a Mac, Safari needs macOS 11 too.",
      "Update it, or open this link in another browser or on another device. On a TV, plug in a laptop and open the link there.",
    ]);
  } else if (!suitsGuests() || !suitsOwner()) {
    showNotice([
      "This browser is too old for making packs",
      "It takes iOS 16.4, Safari 16.4, Chrome 111, Firefox 121 or anything newer.",
      "Update it, or open this address in another browser. Your packs are safe, and guests can play in older browsers.",
    ]);
  }
})();
