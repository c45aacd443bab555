// @ts-check
// Nobody scrolls a TV, so a list that is too long for it turns its own pages.

const PAGE_MS = 7000;

/** @param {HTMLElement} list Positioned, with its overflow hidden. */
export function turnPages(list) {
  const timer = setInterval(() => {
    if (!list.isConnected) return clearInterval(timer);
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const bottom = list.scrollTop + list.clientHeight;
    const cut = items.find((item) => item.offsetTop > list.scrollTop + 1 && item.offsetTop + item.offsetHeight > bottom + 1);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    list.scrollTo({ top: cut?.offsetTop ?? 0, behavior: calm ? "auto" : "smooth" });
  }, PAGE_MS);
}
