// Occurrences in lists, and the wording of what their mentions agree on.

import { h, number, plural } from "./dom.js";
import { labelOf, nameOf, typeNamed } from "./graph.js";
import { realisTag, sentence } from "./hits.js";
import { go, link } from "./place.js";
import { get } from "./server.js";

export const typesOf = ({ types }) => types.map(nameOf);
export const when = ({ time }) => time?.replace("/", " to ");
export const who = ({ name, entity }) =>
  entity ? h("a", { href: link("entity", { id: entity }) }, name) : name;

/** Such as "Attack · Goma". */
export function title(occurrence) {
  const what = typesOf(occurrence).map(labelOf).join(", ") || "Event";
  return occurrence.place ? `${what} · ${occurrence.place.name}` : what;
}

export const support = ({ sources, mentions }) =>
  plural(sources, "source") +
  (mentions.length > sources ? `, ${plural(mentions.length, "mention")}` : "");

/** Such as "20 dead". If the ontology has no word for them, `of` is the name of a type. */
export const toll = ({ of, latest }) =>
  typeNamed(of) ? plural(latest, "patient") : `${number(latest)} ${of}`;

/** An item of a list. `before` and `after` go around its title. */
export function occurrenceItem({ occurrence, hit }, before, after) {
  const { iri, agents, patients, tolls, reported } = occurrence;
  const date = when(occurrence) ?? (reported && `reported ${reported}`);
  const role = (name, participants) =>
    participants.length > 0 &&
    h(
      "div",
      h("dt", { "data-role": name }, name),
      participants.map((each) => h("dd", { dir: "auto" }, who(each))),
    );
  const roles = [role("agent", agents), role("patient", patients)].filter(Boolean);
  return h(
    "li.occurrence",
    h(
      "div.facts",
      before,
      h("h3", h("a", { href: link("occurrence", { id: iri }) }, title(occurrence))),
      after,
      date && h("time.quiet", date),
      realisTag(occurrence),
      tolls.filter(({ of }) => !typeNamed(of)).map((each) => h("span.tag.toll", toll(each))),
      h("span.source", support(occurrence)),
    ),
    sentence(hit),
    roles.length > 0 && h("dl.circumstances", roles),
  );
}

let caughtUpAt;

/** A notice for an answer that is not `current`. The page is shown again once the update ends. */
export function behind({ current }) {
  if (current) return (caughtUpAt = null);
  const notice = (text) => h("p.card.hint.notice", { role: "status" }, text);
  // While `populate` runs, an update is out of date as soon as it ends.
  if (caughtUpAt === location.hash) {
    return notice("The graph is changing, and its occurrences lag behind. Reload for later ones.");
  }
  get("grouped").then(() => go((caughtUpAt = location.hash)));
  return notice(
    "The graph has changed. These are its earlier occurrences, while they are updated…",
  );
}
