"""Searches and reads a view of a graph. No answer reads more documents than it shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import polars as pl
from pyoxigraph import NamedNode

from ontokit.corpus import mentions_of
from ontokit.graph.browsing import search, type_links
from ontokit.graph.browsing.counts import Counts, counts
from ontokit.graph.browsing.event_table import EventTable
from ontokit.graph.browsing.reading import Reader, ShownDocument, ShownMention, shown_mentions
from ontokit.graph.browsing.search import Filter, Matches
from ontokit.graph.browsing.tables import Tables
from ontokit.graph.browsing.type_links import TypeLink
from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.proofs import proof_of, statement_of
from ontokit.graph.export.links import links
from ontokit.graph.rdf.iris import mention_span
from ontokit.graph.rdf.terms import parse_term
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.summary import summarise
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import local_name
from ontokit.reasoning.proofs.proof import ASSERTED

PAGE = 25
_CONTEXT = 400  # Characters of a sentence to show on each side of a trigger.


@dataclass(frozen=True)
class Hit:
    """A mention in its sentence, with its document's id, title and date."""

    mention: ShownMention
    left: str
    right: str
    document: str
    title: str | None
    date: str | None


@dataclass(frozen=True)
class SearchResult:
    """A page of hits, and counts of them all. `by_type` ignores the filter's own type."""

    total: int
    by_type: Mapping[str, int]
    hits: list[Hit]


@dataclass(frozen=True)
class Listed:
    """A document in a list."""

    id: str
    title: str | None
    date: str | None
    opening: str
    events: int
    relations: int


@dataclass(frozen=True)
class ProofLine:
    """A statement and why it holds. Its premises follow it, one level deeper."""

    depth: int
    terms: tuple[str, ...]
    reason: str
    source: str | None


