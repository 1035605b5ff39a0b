// Any text, read by the current model under the graph's ontology. Nothing is stored.

import { card, empty, fill, form, h, plural } from "../dom.js";
import { drawing, highlight } from "../drawing.js";
import { graph } from "../graph.js";
import { labels } from "../hits.js";
import { markedText } from "../marking.js";
import { circumstances, markArguments } from "../roles.js";
import { post } from "../server.js";

const EXAMPLE =
  "The earthquake destroyed two bridges and killed nine people in Izmir on 30 October 2020. " +
  "After rescuers arrived, police arrested a builder, who may be charged next week.";

export default function tryText(root) {
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && box.requestSubmit();
  const text = h("textarea", {
    name: "text",
    rows: 5,
    required: true,
    "aria-label": "Text",
    onkeydown,
  });
  text.value = sessionStorage.text ?? EXAMPLE;
  const submit = h("button.primary", { title: "Ctrl+Enter" }, "Find events");
  const box = form(".body", read, text, h("div.actions", submit));
  const results = h("div.stack");
  root.classList.add("column", "stack");
  fill(root, card("Try a text", h("span.quiet", "Nothing is stored in the graph"), box), results);

  async function read() {
    sessionStorage.text = text.value;
    submit.disabled = true;
    fill(
      results,
      h("div.card.waiting", empty("Reading…", "The first text waits for the model to load.")),
    );
    try {
      fill(results, findings(await post("try", { text: text.value })));
    } catch (error) {
      fill(results, h("div.card", h("p.fault", error.message)));
    }
    submit.disabled = false;
  }

  function findings(reading) {
    const { mentions, edges, model } = reading;
    const choose = (item) => highlight(markArguments(results, item), item);
    const models = Object.keys(graph.info.documents_by_model);
    const other =
      models.length > 0 &&
      !models.includes(model) &&
      h(
        "p.hint.notice",
        "Another model read the graph's documents. To try that one, serve with its --model.",
      );
    const rows = mentions.map((each) =>
      h("li", h("div.facts", h("strong", each.trigger), labels(each)), circumstances(each)),
    );
    return [
      card(
        plural(mentions.length, "event"),
        h("span.quiet", model),
        other,
        h("div.body", markedText(reading, choose)),
        rows.length > 0 && h("ul.found", rows),
      ),
      edges.length > 0 &&
        card("Order of events", null, h("div.canvas", drawing(mentions, edges, choose))),
    ];
  }
  return () => {};
}
