// One real event: who, where, when and the toll, its sources, and what led to it and followed.

import { card, fill, h, localName, number, plural } from "../dom.js";
import { chip, typeNamed } from "../graph.js";
import { hit, pager, realisTag, sentence } from "../hits.js";
import { worldMap } from "../map.js";
import { behind, occurrenceItem, support, title, toll, typesOf, when, who } from "../occurrences.js";
import { go, link } from "../place.js";
import { regrouping } from "../regrouping.js";
import { get } from "../server.js";

const SIDES = { earlier: "What came before", later: "What followed", other: "Other links" };
const BASES = { stated: "as stated", story: "from its story’s date" };

export default function occurrenceView(root) {
  const map = worldMap();
  root.classList.add("column", "stack");

  return async ({ id = "", start = 0 }) => {
    const found = await get("occurrence", { id, start });
    const { occurrence } = found.told;
    const { place, mentions } = occurrence;
    const isMapped = place?.lat != null && place.lon != null;
    if (isMapped) map.show([[null, place.name, place.lat, place.lon, 1]], "occurrence");
    fill(
      root,
      behind(found),
      h("section.card.pair", about(found.told), isMapped && map.element),
      card(
        "Sources",
        h("span.quiet", support(occurrence)),
        h("ul.list", found.hits.map(hit)),
        pager(Number(start), mentions.length),
      ),
      regrouping(occurrence.best_mention, regrouped),
      Object.keys(SIDES).map((side) =>
        linked(SIDES[side], found.links[side], found.link_counts[side]),
      ),
    );
  };
}

/** The page waits for the new grouping, so that it never shows what the user has just undone. */
async function regrouped(id) {
  await get("grouped");
  go(link("occurrence", { id }), true);
}

function about({ occurrence, hit: best }) {
  const { agents, patients, place, time_basis: basis, reported } = occurrence;
  // That one person was elected is no toll.
  const tolls = occurrence.tolls.filter(({ of, highest }) => !typeNamed(of) || highest > 1);
  const quiet = (text) => text && [" ", h("span.quiet", text)];
  const row = (label, values) => [
    h("dt", label),
    h(
      "dd",
      { dir: "auto" },
      values.length ? values.map((value) => h("p", value)) : h("span.quiet", "Unknown"),
    ),
  ];
  const range = ({ lowest, highest }) =>
    lowest < highest &&
    `by the latest report; reports give ${number(lowest)} to ${number(highest)}`;
  const area = ({ name, geonames }, n) => [
    n > 0 && ", ",
    h("a", { href: link("overview", geonames ? { area: geonames } : { place: name }) }, name),
  ];
  return h(
    "div.about",
    h("h1", { dir: "auto" }, title(occurrence)),
    sentence(best),
    h(
      "dl",
      row("What", [[typesOf(occurrence).map(chip), realisTag(occurrence)]]),
      row("Agent", agents.map(who)),
      row("Patient", patients.map(who)),
      row("Where", place ? [[place, ...place.within].map(area)] : []),
      row("When", occurrence.time ? [[when(occurrence), quiet(BASES[basis])]] : []),
      tolls.length > 0 &&
        row(
          "Toll",
          tolls.map((each) => [h("strong", toll(each)), quiet(range(each))]),
        ),
      reported && row("First report", [reported]),
    ),
  );
}

/** Each tag makes a statement with the other's title: "this cause Killing", "Attack cause this". */
function linked(heading, links, total) {
  const tag = ({ relation, is_outgoing: isOutgoing, sources }) => {
    const name = h("strong", localName(relation));
    const words = isOutgoing ? ["this ", name] : [name, " this"];
    return h("span.tag", { title: `According to ${plural(sources, "source")}` }, words);
  };
  const item = ({ told, ties }) => {
    const { true: outgoing, false: incoming } = Object.groupBy(ties, (tie) => tie.is_outgoing);
    const element = occurrenceItem(told, outgoing?.map(tag), incoming?.map(tag));
    for (const conflict of new Set(ties.map((tie) => tie.conflict))) {
      if (conflict) element.append(h("p.conflict", `This link cannot hold: ${conflict}.`));
    }
    return element;
  };
  const aside =
    total > links.length &&
    h("span.quiet", `The best supported ${links.length} of ${number(total)}`);
  return links.length > 0 && card(heading, aside, h("ul.list", links.map(item)));
}
