// All the graph's events, to count, search and download.

import { eventBoard } from "../board.js";
import { button, fill, h } from "../dom.js";
import { graph } from "../graph.js";
import { download } from "../tasks.js";

export default function overview(root) {
  const below = h("div.actions");
  const show = eventBoard(root, { below });
  return (settings) => {
    fill(below, graph.info.documents > 0 && downloads());
    return show(settings);
  };
}

function downloads() {
  const file = (name, title) => {
    const control = button(name, () => download(name, `api/export?name=${name}`));
    return Object.assign(control, { title });
  };
  return [
    h("span.quiet", "Download the whole graph’s"),
    graph.info.occurrences_inferred && file("occurrences.csv", "A row for each real event"),
    file("events.csv", "A row for each mention"),
    file("events.geojson", "The mentions with a place, for a map"),
  ];
}