class SearchableView:
    """A view with its tables for search. Those that have not changed are `earlier`'s."""

    def __init__(self, view: View, earlier: "SearchableView | None" = None) -> None:
        self.view, self.ontology = view, view.ontology
        self._tables: Tables = Tables(view, earlier._tables if earlier else None)
        self._entries = {entry.position: entry for entry in view.entries.values()}
        self._inference = Inference(view)

    @cached_property
    def info(self) -> dict[str, Any]:
        """As `EventGraph.info`."""
        return summarise(self.view)

    def search(self, wanted: Filter, start: int = 0) -> SearchResult:
        """Newest documents first; in review, the least confident or the latest decided first."""
        matches, hits = self._search(wanted, start)
        return SearchResult(len(matches.rows), matches.by_type, hits)

    def overview(self, wanted: Filter, start: int = 0) -> tuple[Counts, list[Hit]]:
        """As `search`, with counts by time, place and actor."""
        matches, hits = self._search(wanted, start)
        return counts(self.view, matches, wanted), hits

    def hits_at(self, rows: pl.DataFrame) -> list[Hit]:
        """A hit for each of some rows of `mentions`."""
        places = rows.select("document", "start", "end").rows()
        return self._hits((self._entries[position], a, b) for position, a, b in places)

    def hits(self, iris: Iterable[str]) -> list[Hit]:
        """A hit for each of these mentions that the graph has."""
        places, entries = filter(None, map(mention_span, iris)), self.view.entries
        return self._hits((entries[name], a, b) for name, a, b in places if name in entries)

    def documents(self, word: str | None = None, start: int = 0) -> tuple[int, list[Listed]]:
        """How many have `word` in their id or title, and a page of them, newest first."""
        rows = self._tables.documents
        rows = rows.filter(search.holds("words", word)) if word else rows
        rows = rows.sort(-pl.col("reported_first").fill_null(0), "document")
        chosen = rows["document"].slice(start, PAGE)
        return len(rows), [
            Listed(
                d.id,
                d.title,
                d.date,
                d.text[:_CONTEXT],
                len(mentions_of(d.events)),
                len(d.relations),
            )
            for d, _ in self.view.documents(self._entries[position] for position in chosen)
        ]

    def read(self, document: str) -> ShownDocument:
        """A document with all that follows about it, whether or not the graph has been closed."""
        entry, inference = self.view.entry(document), self._inference
        [(found, _, decided)] = self.view.reviewed([entry])
        loaded, inferred = b"", inference.of_chunk([entry])
        if entry in inference.premises.linked:
            loaded, inferred = b"".join(self.view.statements), inferred + inference.of_shared()
        relations = {iri: iri for iri in self.ontology.relations.values()}
        shown = self.reader.read(
            found, decided, links(loaded, relations), links(inferred, relations)
        )
        return replace(shown, mentions=[self._fully_typed(found.id, x) for x in shown.mentions])

    def type_links(self, name: str | None = None) -> tuple[list[TypeLink], bool]:
        """A type's links, or all that are not entailed, and whether those learned are current."""
        learned, current = type_links.learned_links(self.view)
        if name is None:
            return [x for x in self._given_links if x.kind == "asserted"] + learned, current
        iri = self.ontology.type(name).iri
        return type_links.links_of(iri, self._given_links + learned, self._inference), current

    def prove(self, subject: str, predicate: str, object: str) -> list[ProofLine]:
        """Why a statement holds, with triggers in place of the IRIs of mentions."""
        lines, statement = [], statement_of(self.view, subject, predicate, object)
        for depth, each in proof_of(self.view, self._inference, statement).steps():
            source = each.source or ("stated in the ontology" if each.reason == ASSERTED else None)
            terms = tuple(map(self._name, each.statement))
            lines.append(ProofLine(depth, terms, each.reason, source))
        return lines

    def full_iri(self, name: str) -> str:
        """An IRI that may be written with a prefix, as queries give it."""
        return parse_term(name, self.view.prefixes).value

    @cached_property
    def mentions(self) -> EventTable:
        """The table of mentions, with their defined types among the others."""
        members = self.view.defined_types.by_document
        return self._tables.with_types(
            (self.view.entries[document].position, *span, [each.name for each in types])
            for document in members.keys() & self.view.entries.keys()
            for span, types in members[document].items()
        )

    def _search(self, wanted: Filter, start: int) -> tuple[Matches, list[Hit]]:
        matches = Matches(self.view, self.mentions, wanted, search.mention_tests(wanted))
        return matches, self.hits_at(matches.page(search.mention_order(wanted), start, PAGE))

    def _fully_typed(self, document: str, mention: ShownMention) -> ShownMention:
        defined = self.view.defined_types.of(document, (mention.merged.start, mention.merged.end))
        return replace(mention, types=(*mention.types, *(each.name for each in defined)))

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.ontology, self._inference.axioms)

    @cached_property
    def _given_links(self) -> list[TypeLink]:
        return type_links.given_links(self.view, self._inference)

    def _name(self, term: object) -> str:
        if isinstance(term, tuple):  # An RDF list, such as a property chain.
            return ", ".join(map(self._name, term))
        if not isinstance(term, NamedNode):
            return str(term)
        found = self.hits([term.value])
        return f"“{found[0].mention.merged.trigger}”" if found else local_name(term.value)

    def _hits(self, places: Iterable[tuple[Entry, int, int]]) -> list[Hit]:
        hits, wanted = [], list(places)
        entries = {entry.id: entry for entry, _, _ in wanted}
        read = {
            d.id: (d, shown_mentions(d, own)) for d, _, own in self.view.reviewed(entries.values())
        }
        for entry, start, end in wanted:
            document, found = read[entry.id]
            if each := found.get((start, end)):
                left = document.text[max(each.sentence[0], start - _CONTEXT) : start]
                right = document.text[end : min(each.sentence[1], end + _CONTEXT)]
                each = self._fully_typed(document.id, each)
                hits.append(Hit(each, left, right, document.id, document.title, document.date))
        return hits
