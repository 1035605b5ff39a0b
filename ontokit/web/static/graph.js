// What all views know of the graph: its counts, its named queries and its types.

import { fill, h, number } from "./dom.js";
import { link } from "./place.js";
import { get } from "./server.js";

export const graph = {};
let types = new Map();
let roots = [];

export async function refresh() {
  const before = JSON.stringify(graph.types);
  Object.assign(graph, await get("graph", {}, null));
  if (JSON.stringify(graph.types) !== before) {
    types = new Map(graph.types.map((type) => [type.name, { ...type, children: [] }]));
    for (const type of types.values()) {
      type.parents = type.parents.filter((name) => types.has(name));
      for (const name of type.parents) types.get(name).children.push(type);
    }
    roots = [...types.values()].filter((type) => !type.parents.length);
    suggest("#type-names", graph.types);
    // The supertypes come first, and are no labels.
    suggest("#label-names", graph.types.slice(-graph.info.types));
  }
  return graph;
}

function suggest(list, some) {
  const names = some.map((type) => type.name).sort();
  const options = names.map((value) => h("option", { value }));
  fill(document.querySelector(list), options);
}

export const typeNamed = (name) => types.get(name);
export const nameOf = (iri) => graph.types.find((type) => type.iri === iri)?.name ?? iri;

/** A mention's types. One that is not known to have happened must not look as if it had. */
export function caption({ types, realis }) {
  const doubt = realis && realis !== "actual" ? ` (${realis})` : "";
  return types.join(" · ") + doubt;
}

/** A type has the colour of its top supertype. Steps of the golden angle keep those apart. */
export function colour(name) {
  let type = types.get(name);
  while (type?.parents.length) type = types.get(type.parents[0]);
  return type ? { "--hue": (250 + 137.5 * roots.indexOf(type)) % 360 } : { "--chroma": 0 };
}

export const chip = (name) =>
  h("a.chip.tinted", { href: link("ontology", { type: name }), ...colour(name) }, name);

export const typeInput = (attributes) =>
  h("input", { name: "type", list: "type-names", autocomplete: "off", ...attributes });

/** A side panel with the type tree. `show` marks the chosen type, and keeps branches open. */
export function typeTree(href, allLabel) {
  const open = new Set();
  const list = h("ul");
  const panel = h("details.side.card", { open: innerWidth > 860 }, h("summary", "Types"), list);
  const holds = (type, name) => type.name === name || type.children.some((c) => holds(c, name));

  function show(chosen, counts) {
    const most = Math.max(1, ...Object.values(counts ?? {}));
    const sorted = (some) =>
      some.toSorted(
        (a, b) => (counts ? counts[b.name] - counts[a.name] : 0) || a.name.localeCompare(b.name),
      );
    const row = (name) =>
      h(
        "a.row.tinted",
        { href: href(name), "aria-current": name === chosen, ...colour(name) },
        h("span.name", name),
        counts && h("span.count", { "data-zero": !counts[name] }, number(counts[name] ?? 0)),
        counts && h("span.share", { "--share": counts[name] / most }),
      );
    const branch = (type) => {
      if (!type.children.length) return h("li", row(type.name));
      if (holds(type, chosen)) open.add(type.name);
      const ontoggle = (event) => open[event.target.open ? "add" : "delete"](type.name);
      return h(
        "li",
        row(type.name),
        h(
          "details",
          { open: open.has(type.name), ontoggle },
          h("summary", { "aria-label": `Subtypes of ${type.name}` }),
          h("ul", sorted(type.children).map(branch)),
        ),
      );
    };
    const all = h("a.row", { href: href(null), "aria-current": !chosen }, allLabel);
    fill(list, h("li", all), sorted(roots).map(branch));
  }
  return { panel, show };
}
