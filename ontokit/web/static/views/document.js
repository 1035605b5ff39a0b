// One document: its text, its events in their inferred order, and the proof of any link.

import { addition, decisionButtons } from "../deciding.js";
import { button, fill, h, localName, plural } from "../dom.js";
import { highlight } from "../drawing.js";
import { labels, score, spanOf } from "../hits.js";
import { inspectorPanel } from "../inspector.js";
import { markedText, onSelect } from "../marking.js";
import { orderOfEvents } from "../order.js";
import { changed, go } from "../place.js";
import { proof, statement } from "../proof.js";
import { circumstances, markArguments } from "../roles.js";
import { get } from "../server.js";

export default function documentView(root) {
  const inspector = inspectorPanel(
    () => choose(null),
    "Click a link for its proof, or an event to see all its links and review it. " +
      "Select words in the text to add an event.",
  );
  const order = orderOfEvents(choose);
  let reading, chosen;

  const mentionOf = (iri) => reading.mentions.find((each) => each.iri === iri);
  const words = ({ head, relation, tail }) =>
    statement([mentionOf(head).trigger, localName(relation), mentionOf(tail).trigger]);
  const reload = (decision) => go(changed({ at: spanOf(decision) }), true);

  async function choose(item) {
    chosen = item;
    order.mark(item);
    highlight(root, item);
    markArguments(root, item);
    if (!item) {
      inspector.clear();
    } else if (item.iri) {
      const own = reading.edges.filter(({ head, tail }) => [head, tail].includes(item.iri));
      inspector.show(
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
      // On a wide screen the text is beside the drawing, and can follow it.
      if (innerWidth > 860) root.querySelector("mark.chosen")?.scrollIntoView({ block: "nearest" });
    } else {
      const steps = await proof(item);
      const title = item.inferred ? "Why this link is inferred" : "Where this link comes from";
      if (chosen === item)
        inspector.show([title, item.confidence !== null && score(item.confidence)], steps);
    }
  }

  function offerToAdd(span) {
    order.mark((chosen = null));
    highlight(root, null);
    markArguments(root, null);
    inspector.show(
      `Add “${span.trigger}”`,
      addition(reading.id, span, reload, () => choose(null)),
    );
  }

  root.addEventListener("shown", () => {
    root.querySelector("mark.chosen")?.scrollIntoView({ block: "center" });
  });

  return async ({ id = "", at }) => {
    reading = await get("document", { id });
    chosen = reading.mentions.find((each) => spanOf(each) === at);
    order.show(reading, chosen);
    const text = onSelect(markedText(reading, choose), 0, offerToAdd);
    const article = h("article.card", heading(reading), text);
    fill(root, h("div.stack", article, inspector.panel), order.panel);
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
