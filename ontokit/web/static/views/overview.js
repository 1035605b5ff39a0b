// The type tree with counts, events over time, and a search.

import { card, empty, field, fill, form, h, number, plural } from "../dom.js";
import { graph, typeTree } from "../graph.js";
import { hit, noDocuments, pager } from "../hits.js";
import { changed, go, link } from "../place.js";
import { get } from "../server.js";

export default function overview(root) {
  const tree = typeTree((type) => changed({ type }), "All types");
  const choice = (name, options) =>
    h(
      "select",
      { name },
      Object.entries(options).map(([value, text]) => h("option", { value }, text)),
    );
  const levels = Object.fromEntries([0.5, 0.7, 0.8, 0.9].map((least) => [least, `≥ ${least}`]));
  const filters = form(
    ".filters.card",
    (fields) => go(changed({ ...fields, word: fields.word.trim() }), true),
    field(
      "Word",
      h("input", { name: "word", type: "search", placeholder: "Search the sentences" }),
    ),
    field(
      "Realis",
      choice("realis", { "": "Any", actual: "Actual", generic: "Generic", other: "Other" }),
    ),
    field("Confidence", choice("min_confidence", { "": "Any", ...levels })),
    field("From", h("input", { name: "since", type: "date", max: "9999-12-31" })),
    field("To", h("input", { name: "until", type: "date", max: "9999-12-31" })),
  );
  let typing;
  filters.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => filters.isConnected && filters.requestSubmit(), 200);
  });
  const results = h("div.stack");
  root.classList.add("with-side");
  fill(root, tree.panel, h("div.stack", filters, results, downloads()));

  return async (settings) => {
    for (const control of filters.elements) {
      const value = settings[control.name] ?? "";
      if (control.value.trim() !== value) control.value = value;
    }
    const found = await get("events", settings);
    tree.show(settings.type, found.by_type);
    const filtered = Object.keys(settings).some((name) => name !== "start");
    const clear = filtered && h("a", { href: link("overview") }, "Clear filters");
    if (!found.total) {
      const nothing = filtered
        ? empty("No event matches", "A word must match whole, in any case. ", clear)
        : empty("No events", "None was found in the graph's documents.");
      return fill(results, h("div.card", graph.info.documents ? nothing : noDocuments()));
    }
    const events = plural(found.total, settings.type ? `${settings.type} event` : "event");
    fill(
      results,
      found.periods.length > 0 && timeline(found),
      card(
        `${events} in ${plural(found.documents, "document")}`,
        clear,
        h("ul.list", found.hits.map(hit)),
        pager(Number(settings.start ?? 0), found.total),
      ),
    );
  };
}

/** The whole graph's events, whatever the filters. */
function downloads() {
  const file = (name, title) => h("a.button", { href: `api/${name}`, download: name, title }, name);
  return (
    graph.info.documents > 0 &&
    h(
      "div.actions",
      h("span.quiet", "Download all the graph's events:"),
      file("events.csv", "A table, for a spreadsheet"),
      file("events.geojson", "Those with a place, for a map"),
    )
  );
}

/** A bar for each period, which leads to the events of that time. */
function timeline({ periods, total }) {
  const most = Math.max(...periods.map((period) => period.count));
  const undated = periods.reduce((left, period) => left - period.count, total);
  const every = Math.ceil(periods.length / (innerWidth > 860 ? 8 : 3));
  const bars = periods.map(({ name, count }, n) => {
    const title = `${name}: ${plural(count, "event")}`;
    const target = { href: count > 0 && changed(days(name)), title, "aria-label": title };
    return h("a", { ...target, "--share": count / most }, n % every === 0 && h("span", name));
  });
  const note = undated
    ? `${number(undated)} more without such a date`
    : "By their documents' dates";
  return card(
    "Events over time",
    h("span.quiet", note),
    h("div.bars", { "data-most": number(most) }, bars),
  );
}

/** The first and last day of a year, a month or a day. */
function days(name) {
  const [year, month = "12", day] = name.split("-");
  const last = day ?? new Date(year, month, 0).getDate();
  return { since: `${name}-01-01`.slice(0, 10), until: `${year}-${month}-${last}` };
}
