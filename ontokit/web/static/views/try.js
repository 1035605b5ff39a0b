// Any text, read by the current model under the graph's ontology. Nothing is stored.

import { card, empty, fill, form, h, number, plural, warning } from "../dom.js";
import { highlight } from "../drawing.js";
import { graph } from "../graph.js";
import { labels } from "../hits.js";
import { markedText } from "../marking.js";
import { orderOfEvents } from "../order.js";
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
  const length = h("span.quiet");
  const box = form(".body", read, text, h("div.actions", submit, length));
  const results = h("div.stack");
  const order = orderOfEvents(choose);
  let reading;
  root.classList.add("column", "stack");
  fill(root, card("Try a text", h("span.quiet", "Nothing is stored in the graph"), box), results);

  function edited() {
    const [count, most] = [Array.from(text.value).length, graph.limits.characters];
    const excess = count > most ? ". For a longer text, use ontokit populate" : "";
    fill(length, `${number(count)} of at most ${number(most)} characters${excess}`);
    length.classList.toggle("excess", (submit.disabled = count > most));
    if (count <= most) sessionStorage.text = text.value;
  }

  async function read() {
    if (submit.disabled) return;
    reading?.abort();
    const mine = (reading = new AbortController());
    const wait = empty("Reading…", "The first text waits for the model to load.");
    fill(results, h("div.card.waiting", wait));
    try {
      const found = await post("try", { text: text.value }, mine.signal);
      await order.show(found);
      if (reading === mine) fill(results, findings(found));
    } catch (error) {
      if (reading === mine) fill(results, h("div.card", h("p.fault", error.message)));
    }
  }

  function choose(item) {
    highlight(markArguments(results, item), item);
    order.mark(item);
  }

  function findings(found) {
    const rows = found.mentions.map((each) =>
      h("li", h("div.facts", h("strong", each.trigger), labels(each)), circumstances(each)),
    );
    return [
      found.warnings.map(warning),
      card(
        plural(rows.length, "event"),
        h("span.quiet", found.model),
        h("div.body", markedText(found, choose)),
        rows.length > 0 && h("ul.found", rows),
      ),
      found.edges.length > 0 && order.panel,
    ];
  }

  text.addEventListener("input", edited);
  edited();
  return () => {};
}
