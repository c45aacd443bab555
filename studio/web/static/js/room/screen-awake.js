// @ts-check
// Keeps the screen on. Browsers allow that only over HTTPS or on the Studio's own computer.

let held = false;

async function ask() {
  if (held || document.hidden || !("wakeLock" in navigator)) return;
  held = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => (held = false));
  } catch {
    held = false;
  }
}

export function keepScreenAwake() {
  // The lock goes whenever the tab is hidden, and Safari may refuse one until the page is pressed.
  for (const event of ["visibilitychange", "fullscreenchange", "click"]) document.addEventListener(event, ask);
  ask();
}
