// The controls that correct the graph. Each calls `done` once its decision is stored.

import { button, fill, form, h } from "./dom.js";
import { typeInput } from "./graph.js";
import { post } from "./server.js";

export function decisionButtons(mention, done) {
  const box = h("fieldset.actions");
  const send = (action, types) =>
    store(box, "decide", { mention: mention.iri, action, types }, done);
  const control = (label, key, action) => {
    const element = button(label, action, `.${label.toLowerCase()}`);
    return Object.assign(element, { ariaKeyShortcuts: key });
  };
  const retype = () => {
    fill(
      box,
      typeForm("Retype", ({ type }) => send("retype", [type]), offer),
    );
    box.querySelector("input").focus();
  };
  const offer = () =>
    fill(
      box,
      !mention.verdict && control("Accept", "a", () => send("accept")),
      !mention.verdict && control("Reject", "r", () => send("reject")),
      mention.verdict !== "rejected" && control("Retype", "t", retype),
      mention.verdict && control("Undo", "u", () => send("undo")),
    );
  return offer();
}

export function addition(document, { start, end }, done, cancel) {
  const box = h("fieldset.actions");
  const send = ({ type }) => store(box, "add", { document, start, end, type }, done);
  return fill(box, typeForm("Add event", send, cancel));
}

function typeForm(label, send, cancel) {
  const onkeydown = (event) => event.key === "Escape" && cancel();
  const named = { placeholder: "Event type", "aria-label": "Event type" };
  return form(
    ".actions",
    send,
    typeInput({ ...named, list: "label-names", required: true, onkeydown }),
    h("button.primary", label),
    button("Cancel", cancel),
  );
}

async function store(box, path, body, done) {
  box.disabled = true;
  try {
    await done((await post(path, body)).decision);
  } finally {
    box.disabled = false;
  }
}
