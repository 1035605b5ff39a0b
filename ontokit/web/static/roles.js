// An event's who, where and when: as a line of facts, and as underlines in its text.

import { h } from "./dom.js";

const BASES = { stated: "stated", story: "from its story" };

/** The resolved place and date stand for their words, which are then shown on hover. */
export function circumstances({ arguments: found, place, time, time_basis: basis }) {
  const roles = new Map(["agent", "patient", "place", "time"].map((role) => [role, []]));
  for (const each of found ?? []) roles.set(each.role, [...(roles.get(each.role) ?? []), each]);
  const resolved = new Map([
    ["place", place && [place.name, aside((place.within ?? []).map((x) => x.name).join(", "))]],
    ["time", time && [time.replace("/", " to "), aside(BASES[basis])]],
  ]);
  const fact = ([role, own]) => {
    const known = resolved.get(role);
    if (!known && !own.length) return null;
    const title = known && own.map((each) => each.text).join("; ");
    const values = known ? [known] : own.map(argument);
    return h(
      "div",
      h("dt", { "data-role": role }, role),
      values.map((value) => h("dd", { dir: "auto", title: title || null }, value)),
    );
  };
  const facts = [...roles].map(fact).filter(Boolean);
  return facts.length > 0 && h("dl.circumstances", facts);
}

const aside = (text) => text && [" ", h("span.quiet", `(${text})`)];

/** Its words, with its name and its count unless the words have them. */
function argument({ text, entity, count }) {
  const isNew = (value) => value !== null && !text.includes(value);
  return [text, aside([entity, count].filter(isNew).join(", "))];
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
    const role = own.find((each) => each.start < end && start < each.end)?.role;
    for (const name of ["data-role", "title"]) {
      if (role) piece.setAttribute(name, role);
      else piece.removeAttribute(name);
    }
  }
  return root;
}
