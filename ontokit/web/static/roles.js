// An event's who, where and when: as a line of facts, and as underlines in its text.

import { h } from "./dom.js";
import { graph } from "./graph.js";
import { link } from "./place.js";

const BASES = { stated: "stated", story: "from its story" };

/** A record may name a role narrowly, as attacker. The page goes by the general one. */
const general = (name) =>
  Object.entries(graph.info.roles).find(([, narrower]) => narrower.includes(name))?.[0] ?? name;

/** Each of the ontology's roles with a mention's arguments in it, and any other role that it has. */
export function byRole(mention) {
  const names = ["agent", "patient", "place", "time", ...Object.keys(graph.info.roles)];
  const roles = new Map(names.map((role) => [role, []]));
  for (const each of mention.arguments ?? []) {
    roles.set(general(each.role), [...(roles.get(general(each.role)) ?? []), each]);
  }
  return roles;
}

export const placeName = ({ name, within }) => [name, aside(within?.map((x) => x.name).join(", "))];

/** What a mention's words for `role` were resolved to, if it is the place or the time. */
export function resolved({ place, time, time_basis: basis, corrected }, role) {
  if (role === "place") return place && placeName(place);
  const origin = corrected?.includes("time") ? "corrected" : BASES[basis];
  return role === "time" && time && [time.replace("/", " to "), aside(origin)];
}

/** The resolved place and date stand for their words, which are then shown on hover. */
export function circumstances(mention) {
  const fact = ([role, own]) => {
    const known = resolved(mention, role);
    if (!known && !own.length) return null;
    const title = known && own.map((each) => each.text).join("; ");
    const values = known ? [known] : own.map(linked);
    return h(
      "div",
      h("dt", { "data-role": role }, role),
      values.map((value) => h("dd", { dir: "auto", title: title || null }, value)),
    );
  };
  const facts = [...byRole(mention)].map(fact).filter(Boolean);
  return facts.length > 0 && h("dl.circumstances", facts);
}

const aside = (text) => text && [" ", h("span.quiet", `(${text})`)];

/** Its words, with its name and its count unless the words have them or the count is plain. */
export function argument({ text, entity, count }, plain = 1) {
  const isNew = (value) => value !== null && !text.includes(value);
  return [text, aside([entity, count === plain ? null : count].filter(isNew).join(", "))];
}

/** A name leads to its entity's page. */
function linked(each) {
  const href = each.entity && link("entity", { id: each.entity });
  return href ? h("a", { href }, argument(each)) : argument(each);
}

/** Plain text that starts at `offset`, cut into spans wherever one of `found` starts or ends. */
export function cutAtArguments(characters, offset, found) {
  const end = offset + characters.length;
  const near = found.filter((each) => each.start < end && offset < each.end);
  if (!near.length) return characters.join("");
  const edges = near.flatMap((each) => [Math.max(each.start, offset), Math.min(each.end, end)]);
  const cuts = [...new Set([offset, ...edges, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, n) => {
    const words = characters.slice(cuts[n] - offset, to - offset).join("");
    return h("span", { "data-start": cuts[n], "data-end": to }, words);
  });
}

/** Underline the arguments of one mention in `root`, or of none. Of two, the shorter shows. */
export function markArguments(root, mention) {
  const own = (mention?.arguments ?? []).toSorted((a, b) => a.end - a.start - (b.end - b.start));
  for (const piece of root.querySelectorAll("[data-start]")) {
    const { start, end } = piece.dataset;
    const filler = own.find((each) => each.start < end && start < each.end);
    const role = filler && general(filler.role);
    for (const name of ["data-role", "title"]) {
      if (role) piece.setAttribute(name, role);
      else piece.removeAttribute(name);
    }
  }
  return root;
}
