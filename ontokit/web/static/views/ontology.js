// The types, with their asserted, entailed and learned links and the evidence for each.

import { button, card, fill, h, localName, number, plural } from "../dom.js";
import { chip, graph, labelOf, nameOf, typeNamed } from "../graph.js";
import { hit } from "../hits.js";
import { go, here, link } from "../place.js";
import { proof } from "../proof.js";
import { get, post } from "../server.js";
import { task } from "../tasks.js";
import { typeTree } from "../tree.js";

const KINDS = {
  asserted: ["Asserted", "Stated in the ontology or in loaded RDF", "No link is stated."],
  entailed: ["Entailed", "Follow from the axioms and the class tree", "No link follows."],
  learned: [
    "Learned",
    "Borne out by the documents",
    "No link has enough support in the documents.",
  ],
};
const FIRST = 12;
const opened = new Set(); // The lists and the links that the user has opened, so that they stay so.

export default function ontology(root) {
  const tree = typeTree((type) => ({ href: link("ontology", { type }) }), "Whole ontology");
  const page = h("div.stack.results");
  let shown;
  root.classList.add("with-side");
  fill(root, tree.panel, page);

  return async ({ type }) => {
    const { links, current, by_type: counts, name } = await get("type-links", type ? { type } : {});
    const byKind = Object.groupBy(links, (each) => each.kind);
    const kinds = Object.keys(KINDS).filter((kind) => type || kind !== "entailed");
    tree.show(name, counts);
    if (type !== shown) scrollTo(0, 0);
    shown = type;
    fill(
      page,
      typeNamed(name) ? about(typeNamed(name), counts[name]) : whole(),
      kinds.map((kind) => {
        const [title, meaning, none] = KINDS[kind];
        const found = kind === "entailed" ? rarestFirst(byKind[kind] ?? []) : (byKind[kind] ?? []);
        const stale = kind === "learned" && !current;
        return card(
          [title, h("span.tag", number(found.length))],
          h("span.quiet", meaning),
          stale && learning(),
          found.length ? list(found, `${name} ${kind}`) : !stale && h("p.hint", none),
        );
      }),
    );
  };
}

/** A type has many siblings, which would bury its few causes. */
function rarestFirst(links) {
  const groups = Object.values(Object.groupBy(links, (each) => each.relation));
  return groups.sort((a, b) => a.length - b.length).flat();
}

function whole() {
  const { ontology, types, unused_axioms: unused } = graph.info;
  const counts = `${plural(types, "type")} under ${plural(graph.types.length - types, "supertype")}`;
  return h(
    "section.card.about",
    h("h1", ontology),
    h("p", `${counts}. Choose one for its definition and its entailed links.`),
    h("p.quiet", "A link between types is a tendency, and says nothing of any two events."),
    unused.length > 0 && h("p.quiet", `Not used in reasoning: ${unused.join("; ")}`),
  );
}

function about({ iri, name, definition, parents, same, children, seeds, examples }, count) {
  const row = (label, items) => items.length > 0 && [h("dt", label), h("dd", items)];
  return h(
    "section.card.about",
    h(
      "a.button",
      { href: link("overview", { type: name, count: "mentions" }) },
      plural(count, "mention"),
    ),
    h("h1", labelOf(name)),
    h("p.quiet", iri),
    definition && h("p", definition),
    h(
      "dl",
      row("Under", parents.map(chip)),
      row("Same as", same.map(chip)),
      row(
        "Subtypes",
        children.map((each) => chip(each.name)),
      ),
      row("Seed words", seeds.join(", ")),
      row(
        "Examples",
        examples.map((text) => h("p.sentence", text)),
      ),
    ),
  );
}

/** Learning reads every document, so it waits to be asked. */
function learning() {
  const learn = async ({ target }) => {
    target.disabled = true;
    await task("Learning links", (signal) => post("learn", {}, signal)).finally(
      () => (target.disabled = false),
    );
    graph.info.correlated = true;
    if (here().view === "ontology") go(location.hash);
  };
  const state = graph.info.correlated
    ? "The graph has changed since these links were learned."
    : "Links between types have not been learned yet.";
  return h("p.hint.notice", state, button("Learn now", learn));
}

function list(links, key) {
  const shown = opened.has(key) ? links : links.slice(0, FIRST);
  const rows = h("div", shown.map(row));
  const more = button(`Show all ${number(links.length)}`, () => {
    opened.add(key);
    rows.append(...links.slice(FIRST).map(row));
    rows.children[FIRST].querySelector("summary").focus();
    more.parentElement.remove();
  });
  return [rows, links.length > shown.length && h("div.pager", more)];
}

/** A link that opens to its evidence. */
function row(found) {
  const { head, relation, tail, evidence } = found;
  const body = h("div.body");
  const key = `${head} ${relation} ${tail} ${found.kind}`;
  const ontoggle = async ({ target }) => {
    opened[target.open ? "add" : "delete"](key);
    if (target.open && !body.firstChild)
      fill(body, await (evidence ? support(found) : proof(found)));
  };
  const counts =
    evidence && `${number(evidence.support)} of ${plural(evidence.together, "document")}`;
  return h(
    "details.type-link",
    { ontoggle, open: opened.has(key) },
    h(
      "summary",
      chip(nameOf(head)),
      h("em", localName(relation)),
      chip(nameOf(tail)),
      h("span.quiet", counts || "Why?"),
    ),
    body,
  );
}

async function support({ evidence, truth }) {
  const figures = {
    "documents with both types": number(evidence.together),
    "support the link": number(evidence.support),
    "support its reverse": number(evidence.against),
    "would by chance": evidence.expected.toFixed(1),
    ...(evidence.conflict.length && {
      "other links would make a cycle with it": number(evidence.conflict.length),
    }),
    "truth value": truth.toFixed(2),
  };
  const pairs = await Promise.all(
    evidence.examples.map(([head, , tail]) =>
      get("mentions", [
        ["iri", head],
        ["iri", tail],
      ]),
    ),
  );
  return [
    h(
      "div.figures",
      Object.entries(figures).map(([name, value]) => h("p", h("strong", value), name)),
    ),
    pairs.map(({ hits }) => hits.length === 2 && h("ul.list.example", hits.map(hit))),
  ];
}
