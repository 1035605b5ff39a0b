// The card that draws a text's events in their order.

import { card, fill, h } from "./dom.js";
import { drawing, highlight } from "./drawing.js";

const MOST_DRAWN = 80; // Events. Of a longer text, those around the chosen one are drawn.

/** `choose` gets the mention or the link that is clicked. `mark` shows which one is chosen. */
export function orderOfEvents(choose) {
  const [key, canvas] = [h("div.legend"), h("div.canvas")];
  const panel = card("Order of events", key, canvas);
  let reading, drawn;

  function show(text, chosen) {
    const { mentions, edges } = (reading = text);
    const first = Math.min(mentions.indexOf(chosen) - MOST_DRAWN / 2, mentions.length - MOST_DRAWN);
    const some = mentions.slice(Math.max(first, 0)).slice(0, MOST_DRAWN);
    drawn = new Set(some.map((each) => each.iri));
    const among = edges.filter(({ head, tail }) => drawn.has(head) && drawn.has(tail));
    fill(canvas, drawing(some, among, choose));
  }

  function mark(chosen) {
    if (chosen?.iri && !drawn.has(chosen.iri)) show(reading, chosen);
    highlight(panel, chosen);
  }
  panel.classList.add("order");
  return { panel, show, mark };
}
