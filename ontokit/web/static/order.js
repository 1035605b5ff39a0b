// The card that draws a text's events in their order.

import { card, fill, h, localName, number, plural } from "./dom.js";
import { group, highlight, lookOf, single, widthOf } from "./drawing.js";
import { post } from "./server.js";

const MOST_DRAWN = 80; // Events. Of a longer text, those around the chosen one are drawn.

/** `choose` gets the mention or the link that is clicked. `mark` shows which one is chosen. */
export function orderOfEvents(choose) {
  const [key, canvas] = [h("div.legend"), h("div.canvas")];
  const panel = card("Order of events", key, canvas);
  let reading, drawn, chosen;

  async function show(text, item) {
    if (text.text !== reading?.text) fill(canvas);
    [reading, chosen] = [text, item];
    const standing = text.mentions.filter((each) => each.verdict !== "rejected");
    const first = Math.min(standing.indexOf(item) - MOST_DRAWN / 2, standing.length - MOST_DRAWN);
    const some = standing.slice(Math.max(first, 0)).slice(0, MOST_DRAWN);
    const mine = (drawn = new Set(some.map((each) => each.iri)));
    const edges = text.edges.filter(({ head, tail }) => mine.has(head) && mine.has(tail));
    canvas.ariaBusy = true;
    const parts = await laidOut(some, edges).finally(() => (canvas.ariaBusy = mine !== drawn));
    if (mine !== drawn) return;
    const alone = some.filter(({ iri }) => !parts.some((part) => part.centres[iri]));
    const isFocused = canvas.contains(document.activeElement);
    fill(
      canvas,
      parts.length > 0 &&
        h(
          "div.drawing",
          parts.map((part) => group(part, some, edges, choose)),
        ),
      alone.length > 0 && [
        h(
          "p.hint",
          `${plural(alone.length, "event")} with no link${parts.length ? " to those" : ""}:`,
        ),
        h(
          "div.drawing.alone",
          alone.map((each) => single(each, choose)),
        ),
      ],
      !some.length && h("p.hint", "This text has no events."),
      some.length < standing.length &&
        h(
          "p.hint",
          `This shows ${MOST_DRAWN} of ${number(standing.length)} events. Click another in the text to see it.`,
        ),
    );
    fill(key, legend(edges));
    mark(chosen);
    if (isFocused) canvas.querySelector(".node.chosen")?.focus({ preventScroll: true });
  }

  function mark(item) {
    chosen = item;
    if (item?.iri && item.verdict !== "rejected" && !drawn.has(item.iri))
      return show(reading, item);
    highlight(panel, item);
    reveal();
  }

  /** Scroll the drawing, and not the page, to the chosen event, or at first to the top one. */
  function reveal() {
    const first = [...(canvas.querySelector("svg")?.querySelectorAll(".node") ?? [])];
    const top = () => first.sort((a, b) => a.getBBox().y - b.getBBox().y)[0];
    const node =
      canvas.querySelector(".node.chosen") ?? (!canvas.scrollTop && !canvas.scrollLeft && top());
    if (!node) return;
    const [inner, outer] = [node, canvas].map((each) => each.getBoundingClientRect());
    const beyond = (low, high) =>
      inner[low] < outer[low] || inner[high] > outer[high]
        ? (inner[low] + inner[high] - outer[low] - outer[high]) / 2
        : 0;
    canvas.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }

  function legend(edges) {
    const looks = Object.groupBy(edges, lookOf);
    const names = (own) => [...new Set(own.map((edge) => localName(edge.relation)))].join(", ");
    const checked = canvas.classList.contains("all");
    const onchange = (event) => canvas.classList.toggle("all", event.target.checked);
    const hidden = canvas.querySelectorAll(".crowded").length;
    return [
      ["strong", "order"].map((look) => looks[look] && h(`span.${look}`, names(looks[look]))),
      looks.inferred && h("span.inferred", "inferred"),
      hidden > 0 &&
        h(
          "label",
          h("input", { type: "checkbox", checked, onchange }),
          `${number(hidden)} implied`,
        ),
    ];
  }

  // The card may be filled before it is on the page.
  new ResizeObserver(reveal).observe(canvas);
  panel.classList.add("order-card");
  return { panel, show, mark };
}

async function laidOut(mentions, edges) {
  if (!edges.length) return [];
  const widths = Object.fromEntries(mentions.map((each) => [each.iri, widthOf(each)]));
  const room = Math.round(innerWidth > 860 ? Math.min(innerWidth, 1440) / 2 : innerWidth) - 50;
  return (await post("layout", { widths, edges, room })).parts;
}
