"""Filters and orders the rows of the tables, by the rules of the named queries."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import polars as pl
from pyoxigraph import NamedNode

from ontokit.graph.browsing.event_table import EventTable, storable
from ontokit.graph.rdf.terms import plain
from ontokit.graph.sparql.circumstances import entity_term, place_term
from ontokit.graph.sparql.words import whole_word
from ontokit.graph.view import View, term

Dates = Literal["own", "reported"]


@dataclass(frozen=True)
class Filter:
    """Conditions on an event that all apply. An occurrence has the words of all its mentions."""

    type: str | None = None  # With its subtypes.
    word: str | None = None  # A whole word or phrase of the sentence, in any case.
    actor: str | None = None  # A participant's IRI, or whole words of its name.
    place: str | None = None  # The event's place or one around it, by name, id or IRI.
    area: str | None = None  # The same again, so that a typed place can be narrowed on a map.
    realis: Literal["actual", "generic", "other"] | None = None
    min_confidence: float = 0.0
    since: dt.date | None = None  # A month or a year passes if any of its days does.
    until: dt.date | None = None
    dates: Dates | None = None  # The events' own if the graph has any, or else the documents'.
    review: Literal["open", "decided"] | None = None


class Matches:
    """The events of `table` that pass `tests` and all that `wanted` asks of any kind of event.

    `by_type` counts them whatever the wanted type, each under its types and all above those.
    """

    def __init__(self, view: View, table: EventTable, wanted: Filter, tests: list[pl.Expr]) -> None:
        self.table, ontology = table, view.ontology
        own = table.events["own_first"]
        self.dates: Dates = wanted.dates or ("own" if own.null_count() < len(own) else "reported")
        tests = [pl.lit(True), *tests, *self._tests(view, wanted)]
        wide = pl.selectors.by_name("words", "record", require_all=False)
        self.rows = table.events.lazy().filter(*tests).drop(wide).collect(engine="in-memory")
        present = dict(self.rows["types"].value_counts().iter_rows())  # A set is one string.
        self.by_type = Counter({each.name: 0 for each in ontology.classes})
        for names, count in present.items():
            known = self.by_type.keys() & names.split()
            self.by_type.update(dict.fromkeys(known.union(*map(ontology.ancestors, known)), count))
        if wanted.type:
            chosen = ontology.type(wanted.type).name
            below = {chosen, *ontology.descendants(chosen)}
            sets = [each for each in present if not below.isdisjoint(each.split())]
            self.rows = self.rows.filter(pl.col("types").is_in(sets))

    def page(self, order: list[pl.Expr], start: int, size: int) -> pl.DataFrame:
        """Some rows in a total `order`, whose first term is never null."""
        # One column is far quicker to select by than all, and leaves few rows to sort.
        last = self.rows.select(order[0].bottom_k(start + size).max()).item() or 0
        return self.rows.filter(order[0] <= last).sort(order).slice(start, size)

    def _tests(self, view: View, wanted: Filter) -> Iterator[pl.Expr]:
        if wanted.realis:
            # An event with no realis counts as actual.
            yield (pl.col("realis") == wanted.realis).fill_null(wanted.realis == "actual")
        if wanted.since:
            yield pl.col(f"{self.dates}_last") >= _number(wanted.since)
        if wanted.until:
            yield pl.col(f"{self.dates}_first") <= _number(wanted.until)
        if wanted.actor:
            yield among("key", self.table.actors.filter(is_actor(view, wanted.actor))["key"])
        for place in filter(None, (wanted.place, wanted.area)):
            yield among("place", self.table.areas.filter(is_area(view, place))["place"])


def mention_tests(wanted: Filter) -> list[pl.Expr]:
    """What `wanted` asks of a mention alone. A rejected one passes only as decided."""
    verdict, confidence = pl.col("verdict"), pl.col("confidence")
    tests = {
        None: [verdict.ne_missing("rejected")],
        "open": [verdict.is_null(), confidence.is_not_null()],
        "decided": [verdict.is_not_null()],
    }[wanted.review]
    if wanted.word:
        tests.append(holds("words", wanted.word))
    if wanted.min_confidence:
        tests.append(confidence.fill_null(1) >= wanted.min_confidence)
    return tests


def mention_order(wanted: Filter) -> list[pl.Expr]:
    """Newest documents first; in review, the least confident or the latest decided first."""
    first = -pl.col("reported_first").fill_null(0)
    if wanted.review == "open":
        first = pl.col("confidence")
    elif wanted.review == "decided":
        first = -pl.col("decided").rank("dense").cast(pl.Int64)
    elif wanted.word:
        # A sentence's other events come after those that the word itself expresses.
        first -= holds("trigger", wanted.word).cast(pl.Int32) * 100_000_000
    return [first, pl.col("document"), pl.col("start"), pl.col("end")]


def holds(column: str, phrase: str) -> pl.Expr:
    """Whether a column has a whole word or phrase, as the query `events-with-word` sees it."""
    return pl.col(column).str.contains(whole_word(storable(phrase), folded=True))


def is_actor(view: View, actor: str) -> pl.Expr:
    """Whether a participant is the one that the user means, as in the query `events-of-actor`."""
    found = term(entity_term(storable(actor), view.prefixes).encode())
    if isinstance(found, NamedNode):
        return pl.col("entity") == found.value
    test = pl.any_horizontal(pl.col("name", "words").str.contains(plain(found)))
    individual = view.ontology.individuals.named(actor)
    return test | (pl.col("entity") == individual) if individual else test


def is_area(view: View, place: str) -> pl.Expr:
    """Whether an area is the one that the user means, as in the query `events-in-place`."""
    found = term(place_term(storable(place), view.prefixes).encode())
    if isinstance(found, NamedNode):
        return pl.col("iri") == found.value
    return pl.any_horizontal(pl.col("name", "country").str.contains(plain(found)))


def among(column: str, values: pl.Series) -> pl.Expr:
    return pl.col(column).is_in(values.implode())


def _number(day: dt.date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
