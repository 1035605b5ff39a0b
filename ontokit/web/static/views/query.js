// A SPARQL editor with the named queries and the user's own. The address holds the parameters.

import { button, card, empty, field, fill, form, h } from "../dom.js";
import { allDrafts, draftText, saveDraft } from "../drafts.js";
import { sparqlEditor } from "../editor.js";
import { graph, refresh, typeInput } from "../graph.js";
import { here, link, note } from "../place.js";
import { queryResults } from "../results.js";
import { Fault, post } from "../server.js";

const PARAMETER = /^# \$(\w+): (\w+)(?: = (.*?))?\s*$/gm;
const STARTER =
  "SELECT ?type (COUNT(*) AS ?events)\nWHERE { ?event ok:instanceOf ?type }\n" +
  "GROUP BY ?type\nORDER BY DESC(?events)\n";

export default function query(root) {
  const editor = sparqlEditor(edited, () => controls.requestSubmit());
  const [names, parameters, results] = [h("ul"), h("div.parameters"), h("div.stack.results")];
  const controls = form(
    ".controls",
    run,
    parameters,
    h("button.primary", { title: "Ctrl+Enter" }, "Run"),
  );
  let source = {}; // The `name` or the `draft` that the editor holds.
  let declared, running;
  let answered; // What the results on show are for.

  const values = () => Object.fromEntries(new FormData(controls));
  const question = () => JSON.stringify([editor.text(), values(), graph.version]);

  /** An edit to a named query makes a draft of it, and so overwrites nothing. */
  function edited() {
    const isNew = !source.draft;
    source = { draft: saveDraft(editor.text(), source.draft) };
    showParameters(here().settings);
    noteAddress();
    if (isNew) showNames();
    else names.querySelector("[aria-current] span").textContent = opening(editor.text());
  }

  function noteAddress() {
    const given = [...parameters.querySelectorAll("input")].filter(
      (x) => x.value !== x.defaultValue,
    );
    const target = link("query", {
      ...source,
      ...Object.fromEntries(given.map((x) => [`$${x.name}`, x.value])),
    });
    if (target !== location.hash) note(target);
  }

  function showParameters(settings) {
    const found = [...editor.text().matchAll(PARAMETER)];
    if (`${found}` !== declared) fill(parameters, found.map(parameter));
    declared = `${found}`;
    for (const input of parameters.querySelectorAll("input")) {
      input.value = settings[`$${input.name}`] ?? input.defaultValue;
    }
  }

  function showNames() {
    const item = (target, isCurrent, title, text) =>
      h(
        "li",
        h(
          "a.named",
          { href: link("query", target), "aria-current": isCurrent },
          title,
          h("span.quiet", text),
        ),
      );
    fill(
      names,
      allDrafts().map(([draft, text]) =>
        item({ draft }, draft === source.draft, `Your query ${draft}`, opening(text)),
      ),
      graph.queries.map(({ name, text }) =>
        item({ name }, name === source.name, name, summary(text)),
      ),
    );
  }

  async function run() {
    running?.abort();
    const mine = (running = new AbortController());
    const [asked, about] = [{ query: editor.text(), parameters: values() }, question()];
    const wait = empty(
      "Running…",
      "After a change to the graph, the index is brought up to date first.",
    );
    fill(
      results,
      h(
        "div.card.waiting",
        wait,
        button("Stop", () => mine.abort()),
      ),
    );
    answered = null;
    const began = performance.now();
    try {
      const answer = await post("query", asked, mine.signal);
      fill(results, queryResults(answer, asked, performance.now() - began));
      answered = about;
    } catch (error) {
      if (running !== mine) return;
      const stopped = error.name === "AbortError";
      fill(results, h("div.card", stopped ? empty("Stopped") : h("p.fault", error.message)));
    }
  }

  parameters.addEventListener("input", noteAddress);
  root.addEventListener("shown", editor.fit);
  root.addEventListener("hidden", () => running?.abort());
  root.classList.add("with-side");
  const endpoint = h("span.quiet", "Read-only, at ", h("code", new URL("sparql", location).href));
  fill(
    root,
    h("details.side.card", { open: innerWidth > 860 }, h("summary", "Queries"), names),
    h("div.stack", card("SPARQL", endpoint, editor.element, controls), results),
  );

  return async (settings) => {
    running?.abort();
    running = null;
    const { name, draft = name ? null : allDrafts()[0]?.[0] } = settings;
    const text = name ? graph.queries.find((each) => each.name === name)?.text : draftText(draft);
    source = text === undefined ? {} : name ? { name } : { draft };
    editor.show(text ?? STARTER);
    showParameters(settings);
    showNames();
    if (text === undefined && (name || draft)) {
      answered = null;
      throw new Fault(
        name ? `There is no named query “${name}”.` : "That query was written in another tab.",
      );
    }
    noteAddress();
    // On Back, the results are still there, unless the graph has changed.
    const address = location.hash;
    if (answered && !root.isConnected) await refresh();
    if (answered === question() || location.hash !== address) return;
    answered = null;
    if (name && controls.checkValidity()) run();
    else fill(results, invitation());
  };
}

function parameter([, name, kind, value]) {
  const attributes = { name, value, required: true };
  return field(`$${name}`, kind === "type" ? typeInput(attributes) : h("input", attributes));
}

const summary = (text) => text.split("\n")[0].slice(2).replaceAll("`", "");
const opening = (text) => text.replace(/^#.*/gm, "").replace(/\s+/g, " ").trim().slice(0, 80);

function invitation() {
  const { seconds, megabytes } = graph.limits;
  const advice = `Ctrl+Enter runs it too. A query is stopped after ${seconds} s, or at ${megabytes} MB.`;
  return h("div.card", empty("Run the query to see its results", advice));
}
