// The controls that correct who took part in an event, where and when.
// They are given `send(route, fields)`, which decides the one mention.

import { cancellable, focusField } from "./deciding.js";
import { button, fill, h } from "./dom.js";
import { argument, byRole, placeName, resolved } from "./roles.js";
import { get } from "./server.js";

const KINDS = ["person", "organisation", "place"];
const VALUE_FORMS = { place: placeForm, time: timeForm };

const spans = (some) => some.map(({ start, end }) => [start, end]);
const named = (control, ariaLabel) => Object.assign(control, { ariaLabel, title: ariaLabel });

/** Buttons that make the selected `span` an argument: in place of a role's own, or beside them. */
export function roleButtons(mention, span, send) {
  const buttons = [...byRole(mention)].map(([role, own]) => {
    const mark = (beside) => send("mark", { role, spans: spans([span]), beside });
    return h(
      "span.role",
      { "data-role": role },
      button(role, () => mark(false)),
      own.length > 0 &&
        named(
          button("+", () => mark(true)),
          `Add another ${role}`,
        ),
    );
  });
  return h("div.actions", buttons);
}

/** A row for each role, with its words to edit or remove, and its place or date to change. */
export function roleEditor(mention, send) {
  // A second change must start from the answer to the first.
  const editor = h("fieldset.editor");
  async function once(route, fields) {
    editor.disabled = true;
    try {
      await send(route, fields);
    } finally {
      editor.disabled = false;
    }
  }
  const rows = [...byRole(mention)].map((each) => row(mention, ...each, once));
  return fill(editor, rows, h("p.quiet", "Select words in the text to give them a role."));
}

function row(mention, role, own, send) {
  const cell = h("div.actions");
  const correct = (fields) => send("correct", fields);
  const reset = () => send("decide", { action: "undo", names: [role] });
  const open = (editing) => focusField(fill(cell, editing));

  const words = (each) => {
    const others = own.filter((other) => other !== each);
    const save = (edited) => correct({ arguments: { [role]: [...others, edited] } });
    const remove = () => send("mark", { role, spans: spans(others) });
    const edit = () => open(argumentForm(each, save, show));
    return h(
      "span.filler",
      h("span", { dir: "auto" }, argument(each, null)),
      !VALUE_FORMS[role] && named(button("Edit", edit), `Edit “${each.text}”`),
      named(button("×", remove), `Remove “${each.text}”`),
    );
  };
  const value = () => {
    const change = () => open(VALUE_FORMS[role](mention, (to) => correct({ [role]: to }), show));
    const shown = resolved(mention, role) || h("span.quiet", "unknown");
    return h(
      "span.filler",
      h("span", own.length > 0 && "→ ", shown),
      named(button("Change", change), `Change the ${role}`),
    );
  };
  const show = () =>
    fill(
      cell,
      own.map(words),
      VALUE_FORMS[role] ? value() : !own.length && h("span.quiet", "none"),
      mention.corrected.includes(role) &&
        named(button("Reset", reset, ".reset"), `Reset the ${role}`),
    );
  return [h("span.name", { "data-role": role }, role), show()];
}

const input = (name, label, attributes) =>
  h("input", { name, placeholder: label, "aria-label": label, autocomplete: "off", ...attributes });

function argumentForm({ role, start, end, entity, kind, count }, save, cancel) {
  const submit = (fields) => {
    const count = fields.count ? Number(fields.count) : null;
    return save({ role, start, end, entity: fields.entity, kind: fields.kind || null, count });
  };
  const kinds = KINDS.map((each) => h("option", { selected: each === kind }, each));
  return cancellable(
    submit,
    cancel,
    input("entity", "Name", { value: entity }),
    h(
      "select",
      { name: "kind", "aria-label": "Kind" },
      h("option", { value: "" }, "any kind"),
      kinds,
    ),
    input("count", "Count", { type: "number", min: 0, value: count }),
    h("button.primary", "Save"),
  );
}

function timeForm({ time }, save, cancel) {
  const placeholder = "2024-05-01, 2024-05 or 2023/2024";
  return cancellable(
    (fields) => save(fields.time.trim() || null),
    cancel,
    input("time", "Date", { value: time, placeholder, size: 28 }),
    h("button.primary", "Save"),
    button("Unknown", () => save(null)),
  );
}

/** A town and its district often share their name and their region. */
const point = ({ lat, lon }) =>
  lat !== null && h("span.quiet", ` ${lat.toFixed(1)}, ${lon.toFixed(1)}`);

function placeForm(_, save, cancel) {
  const found = h("div.namesakes");
  const box = input("name", "Place", { placeholder: "Paris, Texas", required: true });
  async function find({ name }) {
    const { places } = await get("places", { name });
    if (name !== box.value) return;
    fill(
      found,
      places.map((place) => button([placeName(place), point(place)], () => save(place))),
      button(`“${name}”, with no point on the map`, () => save({ name })),
    );
  }
  const unknown = button("Unknown", () => save(null));
  const element = cancellable(find, cancel, box, h("button.primary", "Find"), unknown);
  element.append(found);
  return element;
}
