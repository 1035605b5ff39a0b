// A form whose fields go into the address as they are typed.

import { form, h } from "./dom.js";
import { changed, go } from "./place.js";

const PAUSE = 200; // Milliseconds after the last key.

export const choice = (name, options) =>
  h(
    "select",
    { name },
    options.map(([value, text]) => h("option", { value }, text)),
  );

/** `show` sets the fields from the address. A field at its default is left out of that. */
export function liveFilters(classes, ...children) {
  const element = form(classes, send, children);
  const controls = [...element.elements];
  // What each field held when it was last sent or set. The user may have typed on since, so a
  // field is written only if the address has changed by other means.
  const known = {};
  let defaults = {};
  let typing;

  function send() {
    clearTimeout(typing);
    const edits = {};
    // A date is invalid while its year is being typed.
    for (const { name, value, validity } of controls) {
      if (!validity.valid || value.trim() === known[name]) continue;
      known[name] = value.trim();
      edits[name] = known[name] === defaults[name] ? null : known[name];
    }
    if (Object.keys(edits).length && element.isConnected) go(changed(edits), true);
  }

  function show(settings, unset = {}) {
    defaults = unset;
    for (const control of controls) {
      const value = settings[control.name] ?? defaults[control.name] ?? "";
      if (value !== known[control.name]) control.value = known[control.name] = value;
    }
  }

  element.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(send, PAUSE);
  });
  element.addEventListener("focusout", send);
  addEventListener("popstate", () => clearTimeout(typing));
  return { element, show };
}
