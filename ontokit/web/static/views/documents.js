// The documents, newest first.

import { card, empty, fill, h, plural } from "../dom.js";
import { liveFilters } from "../filters.js";
import { noDocuments, pager } from "../hits.js";
import { link } from "../place.js";
import { get } from "../server.js";

export default function documents(root) {
  const hint = "Find by title or id";
  const word = h("input", { name: "word", type: "search", placeholder: hint, "aria-label": hint });
  const search = liveFilters("", word);
  const [title, list] = [h("span"), h("div.results")];
  root.classList.add("column");
  fill(root, card(title, search.element, list));

  return async (settings) => {
    search.show(settings);
    const { total, documents } = await get("documents", settings).catch((error) => {
      fill(title, "Documents");
      throw error;
    });
    fill(title, plural(total, "document"));
    if (total)
      fill(list, h("ul.list", documents.map(item)), pager(Number(settings.start ?? 0), total));
    else if (settings.word)
      fill(list, empty("No document matches", "No title or id has that word."));
    else fill(list, noDocuments());
  };
}

function item({ id, title, date, opening, events, relations }) {
  return h(
    "li",
    h("h3", h("a", { href: link("document", { id }) }, title || id)),
    h(
      "p.sentence.opening",
      { dir: "auto" },
      opening.startsWith(`${title}\n`) ? opening.slice(title.length) : opening,
    ),
    h(
      "p.quiet",
      [date, plural(events, "event"), plural(relations, "link")].filter(Boolean).join(" · "),
    ),
  );
}
