// Keeps the user's spot: the focus when a view is filled anew, and on Back the scrolling too.

const SCROLLING = "html, main :is(.side, .table, .canvas)";
const FOCUSABLE = "a[href], button, summary, [tabindex]";
const main = document.querySelector("main");
let entry; // The name that we gave to the history's entry on show.
let isTaken = false;
let isOverruled = false; // Whether the user has gone on while the page was on its way.
let focused;

/** Call this when the address has changed, and the page has not yet. */
export function leaveSpot() {
  if (!isTaken) return;
  isTaken = isOverruled = false;
  const scrolled = [...document.querySelectorAll(SCROLLING)].map((x) => [
    x.scrollLeft,
    x.scrollTop,
  ]);
  const focus = main.contains(focused) ? mark(focused) : null;
  sessionStorage[entry] = JSON.stringify({ scrolled, focus });
}

/** Call this once the page is that of the address. */
export function takeSpot() {
  const left = entry;
  entry = history.state?.entry ?? `spot ${Math.random()}`;
  if (!history.state) history.replaceState({ entry }, "");
  isTaken = true;
  const spot = entry !== left && !isOverruled && JSON.parse(sessionStorage[entry] ?? "null");
  if (spot) {
    document
      .querySelectorAll(SCROLLING)
      .forEach((each, n) => each.scrollTo(...(spot.scrolled[n] ?? [])));
    if (spot.focus) focusOn(spot.focus);
  } else if (focused && !focused.isConnected && document.activeElement === document.body) {
    focusOn(mark(focused));
  }
}

// A control that has been made again has the same key, or else the same target or words.
const keyOf = (control) =>
  control.dataset.key ?? control.getAttribute("href") ?? control.textContent;
const alike = (key) => [...main.querySelectorAll(FOCUSABLE)].filter((each) => keyOf(each) === key);

function mark(control) {
  const key = keyOf(control);
  return [key, Math.max(alike(key).indexOf(control), 0)];
}

function focusOn([key, number]) {
  (alike(key)[number] ?? main).focus({ preventScroll: true });
}

history.scrollRestoration = "manual";
addEventListener("focusin", ({ target }) => (focused = target));
for (const type of ["focusin", "input", "wheel"]) addEventListener(type, () => (isOverruled = true));
addEventListener("pagehide", leaveSpot);
