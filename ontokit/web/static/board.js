// The events that pass the address's filters: their types, when, who and where, and a list.

import { card, empty, field, fill, h, number, plural } from "./dom.js";
import { choice, liveFilters } from "./filters.js";
import { chip, graph } from "./graph.js";
import { REALIS, hit, noDocuments, pager } from "./hits.js";
import { worldMap } from "./map.js";
import { behind, occurrenceItem } from "./occurrences.js";
import { changing, here, link } from "./place.js";
import { get } from "./server.js";
import { bars } from "./timeline.js";
import { typeTree } from "./tree.js";

const FILTERS = [
  "type",
  "word",
  "actor",
  "place",
  "area",
  "realis",
  "min_confidence",
  "since",
  "until",
];

/** Builds the board in `root`, and gives the function that fills it. `actor` may be a promise. */
export function eventBoard(root, { above, below, hasOwnActor = false, order = "sources" }) {
  const tree = typeTree((type) => changing({ type }), "All types");
  const [filters, map, results] = [filterCard(hasOwnActor), worldMap(), h("div.stack.results")];
  let shownStart;
  root.classList.add("with-side");
  fill(root, tree.panel, h("div.stack", above, filters.element, results, below));

  return async (settings, actor = settings.actor) => {
    const count = graph.info.occurrences_inferred ? (settings.count ?? "occurrences") : "mentions";
    // As in the named queries, only what happened counts as an occurrence.
    const defaults = { order, realis: count === "occurrences" ? "actual" : "any" };
    filters.show(settings, defaults);
    const found = await search({ ...defaults, ...settings, count }, actor).catch((error) => {
      if (error.name !== "AbortError") tree.show();
      throw error;
    });
    tree.show(settings.type, found.by_type);
    if (!graph.info.documents && !found.total) return fill(results, h("div.card", noDocuments()));
    const noun = count.slice(0, -1);
    const list = found.total > 0 && listCard(found, { order, ...settings });
    map.show(found.points, noun);
    fill(
      results,
      headline(found, settings, noun),
      behind(found),
      list ? [whenAndWho(found, noun, actor), where(found, map), list] : nothing(settings, found),
    );
    if (list && settings.start !== shownStart && settings.start) list.scrollIntoView();
    shownStart = settings.start;
  };
}

async function search({ realis, ...settings }, actor) {
  const asked = { ...settings, actor: await actor, realis: realis !== "any" && realis };
  return get(
    "overview",
    Object.entries(asked).filter(([, value]) => value),
  );
}

function filterCard(hasOwnActor) {
  const text = (name, placeholder) =>
    h("input", { name, placeholder, type: "search", autocomplete: "off" });
  const day = (name) => h("input", { name, type: "date", min: "1000-01-01", max: "9999-12-31" });
  const realis = Object.entries({ any: "Any", ...REALIS });
  const levels = [0.5, 0.7, 0.8, 0.9].map((least) => [least, `≥ ${least}`]);
  return liveFilters(
    ".filters.card",
    h(
      "div",
      field("Word", text("word", "In the sentence")),
      !hasOwnActor && field("Actor", text("actor", "Who took part")),
      field("Place", text("place", "Town or country")),
    ),
    h(
      "div",
      field("From", day("since")),
      field("To", day("until")),
      field("Realis", choice("realis", realis)),
      field("Confidence", choice("min_confidence", [["", "Any"], ...levels])),
    ),
  );
}

/** Links that set `name`, with the current one marked. */
const toggle = (name, current, labels) =>
  h(
    "span.switch",
    Object.entries(labels).map(([value, label]) =>
      h("a", { ...changing({ [name]: value }), "aria-current": value === current }, label),
    ),
  );

function clearing(settings) {
  const cleared = Object.fromEntries(FILTERS.map((name) => [name, null]));
  return FILTERS.some((name) => settings[name]) && h("a", changing(cleared), "Clear filters");
}

function headline({ total }, settings, noun) {
  const units = graph.info.occurrences_inferred
    ? toggle("count", `${noun}s`, { occurrences: "Occurrences", mentions: "Mentions" })
    : h("span.quiet", "To count each event once, run ", h("code", "ontokit infer --occurrences"));
  const type = settings.type && chip(settings.type);
  return h("div.headline", h("h2", plural(total, noun)), type, clearing(settings), units);
}

function nothing(settings, { dates }) {
  if (!clearing(settings)) return h("div.card", empty("No events", "None of this kind was found."));
  const advice = [
    settings.word && "A word must match whole, in any case. ",
    settings.place && "A place needs its whole name. ",
    (settings.since || settings.until) &&
      dates === "own" && [
        "Events with no date of their own are left out: try ",
        h("a", changing({ dates: "reported" }), "their documents’ dates"),
        ".",
      ],
  ];
  return h("div.card", empty("No event matches", advice));
}

/** `target` gives the attributes of an item's link. */
function ranking(items, target) {
  const row = ({ iri, name, count }) =>
    h(
      "a",
      { ...target(iri), "--share": count / items[0].count },
      h("span.name", { dir: "auto" }, name),
      h("span.count", number(count)),
    );
  return h("div.ranking", items.map(row));
}

function whenAndWho({ timeline, dates, actors }, noun, actor) {
  const basis = toggle("dates", dates, { own: "Own dates", reported: "Documents’ dates" });
  const pageOf = (id) => ({
    href: link("entity", { ...here().settings, id, actor: null, start: null }),
  });
  return h(
    "div.pair",
    card("When", basis, bars(timeline, noun)),
    actors.length > 0 && card(actor ? "With whom" : "Who", null, ranking(actors, pageOf)),
  );
}

function where({ total, points, places, area }, map) {
  if (!places.length) return null;
  const step = ({ iri, name }) => h("a", changing({ area: iri }), name);
  const trail =
    area.length > 0 && h("span.trail", [{ iri: null, name: "Everywhere" }, ...area].map(step));
  const missing = points.reduce((left, point) => left - point.at(-1), total);
  const aside =
    trail || (missing > 0 && h("span.quiet", `${number(missing)} with no place on the map`));
  const listed = ranking(places, (iri) => changing({ area: iri }));
  return card("Where", aside, h("div.pair.where", points.length > 0 && map.element, listed));
}

function listCard({ total, hits, occurrences }, { start = 0, order }) {
  const orders =
    occurrences && toggle("order", order, { sources: "Most reported", latest: "Latest" });
  const items = occurrences?.map((each) => occurrenceItem(each)) ?? hits.map(hit);
  return card("What", orders, h("ul.list", items), pager(Number(start), total));
}
