// What all views know of the graph: its counts, its named queries and its types.

import { fill, h, localName } from "./dom.js";
import { link } from "./place.js";
import { get } from "./server.js";

export const graph = {};
let types = new Map();
let roots = [];

export async function refresh() {
  const before = JSON.stringify(graph.types);
  Object.assign(graph, await get("graph", {}, null));
  if (JSON.stringify(graph.types) !== before) {
    types = hierarchy(graph.types);
    roots = [...types.values()].filter((type) => !type.parents.length);
    suggest("#type-names", graph.types);
    // The supertypes come first, and are no labels.
    suggest("#label-names", graph.types.slice(-graph.info.types));
  }
  return graph;
}

/** Classes that are under each other are `same`. They go side by side, so that there is no cycle. */
function hierarchy(classes) {
  const stated = new Map(classes.map((type) => [type.name, type.parents]));
  const parentsOf = (name) => stated.get(name).filter((parent) => stated.has(parent));
  const above = new Map(classes.map(({ name }) => [name, new Set([name])]));
  for (const found of above.values()) {
    for (const name of found) for (const parent of parentsOf(name)) found.add(parent);
  }
  const all = new Map(classes.map((type) => [type.name, { ...type, children: [] }]));
  for (const type of all.values()) {
    const peers = [...above.get(type.name)].filter((name) => above.get(name).has(type.name));
    type.same = peers.slice(1);
    type.parents = [...new Set(peers.flatMap(parentsOf))].filter((name) => !peers.includes(name));
    for (const name of type.parents) all.get(name).children.push(type);
  }
  return all;
}

function suggest(list, some) {
  const names = some.map((type) => type.name).sort();
  const label = (name) => labelOf(name) !== name && labelOf(name);
  const options = names.map((value) => h("option", { value, label: label(value) }));
  fill(document.querySelector(list), options);
}

export const topTypes = () => roots;
export const typeNamed = (name) => types.get(name);
export const nameOf = (iri) => graph.types.find((type) => type.iri === iri)?.name ?? localName(iri);
export const labelOf = (name) => types.get(name)?.label ?? name;

/** A mention's types. One that is not known to have happened must not look as if it had. */
export function caption({ types, realis }) {
  const doubt = realis && realis !== "actual" ? ` (${realis})` : "";
  return types.map(labelOf).join(" · ") + doubt;
}

/** A type has the colour of its top supertype. Steps of the golden angle keep those apart. */
export function colour(name) {
  let type = types.get(name);
  while (type?.parents.length) type = types.get(type.parents[0]);
  return type ? { "--hue": (250 + 137.5 * roots.indexOf(type)) % 360 } : { "--chroma": 0 };
}

export const chip = (name) =>
  h("a.chip.tinted", { href: link("ontology", { type: name }), ...colour(name) }, labelOf(name));

export const typeInput = (attributes) =>
  h("input", { name: "type", list: "type-names", autocomplete: "off", ...attributes });
