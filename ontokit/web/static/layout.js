// Places a document's linked events: earlier ones above, simultaneous ones side by side.

import dagre from "./vendor/dagre/dagre.esm.js";

export const HEIGHT = 42;
const GAP = 52; // Between simultaneous events, with room for the link's name.

/** Each group of linked events, with its boxes, its routes and the links that it could spare. */
export function layOut(mentions, edges, widthOf) {
  return joined(mentions, edges)
    .filter((group) => group.length > 1)
    .map((group) => {
      const own = edges.filter((edge) => group.some((each) => each.iri === edge.head));
      return { edges: own, ...arrange(group, own, widthOf) };
    });
}

function arrange(mentions, edges, widthOf) {
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ nodesep: 18, ranksep: 26, edgesep: 10, marginx: 52, marginy: 6 });
  const rows = joined(
    mentions,
    edges.filter((edge) => edge.symmetric && edge.transitive),
  );
  const rowOf = new Map(rows.flatMap((row, n) => row.map((each) => [each.iri, `${n}`])));
  rows.forEach((row, n) => {
    const width = row.reduce((sum, each) => sum + widthOf(each) + GAP, -GAP);
    layout.setNode(`${n}`, { width, height: HEIGHT });
  });
  const ends = (edge) => [rowOf.get(edge.head), rowOf.get(edge.tail)];
  const routed = decisive(edges, ends);
  for (const edge of routed)
    layout.setEdge(...ends(edge), { width: 38, height: 12, labelpos: "c" });
  dagre.layout(layout);

  const boxes = new Map();
  rows.forEach((row, n) => {
    const { x, y, width } = layout.node(`${n}`);
    let left = x - width / 2;
    for (const mention of row) {
      boxes.set(mention.iri, {
        mention,
        x: left + widthOf(mention) / 2,
        y,
        width: widthOf(mention),
      });
      left += widthOf(mention) + GAP;
    }
  });
  const routes = new Map(routed.map((edge) => [edge, layout.edge(...ends(edge)).points]));
  const place = (iri) => rows[rowOf.get(iri)].findIndex((each) => each.iri === iri);
  const isSpare = ({ head, tail, inferred, symmetric, transitive, orders }) =>
    symmetric && transitive
      ? Math.abs(place(head) - place(tail)) > 1
      : inferred || (orders && transitive);
  const spare = new Set(edges.filter((edge) => !routes.has(edge) && isSpare(edge)));
  return { boxes, routes, spare, width: layout.graph().width, height: layout.graph().height };
}

/** The links that the order needs (a transitive reduction), stated ones for choice. */
function decisive(edges, ends) {
  const order = edges.filter((edge) => edge.orders && new Set(ends(edge)).size === 2);
  const kept = new Set(order);
  const from = Map.groupBy(order, (edge) => ends(edge)[0]);
  const leads = (start, goal) => {
    const seen = new Set([start]);
    for (const row of seen) {
      for (const edge of from.get(row) ?? []) if (kept.has(edge)) seen.add(ends(edge)[1]);
      if (seen.has(goal)) return true;
    }
    return false;
  };
  for (const edge of order.toSorted((a, b) => b.inferred - a.inferred)) {
    // A cause says more than the order does, so it stays.
    if (!edge.transitive) continue;
    kept.delete(edge);
    if (!leads(...ends(edge))) kept.add(edge);
  }
  return [...kept];
}

/** The connected components, in the order of the text. */
function joined(mentions, edges) {
  const links = new dagre.graphlib.Graph();
  for (const { iri } of mentions) links.setNode(iri);
  for (const { head, tail } of edges) links.setEdge(head, tail);
  const components = dagre.graphlib.alg.components(links).map((iris) => new Set(iris));
  return components.map((iris) => mentions.filter((each) => iris.has(each.iri)));
}
