// A side panel with the tree of types.

import { fill, h, number } from "./dom.js";
import { colour, labelOf, topTypes } from "./graph.js";

/** `target` gives the attributes of a type's link. `show` marks the chosen type among `counts`. */
export function typeTree(target, allLabel) {
  const open = new Set();
  const list = h("ul");
  const panel = h("details.side.card", { open: innerWidth > 860 }, h("summary", "Types"), list);
  const holds = (type, name) => type.name === name || type.children.some((c) => holds(c, name));

  function show(chosen, counts) {
    const most = Math.max(1, ...Object.values(counts ?? {}));
    const countOf = (name) => counts?.[name] ?? 0;
    const sorted = (some) =>
      some.toSorted(
        (a, b) =>
          countOf(b.name) - countOf(a.name) || labelOf(a.name).localeCompare(labelOf(b.name)),
      );
    const row = (name) =>
      h(
        "a.row.tinted",
        { ...target(name), title: name, "aria-current": name === chosen, ...colour(name) },
        h("span.name", labelOf(name)),
        counts && h("span.count", { "data-zero": !countOf(name) }, number(countOf(name))),
        counts && h("span.share", { "--share": countOf(name) / most }),
      );
    const branch = (type) => {
      if (!type.children.length) return h("li", row(type.name));
      if (holds(type, chosen)) open.add(type.name);
      const ontoggle = (event) => open[event.target.open ? "add" : "delete"](type.name);
      const named = `Subtypes of ${labelOf(type.name)}`;
      return h(
        "li",
        row(type.name),
        h(
          "details",
          { open: open.has(type.name), ontoggle },
          h("summary", { "aria-label": named, "data-key": named }),
          h("ul", sorted(type.children).map(branch)),
        ),
      );
    };
    const all = h("a.row", { ...target(null), "aria-current": !chosen }, allLabel);
    fill(list, h("li", all), sorted(topTypes()).map(branch));
  }
  return { panel, show };
}
