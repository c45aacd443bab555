// @ts-check
// A row that scrolls sideways says which way there is more, since phones draw no scroll bar.

const SLACK_PX = 16;

/**
 * Keeps `data-more-before` and `data-more-after` true of the row. A tap on the arrow drawn for either scrolls that way.
 * @param {HTMLElement} row
 */
export function hintScrolling(row) {
  const mark = () => {
    row.toggleAttribute("data-more-before", row.scrollLeft > SLACK_PX);
    row.toggleAttribute("data-more-after", row.scrollWidth - row.clientWidth - row.scrollLeft > SLACK_PX);
  };
  row.addEventListener("scroll", mark, { passive: true });
  // Cards that are still sliding in make the row seem longer.
  row.addEventListener("animationend", mark);
  new ResizeObserver(mark).observe(row);
  row.addEventListener("click", ({ target, clientX }) => {
    const { left, width } = row.getBoundingClientRect();
    const along = (clientX - left) / width;
    if (target === row && Math.abs(along - 0.5) > 0.35) row.scrollBy({ left: Math.sign(along - 0.5) * width * 0.6 });
  });
  return row;
}
