// One document: its text, its events in their inferred order, and the proof of any link.

import { addition, decisionButtons } from "../deciding.js";
import { button, card, fill, h, localName, plural } from "../dom.js";
import { drawing, highlight } from "../drawing.js";
import { labels, score, spanOf } from "../hits.js";
import { markedText, onSelect } from "../marking.js";
import { changed, go } from "../place.js";
import { proof, statement } from "../proof.js";
import { circumstances, markArguments } from "../roles.js";
import { get } from "../server.js";

const MOST_DRAWN = 80; // Events. Of a longer text, those around the chosen one are drawn.

export default function documentView(root) {
  const inspector = h("section.card.inspector", { "aria-live": "polite" });
  const canvas = h("div.canvas");
  let reading, drawn, chosen;

  const mentionOf = (iri) => reading.mentions.find((each) => each.iri === iri);
  const words = ({ head, relation, tail }) =>
    statement([mentionOf(head).trigger, localName(relation), mentionOf(tail).trigger]);
  const reload = (decision) => go(changed({ at: spanOf(decision) }), true);

  function inspect(title, ...body) {
    const close = button("×", () => choose(null), ".close");
    close.ariaLabel = "Close";
    fill(inspector, h("div.heading", h("h2", title), close), h("div.body", body));
  }

  async function choose(item) {
    chosen = item;
    if (item?.iri && !drawn.has(item.iri)) draw();
    highlight(root, item);
    markArguments(root, item);
    if (!item) {
      fill(
        inspector,
        h(
          "p.hint",
          "Click a link for its proof, or an event to see all its links and review it. ",
          "Select words in the text to add an event.",
        ),
      );
    } else if (item.iri) {
      const own = reading.edges.filter(({ head, tail }) => [head, tail].includes(item.iri));
      inspect(
        `“${item.trigger}”`,
        h("div.facts", labels(item), decisionButtons(item, reload)),
        circumstances(item),
        own.length > 0 &&
          h(
            "div.links",
            own.map((edge) =>
              button(words(edge), () => choose(edge), edge.inferred ? ".inferred" : ""),
            ),
          ),
      );
      reveal(item.iri);
      // On a wide screen the text is beside the drawing, and can follow it.
      if (innerWidth > 860) root.querySelector("mark.chosen")?.scrollIntoView({ block: "nearest" });
    } else {
      const steps = await proof(item);
      const title = item.inferred ? "Why this link is inferred" : "Where this link comes from";
      if (chosen === item)
        inspect([title, item.confidence !== null && score(item.confidence)], steps);
      reveal(item.head);
    }
  }

  /** Scroll the drawing, and not the page, to an event. */
  function reveal(iri) {
    const node = [...canvas.querySelectorAll(".node")].find((each) => each.dataset.iri === iri);
    if (!node) return;
    const [inner, outer] = [node, canvas].map((each) => each.getBoundingClientRect());
    const beyond = (low, high) =>
      ((inner[low] < outer[low] || inner[high] > outer[high]) *
        (inner[low] + inner[high] - outer[low] - outer[high])) /
      2;
    canvas.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
  }

  function draw() {
    const { mentions, edges } = reading;
    const first = Math.min(mentions.indexOf(chosen) - MOST_DRAWN / 2, mentions.length - MOST_DRAWN);
    const some = mentions.slice(Math.max(first, 0)).slice(0, MOST_DRAWN);
    drawn = new Set(some.map((each) => each.iri));
    const among = edges.filter(({ head, tail }) => drawn.has(head) && drawn.has(tail));
    fill(
      canvas,
      drawing(some, among, choose),
      some.length < mentions.length &&
        h(
          "p.hint",
          `This shows ${MOST_DRAWN} events in a row. Click another in the text to see it.`,
        ),
    );
  }

  function offerToAdd(span) {
    highlight(root, (chosen = null));
    markArguments(root, null);
    inspect(
      `Add “${span.trigger}”`,
      addition(reading.id, span, reload, () => choose(null)),
    );
  }

  function legend() {
    const inferred = reading.edges.filter((edge) => edge.inferred).length;
    const checked = canvas.classList.contains("all");
    const onchange = (event) => canvas.classList.toggle("all", event.target.checked);
    return h(
      "div.legend",
      h("span.extracted", `${reading.edges.length - inferred} extracted`),
      h("span.inferred", `${inferred} inferred`),
      canvas.querySelector(".crowded") &&
        h("label", h("input", { type: "checkbox", checked, onchange }), "Show all"),
    );
  }

  root.addEventListener("shown", () => {
    root.querySelector("mark.chosen")?.scrollIntoView({ block: "center" });
    reveal(chosen?.iri);
  });

  return async ({ id = "", at }) => {
    reading = await get("document", { id });
    chosen = reading.mentions.find((each) => spanOf(each) === at);
    draw();
    const text = onSelect(markedText(reading, choose), 0, offerToAdd);
    fill(
      root,
      h("div.stack", h("article.card", heading(reading), text), inspector),
      card("Order of events", reading.edges.length > 0 && legend(), canvas),
    );
    await choose(chosen);
  };
}

function heading({ id, title, date, url, mentions }) {
  const events = mentions.filter((each) => each.verdict !== "rejected").length;
  const facts = [title && id, date, plural(events, "event")].filter(Boolean).join(" · ");
  // Any other scheme could run a script.
  const address = /^https?:\/\//i.test(url) && h("a", { href: url, rel: "noreferrer" }, "Source");
  return [h("h1", { dir: "auto" }, title || id), h("p.quiet", facts, address && [" · ", address])];
}
