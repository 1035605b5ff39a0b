// The controls and the keys that decide an event.

import { isStale } from "./decider.js";
import { button, form, h } from "./dom.js";
import { typeInput } from "./graph.js";

export const KEYS = { a: "accept", r: "reject", t: "retype", u: "undo", j: "next", k: "previous" };

export const isTyping = () => Boolean(document.activeElement?.closest("form"));

/**
 * The keys work wherever the focus is, except in a form or under a dialog. `actions` has one for
 * each of them, and `before` is called ahead of any.
 */
export function listenForKeys(root, actions, before) {
  addEventListener("keydown", (event) => {
    const { key = "", repeat, ctrlKey, metaKey, altKey } = event; // Autofill sends no key.
    const name = KEYS[key.toLowerCase()];
    const isFree = root.isConnected && !isTyping() && !root.querySelector("dialog");
    if (!name || !isFree || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    before?.();
    // A key that is held down must not decide a whole page.
    if (!repeat || name === "next" || name === "previous") actions[name]();
  });
}

export const keyHelp = () =>
  h(
    "span.keys",
    Object.entries(KEYS).map(([key, name]) => h("span", h("kbd", key), name)),
  );

/** A button for each of `actions` that would change a mention with this verdict. */
export function decisionButtons({ verdict }, actions) {
  const isRejected = verdict === "rejected";
  const offered = {
    accept: !verdict || isRejected,
    reject: !isRejected,
    retype: !isRejected,
    undo: verdict,
  };
  const buttons = Object.entries(KEYS).map(([key, name]) => {
    const label = name[0].toUpperCase() + name.slice(1);
    const control = offered[name] && button(label, () => actions[name](), `.${name}`);
    return control && Object.assign(control, { ariaKeyShortcuts: key, title: `Key: ${key}` });
  });
  return h("div.actions", buttons);
}

/** A form that Escape and a button cancel. */
export function cancellable(submit, cancel, ...controls) {
  const element = form(".actions", submit, controls, button("Cancel", cancel));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    cancel();
  });
  return element;
}

/**
 * Asks for a type, and gives it to `send`. Unless that fails, it calls `close(true)`: at once for
 * a label that the page knows, so that the next key need not wait. Cancel calls `close(false)`.
 * Nothing else may close it, or the rest of the word being typed would be taken for keys.
 */
export function typeForm(label, send, close) {
  const named = { placeholder: "Event type", "aria-label": "Event type" };
  const input = typeInput({ ...named, list: "label-names", required: true });
  const submit = async ({ type }) => {
    const name = type.trim();
    const isKnown = [...input.list.options].some(
      (x) => x.value.toLowerCase() === name.toLowerCase(),
    );
    const answer = send(name);
    try {
      if (!isKnown) await answer;
    } catch (error) {
      if (isStale(error) && element.isConnected) close(false);
      throw error;
    }
    if (element.isConnected) close(true);
  };
  const element = cancellable(submit, () => close(false), input, h("button.primary", label));
  return element;
}

/** Have the next keys go to the field in `element`. Copying there still copies the `span`. */
export function focusField(element, span) {
  const input = element.querySelector("input");
  if (span) element.querySelector("form").classList.add("selecting");
  if (span?.tentative) return;
  input.focus({ preventScroll: true });
  input.addEventListener("copy", (event) => {
    if (!span || input.value) return;
    event.clipboardData.setData("text/plain", span.trigger);
    event.preventDefault();
  });
}
