// Draws a document's events and links. Extracted links are solid, and inferred ones dashed.

import { empty, h, localName, pressable, svg } from "./dom.js";
import { caption, colour } from "./graph.js";
import { HEIGHT, layOut } from "./layout.js";

const FEW = 15; // More spare links of a kind than this show only at a chosen event, or on request.
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const short = (text) => (text.length > 24 ? `${text.slice(0, 23)}…` : text);
const lines = (mention) => [short(mention.trigger), short(caption(mention))];

/** `choose` gets the mention or the link that is clicked. */
export function drawing(mentions, edges, choose) {
  if (!edges.length) return empty("No links", "No two events of this text are linked.");
  return h(
    "div.drawing",
    layOut(mentions, edges, widthOf).map((part) => {
      const { width, height, boxes } = part;
      const crowds = Object.groupBy(part.spare, (edge) => edge.inferred);
      const stacked = part.edges.toSorted((a, b) => b.inferred - a.inferred);
      return svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, "--width": `${width}px` },
        stacked.map((edge) => arrow(edge, part, crowds, choose)),
        [...boxes.values()].map((each) => box(each, choose)),
      );
    }),
  );
}

function widthOf(mention) {
  const widths = lines(mention).map((text, n) => {
    ruler.font = `${n ? "10.5px" : "600 13px"} ${getComputedStyle(document.body).fontFamily}`;
    return ruler.measureText(text).width;
  });
  return Math.ceil(Math.max(...widths)) + 22;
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

function arrow(edge, { boxes, routes, spare, width }, crowds, choose) {
  const route = routes.get(edge);
  const [head, tail] = [boxes.get(edge.head), boxes.get(edge.tail)];
  const { d, middle, tip, angle } = route ? along(route, head, tail) : arc(head, tail, width);
  const name = localName(edge.relation);
  const words = `${head.mention.trigger} ${name} ${tail.mention.trigger}`;
  const attributes = { "aria-label": words, "data-ends": `${edge.head} ${edge.tail}` };
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  const look = !spare.has(edge)
    ? ""
    : crowds[edge.inferred].length > FEW
      ? ".spare.crowded"
      : ".spare";
  return svg(
    `g.edge.${edge.inferred ? "inferred" : "extracted"}${look}`,
    { ...attributes, ...pressable(() => choose(edge)), "data-key": keyOf(edge) },
    svg("title", words),
    svg("path.reach", { d }),
    svg("path.line", { d }),
    !edge.symmetric && svg("path.tip", { d: "M1 0L-7 -3.5V3.5Z", transform }),
    svg("text", { x: middle.x, y: middle.y + 3 }, name),
  );
}

const keyOf = ({ head, relation, tail }) => `${head} ${relation} ${tail}`;

/** A smooth line down a route. Only in a cycle does one lead upwards. */
function along(route, head, tail) {
  const way = Math.sign(tail.y - head.y);
  const on = (end, toward, side) => ({
    x: end.x + Math.max(-end.width / 3, Math.min(end.width / 3, (toward.x - end.x) / 4)),
    y: end.y + (side * HEIGHT) / 2,
  });
  const inner = route.slice(1, -1);
  const points = [on(head, inner[0], way), ...inner, on(tail, inner.at(-1), -way)];
  const bends = points.slice(1).map(({ x, y }, n) => {
    const half = (points[n].y + y) / 2;
    return `C${points[n].x} ${half} ${x} ${half} ${x} ${y}`;
  });
  const d = `M${points[0].x} ${points[0].y}${bends.join("")}`;
  return { d, middle: inner[inner.length >> 1], tip: points.at(-1), angle: 90 * way };
}

/** A line from the side of one box to the side of another. */
function arc(head, tail, width) {
  const level = head.y === tail.y;
  const apart = Math.abs(tail.x - head.x) > (head.width + tail.width) / 2 + 20;
  const leave = apart ? Math.sign(tail.x - head.x) : head.x + tail.x < width ? -1 : 1;
  const enter = apart ? -leave : leave;
  const from = { x: head.x + (leave * head.width) / 2, y: head.y };
  const tip = { x: tail.x + (enter * tail.width) / 2, y: tail.y };
  const reach = level ? 0 : Math.min(22 + Math.abs(tip.y - from.y) / 10, 60);
  const [a, b] = [from.x + leave * reach, tip.x + enter * reach];
  // Between boxes of one row that are no neighbours, the line passes above those in its way.
  const lift = level && Math.abs(tip.x - from.x) > 60 ? HEIGHT - 6 : 0;
  const d = `M${from.x} ${from.y}C${a} ${from.y - lift} ${b} ${tip.y - lift} ${tip.x} ${tip.y}`;
  const y = (from.y + tip.y) / 2 - (lift * 0.75 || (level ? 8 : 0));
  return { d, middle: { x: (from.x + 3 * a + 3 * b + tip.x) / 8, y }, tip, angle: 90 + 90 * enter };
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
