"""Searches and reads occurrences. Their tables may be older than the view that has their text."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

import polars as pl

from ontokit.graph.browsing.counts import Counts, counts
from ontokit.graph.browsing.event_table import key_of
from ontokit.graph.browsing.likeness import likeliest
from ontokit.graph.browsing.occurrence_tables import OccurrenceTables
from ontokit.graph.browsing.search import Filter, Matches, among, mention_tests
from ontokit.graph.browsing.state import PAGE, Hit, SearchableView
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.reasoning.lifting.type_links import Link

Order = Literal["latest", "sources"]
Side = Literal["earlier", "later", "other"]


@dataclass(frozen=True)
class Told:
    """An occurrence, with its best mention in its sentence."""

    occurrence: Occurrence
    hit: Hit


@dataclass(frozen=True)
class Tie:
    """A link between the occurrence on show and another."""

    relation: str
    is_outgoing: bool  # Whether the one on show is its head.
    sources: int
    conflict: str | None


@dataclass(frozen=True)
class Linked:
    """An occurrence with its links to the one on show, but for those that another implies."""

    told: Told
    ties: list[Tie]


@dataclass(frozen=True)
class ShownOccurrence:
    """A page of its mentions, oldest first, and the best supported links on each side."""

    told: Told
    hits: list[Hit]
    links: dict[Side, list[Linked]]
    link_counts: dict[Side, int]


class SearchableOccurrences:
    """An occurrence whose best mention has left the view is counted, but not shown."""

    def __init__(self, now: SearchableView, tables: OccurrenceTables) -> None:
        self._now, self._tables = now, tables
        self.is_current = tables.version == now.view.version

    def search(
        self, wanted: Filter, order: Order = "sources", start: int = 0
    ) -> tuple[Counts, list[Told]]:
        """Counts of those that pass, and a page of them."""
        tests = []
        if wanted.word or wanted.min_confidence:
            tests = [among("key", self._having(mention_tests(wanted)))]
        matches = Matches(self._now.view, self._tables.table, wanted, tests)
        latest = -pl.coalesce(f"{matches.dates}_first", "reported_first", 0)
        weight = [-pl.col("sources"), -pl.col("mentions")]
        terms = [latest, *weight] if order == "latest" else [*weight, latest]
        keys = matches.page([*terms, pl.col("key")], start, PAGE)["key"].to_list()
        told = self._told(keys)
        return counts(self._now.view, matches, wanted), [told[key] for key in keys if key in told]

    def read(self, iri: str, start: int = 0) -> ShownOccurrence | None:
        """The occurrence with an IRI, or that of a mention, if there is one."""
        if not (found := self._tables.named(iri)):
            return None
        sides = self._neighbours(own := key_of(found.iri))
        first = {side: list(ties)[:PAGE] for side, ties in sides.items()}
        told = self._told([own, *chain(*first.values())])
        if own not in told:
            return None
        links = {
            side: [Linked(told[key], sides[side][key]) for key in keys if key in told]
            for side, keys in first.items()
        }
        totals = {side: len(ties) for side, ties in sides.items()}
        return ShownOccurrence(told[own], self._sources(found, start), links, totals)

    def alike(self, iri: str, words: str, count: int) -> tuple[Occurrence, list[Told]] | None:
        """An occurrence, and those most like it. With `words`, a sentence of each has them all."""
        if not (own := self._tables.named(iri)):
            return None
        tests = [test for word in words.split() for test in mention_tests(Filter(word=word))]
        found = self._having(tests) if tests else None
        keys = likeliest(self._tables.table, key_of(own.iri), count, found)
        told = self._told(keys)
        return own, [told[key] for key in keys if key in told]

    def _having(self, tests: list[pl.Expr]) -> pl.Series:
        """The keys of the occurrences with a mention that passes."""
        mentions = self._now.mentions.events.lazy().filter(*tests)
        passing = mentions.select("key").collect(engine="in-memory")["key"]
        return self._tables.members.filter(among("mention", passing))["key"]

    def _neighbours(self, own: int) -> dict[Side, dict[int, list[Tie]]]:
        """The ties to each linked occurrence, by its key. The best supported come first."""
        rows = self._tables.links.filter((pl.col("head") == own) | (pl.col("tail") == own))
        rows = rows.sort(pl.col("conflict").is_not_null(), -pl.col("sources"), maintain_order=True)
        ties = {
            Link(str(head), relation, str(tail)): Tie(relation, head == own, sources, conflict)
            for head, relation, tail, sources, conflict in rows.rows()
        }
        reader = self._now.reader
        strongest = reader.strongest([link for link, tie in ties.items() if not tie.conflict])
        sides: dict[Side, dict[int, list[Tie]]] = {"earlier": {}, "later": {}, "other": {}}
        for link, tie in ties.items():
            if link not in strongest and not tie.conflict:
                continue
            side: Side = "other"
            if not tie.conflict and reader.orders(link):
                side = "later" if tie.is_outgoing else "earlier"
            sides[side].setdefault(int(link.tail if tie.is_outgoing else link.head), []).append(tie)
        return sides

    def _sources(self, occurrence: Occurrence, start: int) -> list[Hit]:
        keys = pl.Series(list(map(key_of, occurrence.mentions)), dtype=pl.Int64)
        place = ["document", "start", "end"]
        rows = self._now.mentions.events.select("key", "reported_first", *place)
        rows = rows.filter(among("key", keys)).sort("reported_first", *place, nulls_last=True)
        return self._now.hits_at(rows.slice(start, PAGE))

    def _told(self, keys: list[int]) -> dict[int, Told]:
        records = self._tables.records(keys)
        found = self._now.hits(each.best_mention for each in records.values())
        hits = {hit.mention.iri: hit for hit in found}
        return {
            key: Told(each, hits[each.best_mention])
            for key, each in records.items()
            if each.best_mention in hits
        }
