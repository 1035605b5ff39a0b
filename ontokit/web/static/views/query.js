// A SPARQL editor with the named queries, and results to look at or download.

import { button, card, empty, field, fill, form, h, plural } from "../dom.js";
import { graph, typeInput } from "../graph.js";
import { link } from "../place.js";
import { post, request } from "../server.js";

const PARAMETER = /^# \$(\w+): (\w+)(?: = (.*?))?\s*$/gm;
const TABLES = { csv: "text/csv", json: "application/sparql-results+json" };
const GRAPHS = { ttl: "text/turtle", jsonld: "application/ld+json" };

await new Promise((onload, onerror) =>
  document.head.append(h("script", { src: "ace/ace.js", onload, onerror })),
);
ace.config.set("useStrictCSP", true);

export default function query(root) {
  const editor = ace.edit(h("div.editor"), {
    mode: "ace/mode/sparql",
    minLines: 10,
    maxLines: 22,
    tabSize: 2,
    fontSize: 13,
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    highlightActiveLine: false,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "SPARQL query",
  });
  editor.renderer.setScrollMargin(10, 10);
  const [names, parameters, results] = [h("ul"), h("div.parameters"), h("div.stack")];
  const { seconds, megabytes } = graph.limits;
  const controls = form(
    ".controls",
    run,
    parameters,
    h("button.primary", { title: "Ctrl+Enter" }, "Run"),
  );
  let running, declared;

  editor.commands.addCommand({
    name: "run",
    bindKey: { win: "Ctrl-Enter", mac: "Command-Enter|Ctrl-Enter" },
    exec: () => controls.requestSubmit(),
  });
  editor.on("change", () => {
    sessionStorage.query = editor.getValue();
    const found = [...editor.getValue().matchAll(PARAMETER)];
    if (`${found}` === declared) return;
    declared = `${found}`;
    fill(
      parameters,
      found.map(([, name, kind, value]) => {
        const attributes = { name, value, required: true };
        return field(`$${name}`, kind === "type" ? typeInput(attributes) : h("input", attributes));
      }),
    );
  });
  root.addEventListener("shown", () => editor.resize(true));

  async function run(values) {
    running?.abort();
    const mine = (running = new AbortController());
    const asked = { query: editor.getValue(), parameters: values };
    fill(
      results,
      h(
        "div.card.waiting",
        empty("Running…", "After a change to the graph, the index is brought up to date first."),
        button("Stop", () => mine.abort()),
      ),
    );
    const began = performance.now();
    try {
      const answer = await post("query", asked, mine.signal);
      const lag =
        answer.behind > 0 &&
        h(
          "p.card.hint.notice",
          "The graph is being written. Until that " +
            `ends, queries miss the last ${plural(answer.behind, "document")} and any decisions since.`,
        );
      fill(results, lag, table(answer, asked, performance.now() - began));
    } catch (error) {
      if (running !== mine) return;
      const stopped = error.name === "AbortError";
      fill(results, h("div.card", stopped ? empty("Stopped") : h("p.fault", error.message)));
    }
  }

  root.classList.add("with-side");
  fill(
    root,
    h("details.side.card", { open: innerWidth > 860 }, h("summary", "Named queries"), names),
    h(
      "div.stack",
      card(
        "SPARQL",
        h("span.quiet", "Read-only, at ", h("code", new URL("sparql", location).href)),
        editor.container,
        controls,
      ),
      results,
    ),
  );

  return ({ name }) => {
    const named = graph.queries.find((each) => each.name === name);
    fill(
      names,
      graph.queries.map((each) =>
        h(
          "li",
          h(
            "a.named",
            { href: link("query", { name: each.name }), "aria-current": each === named },
            each.name,
            h("span.quiet", each.text.split("\n")[0].slice(2).replaceAll("`", "")),
          ),
        ),
      ),
    );
    const first =
      "SELECT ?type (COUNT(*) AS ?events)\nWHERE { ?event ok:instanceOf ?type }\n" +
      "GROUP BY ?type\nORDER BY DESC(?events)\n";
    running?.abort();
    running = null;
    editor.setValue(named?.text ?? (sessionStorage.query || first), -1);
    fill(
      results,
      h(
        "div.card",
        empty(
          "Run the query to see its results",
          `Ctrl+Enter runs it too. A query is stopped after ${seconds} s, or at ${megabytes} MB.`,
        ),
      ),
    );
    if (named && controls.checkValidity()) run(Object.fromEntries(new FormData(controls)));
  };
}

function table({ columns, rows, more, triples }, asked, milliseconds) {
  if (!rows.length) return h("div.card", empty("No results", "Nothing in the graph matches."));
  const downloads = Object.entries(triples ? GRAPHS : TABLES).map(([extension, media]) =>
    button(`Download .${extension}`, () => download(asked, extension, media)),
  );
  const title = `${more ? "First " : ""}${plural(rows.length, "row")}`;
  return card(
    [title, h("span.quiet", `${Math.round(milliseconds)} ms`)],
    h("div.actions", downloads),
    h(
      "div.table",
      { tabindex: 0 },
      h(
        "table",
        h(
          "thead",
          h(
            "tr",
            columns.map((name) => h("th", name)),
          ),
        ),
        h(
          "tbody",
          rows.map((row) => h("tr", row.map(cell))),
        ),
      ),
    ),
  );
}

/** Types, documents and mentions lead to their views. */
function cell([text, isNode]) {
  if (!isNode) return h(text.length > 40 ? "td.long" : "td", text);
  const [, type] = text.match(/^ev:(.+)/) ?? [];
  const [, id, at] =
    text.match(/^doc:([\w.~%-]+)$/) ?? text.match(/^mention:([\w.~%-]+)_(\d+-\d+)$/) ?? [];
  const known = graph.types.some((each) => each.name === type);
  // The id is percent-encoded already.
  const href = known ? link("ontology", { type }) : id && `#/document?id=${id}&at=${at ?? ""}`;
  return h("td.node", { title: text }, href ? h("a", { href }, text) : text);
}

async function download({ query, parameters }, extension, media) {
  const body = new URLSearchParams({ query });
  for (const [name, value] of Object.entries(parameters)) body.append(`$${name}`, value);
  const response = await request("sparql", { method: "POST", headers: { Accept: media }, body });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `results.${extension}` }).click();
  URL.revokeObjectURL(href);
}
