// Draws events and links where the server has placed them. Inferred links are dashed.

import { localName, pressable, svg } from "./dom.js";
import { caption, colour } from "./graph.js";

const HEIGHT = 42;
const FEW = 3; // More spare links than this show only at a chosen event, or on request.
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const short = (text) => (text.length > 26 ? `${text.slice(0, 25)}…` : text);
const lines = (mention) => [short(mention.trigger), short(caption(mention))];
const keyOf = ({ head, relation, tail }) => `${head} ${relation} ${tail}`;

/** A link that says more than the order does, such as a cause, stands out. */
export const lookOf = (edge) => (edge.inferred ? "inferred" : edge.transitive ? "order" : "strong");

export function widthOf(mention) {
  const font = getComputedStyle(document.body).fontFamily;
  const widths = lines(mention).map((text, n) => {
    ruler.font = `${n ? "10.5px" : "600 13px"} ${font}`;
    return ruler.measureText(text).width;
  });
  return Math.ceil(Math.max(...widths)) + 20;
}

/** One group of linked events. `choose` gets the mention or the link that is clicked. */
export function group({ width, height, centres, routes }, mentions, edges, choose) {
  const boxes = new Map();
  for (const mention of mentions.filter(({ iri }) => centres[iri])) {
    const [x, y] = centres[mention.iri];
    boxes.set(mention.iri, { mention, x, y, width: widthOf(mention) });
  }
  const own = edges
    .map((edge, n) => ({ edge, route: routes[n] }))
    .filter(({ edge }) => boxes.has(edge.head));
  const [spare, routed] = [own.filter(({ route }) => !route), own.filter(({ route }) => route)];
  const ends = ({ head, tail }) => [boxes.get(head), boxes.get(tail)];
  const look = spare.length > FEW ? ".spare.crowded" : ".spare";
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "--width": `${width}px` },
    spare.map(({ edge }) => arrow(edge, ends(edge), arc(...ends(edge), width), look, choose)),
    routed.map(({ edge, route }) => arrow(edge, ends(edge), route, "", choose)),
    [...boxes.values()].map((each) => box(each, choose)),
  );
}

/** An event that has no link. */
export function single(mention, choose) {
  const width = widthOf(mention) + 8;
  const place = { mention, x: width / 2, y: HEIGHT / 2 + 4, width: width - 8 };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT + 8}`, "--width": `${width}px` },
    box(place, choose),
  );
}

function box({ mention, x, y, width }, choose) {
  const [trigger, types] = lines(mention);
  return svg(
    "g.node.tinted",
    { ...colour(mention.types[0]), ...pressable(() => choose(mention)), "data-iri": mention.iri },
    svg("rect", { x: x - width / 2, y: y - HEIGHT / 2, width, height: HEIGHT, rx: 8 }),
    svg("text.trigger", { x, y: y + (types ? -2 : 4) }, trigger),
    svg("text.type", { x, y: y + 12 }, types),
  );
}

/** `points` are those of a cubic Bézier spline. */
function arrow(edge, [head, tail], points, look, choose) {
  const name = localName(edge.relation);
  const words = `${head.mention.trigger} ${name} ${tail.mention.trigger}`;
  const attributes = { "aria-label": words, "data-ends": `${edge.head} ${edge.tail}` };
  const d = `M${points[0]}C${points.slice(1).join(" ")}`;
  const [x, y] = points.at(-1);
  const [fromX, fromY] =
    points.findLast((point) => Math.hypot(point[0] - x, point[1] - y) > 4) ?? points[0];
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
  const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
  return svg(
    `g.edge.${lookOf(edge)}${look}`,
    { ...attributes, ...pressable(() => choose(edge)), "data-key": keyOf(edge) },
    svg("title", words),
    svg("path.reach", { d }),
    svg("path.line", { d }),
    !edge.symmetric && svg("path.tip", { d: "M0 0L-8 -3.5V3.5Z", transform }),
    svg("text", { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2 + 3 }, name),
  );
}

/** A curve from the side of one box to the side of another. */
function arc(head, tail, width) {
  const level = head.y === tail.y;
  const apart = level || Math.abs(tail.x - head.x) > (head.width + tail.width) / 2 + 20;
  const leave = apart ? Math.sign(tail.x - head.x) : head.x + tail.x < width ? -1 : 1;
  const enter = apart ? -leave : leave;
  const [from, to] = [head.x + (leave * head.width) / 2, tail.x + (enter * tail.width) / 2];
  const reach = level ? 0 : Math.min(22 + Math.abs(tail.y - head.y) / 10, 60);
  // Within a row, the curve passes above the boxes in its way.
  const lift = level ? HEIGHT : 0;
  return [
    [from, head.y],
    [from + leave * reach, head.y - lift],
    [to + enter * reach, tail.y - lift],
    [to, tail.y],
  ];
}

/** Mark what is chosen, in the text and in the drawing, and bring out its links. */
export function highlight(root, chosen) {
  const iris = [chosen?.iri, chosen?.head, chosen?.tail];
  for (const each of root.querySelectorAll("[data-iri]")) {
    each.classList.toggle("chosen", iris.includes(each.dataset.iri));
  }
  for (const each of root.querySelectorAll(".edge")) {
    each.classList.toggle("near", each.dataset.ends.split(" ").includes(chosen?.iri));
    each.classList.toggle("chosen", Boolean(chosen) && each.dataset.key === keyOf(chosen));
  }
}
