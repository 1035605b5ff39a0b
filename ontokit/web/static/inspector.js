// A panel about whatever is chosen. On a phone it is a sheet at the foot of the screen.

import { button, fill, h } from "./dom.js";

/** `close` is called on × and on Escape, and should `clear` the panel, which then shows `hint`. */
export function inspectorPanel(close, hint) {
  const panel = h("section.card.inspector", { tabindex: -1, "aria-live": "polite" });
  let opener;

  /** Focus that is in the panel stays there. */
  function show(title, ...body) {
    const isFocused = panel.contains(document.activeElement);
    if (!isFocused) opener = document.activeElement;
    const cross = Object.assign(button("×", close, ".close"), { ariaLabel: "Close" });
    fill(panel, h("div.heading", h("h2", title), cross), h("div.body", { tabindex: 0 }, body));
    if (isFocused) panel.focus({ preventScroll: true });
  }

  function clear() {
    if (panel.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    fill(panel, h("p.hint", hint));
  }

  addEventListener("keydown", ({ key, defaultPrevented }) => {
    const isOpen = panel.isConnected && panel.querySelector(".close");
    const isCovered = document.querySelector("dialog[open]");
    if (key === "Escape" && isOpen && !isCovered && !defaultPrevented) close();
  });
  return { panel, show, clear };
}
