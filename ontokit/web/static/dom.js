// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** `h("a.button", { href }, "Open")`. `onclick` and the like listen, and `--name` sets CSS. */
export const h = builder("http://www.w3.org/1999/xhtml");
export const svg = builder("http://www.w3.org/2000/svg");

function builder(namespace) {
  return (selector, ...rest) => {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElementNS(namespace, tag);
    if (classes.length) element.classList.add(...classes);
    const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (value === false || value == null) continue;
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (name.startsWith("--")) element.style.setProperty(name, value);
      else element.setAttribute(name, value);
    }
    return fill(element, rest);
  };
}

/** Replace an element's children. Lists are flattened, and `false` and `null` are left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** Attributes that make any element a button for the mouse and the keyboard. */
export function pressable(action) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  return { role: "button", tabindex: 0, onclick: action, onkeydown };
}

/** A form that calls `action` with its fields, and goes nowhere. */
export function form(classes, action, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    action(Object.fromEntries(new FormData(event.target)));
  };
  return h(`form${classes}`, { onsubmit }, children);
}

export const field = (label, control) => h("label.field", h("span", label), control);
export const button = (label, onclick, classes = "") =>
  h(`button${classes}`, { type: "button", onclick }, label);
export const empty = (title, ...advice) => h("div.empty", h("h3", title), h("p", advice));
/** A line that the command line would print. Its `code` stands between backticks. */
export const warning = (text) =>
  h(
    "p.warning",
    { role: "status" },
    text.split("`").map((piece, n) => (n % 2 ? h("code", piece) : piece)),
  );
export const card = (title, aside, ...body) =>
  h("section.card", h("div.heading", h("h2", title), aside), body);

export const number = (value) => value.toLocaleString("en");
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const localName = (iri) => iri.split(/[#/:]/).at(-1);
