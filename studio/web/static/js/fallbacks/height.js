// @ts-check
// Sets --dvh where the browser has no such unit. Its vh would reach under a phone's toolbar.

if (!CSS.supports("height", "1dvh")) {
  const root = document.documentElement;
  // Zooming in shrinks an iPhone's innerHeight, and must not shrink the page.
  const measure = () => root.style.setProperty("--dvh", `${(innerHeight * Math.max(1, root.clientWidth / innerWidth)) / 100}px`);
  addEventListener("resize", measure);
  measure();
}

export {};
