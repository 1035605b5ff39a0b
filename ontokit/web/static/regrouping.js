// Merges an occurrence with another, or splits some of its mentions from it.

import { button, fill, form, h, plural } from "./dom.js";
import { hit } from "./hits.js";
import { get, post } from "./server.js";
import { inTurn } from "./watching.js";

const UNDO = { merged: "Undo the last merge", split: "Undo the last split" };
let staysOpen = false; // On the page that follows a decision, where it can be undone.

/** For the occurrence of the mention `iri`. `done` gets a mention of the one that results. */
export function regrouping(iri, done) {
  const { body, load } = controls(iri, (occurrence) => {
    staysOpen = true;
    return done(occurrence);
  });
  const ontoggle = ({ target }) => target.open && load();
  const open = staysOpen;
  staysOpen = false;
  return h("details.card.regrouping", { open, ontoggle }, h("summary", "Merge or split"), body);
}

/** The same for a `mention`, in a dialog over `root`. */
export function openRegrouping(root, { iri, trigger }) {
  const { body, load } = controls(iri, () => load());
  const close = () => dialog.close();
  const cross = Object.assign(button("×", close, ".close"), { ariaLabel: "Close" });
  const heading = h("div.heading", h("h2", `The occurrence of “${trigger}”`), cross);
  const attributes = { "aria-label": "Merge or split", onclose: () => dialog.remove() };
  const dialog = h("dialog.card.regrouping", attributes, heading, body);
  addEventListener("hashchange", close, { once: true });
  root.append(dialog);
  dialog.showModal();
  load();
}

function controls(iri, done) {
  const hint = "Find by words of its sentence";
  const words = h("input", { type: "search", placeholder: hint, "aria-label": hint });
  const wait = "Looking… After a change to the graph, its occurrences are updated first.";
  const [members, others] = [h("div", h("p.hint", wait)), h("div")];
  const status = h("div", { role: "status" });
  const refused = (error) => fill(status, h("p.hint.refusal", error.message));
  const load = inTurn(() =>
    get("regrouping", { mention: iri, words: words.value }).then(show, refused),
  );
  const merging = h("div.heading", h("h3", "The same event as another?"), form("", load, words));
  const body = h("fieldset", { tabindex: -1 }, status, members, merging, others);

  /** The mentions that were `seen` go with it, so that a stale decision is refused. */
  async function send(action, mentions, seen) {
    body.disabled = true;
    fill(status, h("p.hint", "Regrouping…"));
    try {
      const { occurrence } = await post("regroup", { action, mentions, seen });
      fill(status);
      await done(occurrence);
    } catch (error) {
      refused(error);
      await get("grouped").then(load, refused);
    }
    body.disabled = false;
    if (document.activeElement === document.body) body.focus({ preventScroll: true });
  }

  function show({ mentions, hits, others: suggested, last, current }) {
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const split = button("Split off the ticked", () => send("split", ticked(), mentions));
    const onchange = () => (split.disabled = [0, boxes.length].includes(ticked().length));
    const boxes = hits.map(({ mention: { iri: value, trigger }, document }) => {
      const label = `“${trigger}” in ${document}`;
      return h("input", { type: "checkbox", value, onchange, "aria-label": label });
    });
    onchange();
    const undo = last && button(UNDO[last], () => send("undo", [iri], mentions));
    const isSeveral = hits.length > 1;
    const title = isSeveral ? "Not all one event?" : "It has one mention, so none can be split off";
    const rows = hits.map((each, n) => beside(each, isSeveral && boxes[n]));
    fill(
      members,
      !current && h("p.hint.notice", "These are the occurrences before the graph’s last change."),
      h("div.heading", h("h3", title), h("div.actions", isSeveral && split, undo)),
      h("ul.list.members", rows),
    );
    const candidate = (other) => {
      const merge = () => send("merge", [iri, other.mentions[0]], [...mentions, ...other.mentions]);
      const size = h("span.quiet", plural(other.mentions.length, "mention"));
      return beside(other.hit, h("div.actions", size, button("Merge", merge)));
    };
    const none = words.value ? "No other has those words." : "No other has its type.";
    fill(others, suggested.length ? h("ul.list", suggested.map(candidate)) : h("p.hint", none));
  }

  return { body, load };
}

const beside = (found, control) => h("li", h("div", [...hit(found).childNodes]), control);
