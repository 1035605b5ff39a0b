"""What a graph states about the entities and places that its documents share.

Documents may spell a name in several ways, and a node is to have one label. So each chunk's
spellings are counted and cached, and a node takes the commonest. A node that no document names any
more is then simply not there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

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

T = TypeVar("T")

# Of the triples with one subject and predicate only the commonest stays, except for these.
_MANY_VALUED = {A, str(OK.within)}


class _Tally(msgspec.Struct):
    """How often some documents give each line of N-Triples. Either is decoded only if needed."""

    places: msgspec.Raw
    entities: msgspec.Raw


class Referents:
    """The triples of a view's entities and places, apart from any that it states already."""

    def __init__(self, view: "View") -> None:
        self._view = view

    @cached_property
    def lines(self) -> list[bytes]:
        """All of them."""
        return [*self.places, *self._commonest(tally.entities for tally in self._tallies)]

    @cached_property
    def places(self) -> list[bytes]:
        """Those of the places, which are far fewer."""
        return self._commonest(tally.places for tally in self._tallies)

    def candidates(self) -> Iterator[bytes]:
        """What any of the documents says of them, however rare."""
        parts = (part for tally in self._tallies for part in (tally.places, tally.entities))
        return map(str.encode, _added(parts))

    def _commonest(self, parts: Iterable[msgspec.Raw]) -> list[bytes]:
        if not (counts := _added(parts)):
            return []
        winners: dict[str, str] = {}
        for line in sorted(counts):
            subject, predicate, _ = line.split(" ", 2)
            slot = line if predicate in _MANY_VALUED else f"{subject} {predicate}"
            if counts[line] > counts[winners.setdefault(slot, line)]:
                winners[slot] = line
        # A loaded export describes its own nodes, and the user may have given one another label.
        for stated in self._view.shared:
            winners.pop(line := stated.decode(), None)
            winners.pop(" ".join(line.split(" ", 2)[:2]), None)
        return list(map(str.encode, winners.values()))

    @cached_property
    def _tallies(self) -> list[_Tally]:
        view = self._view
        if view.selection != EVERYTHING:
            encoded = list(map(self._tally, view.chunks()))
        else:
            home = view.folder.cache / "referents"
            chunks = {
                home / f"{cache_key(view.wording, [entry.version for entry in chunk])}.json": chunk
                for chunk in view.chunks()
            }
            encoded = [cached(path, partial(self._tally, chunk)) for path, chunk in chunks.items()]
            for path in set(home.glob("*.json")) - chunks.keys():
                path.unlink(missing_ok=True)
        return [msgspec.json.decode(each, type=_Tally) for each in encoded]

    def _tally(self, chunk: list[Entry]) -> bytes:
        ontology = self._view.ontology
        places: Counter[Place] = Counter()
        entities: Counter[tuple[str, str | None, str | None]] = Counter()
        for document, batch in self._view.documents(chunk):
            mentions = mentions_of(event for event in document.events if event.place).values()
            places.update(filter(None, (mention.merged.place for mention in mentions)))
            for uses in uses_by_span(document, batch.types, ontology).values():
                if not (named := named_by(uses, document, ontology)):
                    continue
                iri, argument = named
                if iri.startswith(ENTITY):
                    entities[iri, argument.entity, argument.kind] += 1
                elif not iri.startswith(LOCAL):
                    entities[iri, ontology.individuals.missing_label(iri), None] += 1
        return msgspec.json.encode(
            {
                "places": _line_counts(places, _about_place),
                "entities": _line_counts(entities, lambda entity: entity_lines(*entity)),
            }
        )


def _line_counts(things: Counter[T], lines_of: Callable[[T], Iterable[str]]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for thing, count in things.items():
        for line in lines_of(thing):
            counts[line] = counts.get(line, 0) + count
    return counts


def _added(parts: Iterable[msgspec.Raw]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for part in parts:
        total.update(msgspec.json.decode(part, type=dict[str, int]))
    return total


def _about_place(place: Place, around: tuple[Place, ...] = ()) -> Iterator[str]:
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
