// A query's results, to look at or download.

import { button, card, empty, h, plural, warning } from "./dom.js";
import { labelOf, typeNamed } from "./graph.js";
import { link } from "./place.js";
import { download } from "./tasks.js";

const TABLES = { csv: "text/csv", json: "application/sparql-results+json" };
const GRAPHS = { ttl: "text/turtle", jsonld: "application/ld+json" };

/** The server's `answer` to what was `asked`. */
export function queryResults(answer, asked, milliseconds) {
  const lag =
    answer.behind > 0 &&
    "The graph is being written. Until that ends, queries miss the last " +
      `${plural(answer.behind, "document")} and any decisions since.`;
  const warnings = [lag, ...answer.warnings].filter(Boolean);
  const why = warnings.length ? "See the warning above." : "Nothing in the graph matches.";
  return [
    warnings.map(warning),
    answer.rows.length
      ? table(answer, asked, milliseconds)
      : h("div.card", empty("No results", why)),
  ];
}

function table({ columns, rows, more, triples }, asked, milliseconds) {
  const downloads = Object.entries(triples ? GRAPHS : TABLES).map(([extension, media]) =>
    button(`Download .${extension}`, () => save(asked, extension, media)),
  );
  const title = `${more ? "First " : ""}${plural(rows.length, "row")}`;
  const names = columns.map((name) => h("th", name));
  const lines = rows.map((row) => h("tr", row.map((each, n) => cell(each, columns[n]))));
  return card(
    [title, h("span.quiet", `${(milliseconds / 1000).toFixed(2)} s`)],
    h("div.actions", downloads),
    h("div.table", { tabindex: 0 }, h("table", h("thead", h("tr", names)), h("tbody", lines))),
  );
}

function cell([text, isNode], column) {
  // The named queries give a document by its id.
  if (text && !isNode && column === "document") {
    return h("td", h("a", { href: link("document", { id: text }) }, text));
  }
  if (!isNode) return h(text.length > 40 ? "td.long" : "td", text);
  const [, type] = text.match(/^ev:(.+)/) ?? [];
  const href = typeNamed(type) ? link("ontology", { type }) : pageOf(text);
  const isOpaque = typeNamed(type) && letters(labelOf(type)) !== letters(type);
  const label = isOpaque && h("span.quiet", ` ${labelOf(type)}`);
  return h("td.node", { title: text }, href ? h("a", { href }, text) : text, label);
}

const letters = (name) => name.replace(/[-_\s]/g, "").toLowerCase();

function pageOf(node) {
  if (/^occurrence:[\da-f]+$/.test(node)) return link("occurrence", { id: node });
  if (/^(entity|local):/.test(node)) return link("entity", { id: node });
  const [, id, at] =
    node.match(/^doc:([\w.~%-]+)$/) ?? node.match(/^mention:([\w.~%-]+)_(\d+-\d+)$/) ?? [];
  // The id is percent-encoded already.
  return id && `#/document?id=${id}&at=${at ?? ""}`;
}

function save({ query, parameters }, extension, media) {
  const body = new URLSearchParams({ query });
  for (const [name, value] of Object.entries(parameters)) body.append(`$${name}`, value);
  return download(`results.${extension}`, "sparql", {
    method: "POST",
    headers: { Accept: media },
    body,
  });
}
