"""What a graph states about the entities and places that its documents share.

Documents may spell a name in several ways, and a node is to have one label. So each chunk's
spellings are counted and cached, and a node takes the commonest. A node that no document names any
more is then simply not there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from ontokit.corpus import Place, mentions_of
from ontokit.graph.derived.cache import cache_key, cached
from ontokit.graph.rdf.arguments import entity_lines, named_by, uses_by_span
from ontokit.graph.rdf.iris import ENTITY, LOCAL
from ontokit.graph.rdf.lines import DOUBLE, A, literal
from ontokit.graph.rdf.referents import place_iri
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.store.snapshot import Entry
from ontokit.ontology.vocabulary import GEO, OK, RDFS

if TYPE_CHECKING:
    from ontokit.graph.view import View

# Lines of N-Triples that compete: of those with one subject and predicate, the commonest stays.
Votes = Counter[str]

_decode = msgspec.json.Decoder(dict[str, int]).decode


class Referents:
    """The triples of a view's entities and places, apart from any that it states already."""

    def __init__(self, view: "View") -> None:
        self._view = view

    @cached_property
    def lines(self) -> list[bytes]:
        """All of them."""
        return [*self.places, *self._elected("entities", self._entity_lines)]

    @cached_property
    def places(self) -> list[bytes]:
        """Those of the places, which are far fewer."""
        return self._elected("places", self._place_lines)

    def _elected(self, kind: str, lines_of: Callable[[list[Entry]], Iterable[str]]) -> list[bytes]:
        votes: Votes = Counter()
        for counted in self._counts(kind, lambda chunk: Counter(lines_of(chunk))):
            votes.update(counted)
        # A loaded export describes its own nodes, and the user may have given one another label.
        stated = {line[: line.index(b"> ", line.index(b" ")) + 1] for line in self._view.statements}
        shared, winners = set(self._view.shared), {}
        for line in sorted(sorted(votes), key=votes.__getitem__, reverse=True):
            subject, predicate, _ = line.split(" ", 2)
            winners.setdefault(line if predicate in _MANY else f"{subject} {predicate}", line)
        kept = (line.encode() for key, line in winners.items() if key.encode() not in stated)
        return sorted(line for line in kept if line not in shared)

    def _counts(self, kind: str, count: Callable[[list[Entry]], Votes]) -> Iterator[dict[str, int]]:
        view = self._view
        if view.selection != EVERYTHING:
            yield from map(count, view.chunks())
            return
        home, current = view.folder.cache / kind, set()
        for chunk in view.chunks():
            path = home / f"{cache_key(view.wording, [entry.version for entry in chunk])}.json"
            current.add(path)
            yield _decode(cached(path, lambda: msgspec.json.encode(count(chunk))))  # noqa: B023
        for path in set(home.glob("*.json")) - current:
            path.unlink(missing_ok=True)

    def _entity_lines(self, chunk: list[Entry]) -> Iterator[str]:
        ontology = self._view.ontology
        for document, batch in self._view.documents(chunk):
            for uses in uses_by_span(document, batch.types, ontology).values():
                iri, argument = named_by(uses, document, ontology) or (LOCAL, None)
                if argument and iri.startswith(ENTITY):
                    yield from entity_lines(iri, argument.entity, argument.kind)
                elif not iri.startswith(LOCAL):
                    yield from entity_lines(iri, ontology.individuals.missing_label(iri), None)

    def _place_lines(self, chunk: list[Entry]) -> Iterator[str]:
        for document, _ in self._view.documents(chunk):
            mentions = mentions_of(event for event in document.events if event.place).values()
            for place in {mention.merged.place for mention in mentions}:
                assert place
                yield from _about_place(place, ())


_MANY = {A, str(OK.within)}


def _about_place(place: Place, around: tuple[Place, ...]) -> Iterator[str]:
    """A place, and those `around` it. Each is stated to be within the next one only."""
    node = f"<{place_iri(place)}>"
    yield f"{node} {A} {OK.Place} .\n"
    yield f"{node} {RDFS.label} {literal(place.name)} .\n"
    if place.country:
        yield f"{node} {OK.country} {literal(place.country)} .\n"
    for predicate, degrees in (GEO.lat, place.lat), (GEO.long, place.lon):
        if degrees is not None:
            yield f'{node} {predicate} "{float(degrees)}"^^{DOUBLE} .\n'
    if around := around or place.within:
        yield f"{node} {OK.within} <{place_iri(around[0])}> .\n"
        yield from _about_place(around[0], around[1:])
