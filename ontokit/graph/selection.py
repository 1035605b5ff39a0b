"""Which part of a graph to export."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace

from ontokit.corpus import Document, Event, Place
from ontokit.corpus.periods import bounds
from ontokit.corpus.place_names import meaning_of
from ontokit.errors import GraphError
from ontokit.graph.rdf.fields import Situated
from ontokit.graph.sparql.circumstances import geonames_id, period_days
from ontokit.ontology import Ontology
from ontokit.ontology.names import name_key


@dataclass(frozen=True)
class Selection:
    """Filters that all apply. One that is None lets everything through."""

    types: frozenset[str] | None = None
    documents: frozenset[str] | None = None
    min_confidence: float = 0.0
    # Any of these: a GeoNames id, or the `name_key`s of names and of countries' codes.
    place: frozenset[int | str] | None = None
    period: tuple[str, str] | None = None  # The first and the last day.

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise GraphError(f"a confidence lies between 0 and 1; {self.min_confidence} does not")

    @property
    def drops_events(self) -> bool:
        return (self.types, self.place, self.period) != (None,) * 3 or self.min_confidence > 0

    def is_within(self, found: Situated) -> bool:
        """Whether it is known to be in the place, and to have a day in the period."""
        if self.place is not None and not (found.place and self.holds(found.place)):
            return False
        if self.period is None:
            return True
        days = bounds(found.time) if found.time else None
        return days is not None and days[0] <= self.period[1] and days[1] >= self.period[0]

    def apply(
        self, document: Document, iris: Mapping[str, str], defined: Container[str] = ()
    ) -> Document:
        """`document` without the events, arguments and links that fail, given its types' IRIs.

        The events whose ids are `defined` have one of `types` by the ontology's definitions.
        """
        if not self.drops_events:
            return document
        events = tuple(
            self._with_trusted_arguments(event)
            for event in document.events
            if self._trusts(event.confidence)
            and (
                self.types is None
                or iris.get(event.type or "") in self.types
                or event.id in defined
            )
            and self.is_within(event)
        )
        ids = {event.id for event in events}
        relations = tuple(
            link
            for link in document.relations
            if link.head in ids and link.tail in ids and self._trusts(link.confidence)
        )
        # What was filtered out must not become a negative example, nor be erased by a `load`.
        is_whole = (events, relations) == (document.events, document.relations)
        return replace(
            document,
            events=events,
            relations=relations,
            complete=document.complete and is_whole,
            exhaustive=document.exhaustive if relations == document.relations else (),
        )

    def _with_trusted_arguments(self, event: Event) -> Event:
        trusted = tuple(each for each in event.arguments or () if self._trusts(each.confidence))
        if len(trusted) == len(event.arguments or ()):
            return event
        return replace(event, arguments=trusted or None)  # Empty would say that it has none.

    def holds(self, place: Place) -> bool:
        known = place.geonames, name_key(place.name), place.country and name_key(place.country)
        return any(each in known for each in self.place or ()) or any(map(self.holds, place.within))

    def _trusts(self, confidence: float | None) -> bool:
        return confidence is None or confidence >= self.min_confidence


EVERYTHING = Selection()


def selection_of(
    ontology: Ontology,
    *,
    types: Iterable[str] | None = None,
    documents: Iterable[str] | None = None,
    min_confidence: float = 0.0,
    place: str | int | None = None,
    period: str | None = None,
) -> Selection:
    """The filters as a user gives them. `types` include their subtypes."""
    return Selection(
        None if types is None else with_subtypes(ontology, _several(types)),
        None if documents is None else frozenset(_several(documents)),
        min_confidence,
        None if place is None else _place_keys(str(place).strip()),
        None if period is None else period_days(str(period)),
    )


def with_subtypes(ontology: Ontology, names: Iterable[str]) -> frozenset[str]:
    """The IRIs of the named types and of all the types below them."""
    named = {ontology.type(name).name for name in names}
    found = named.union(*map(ontology.descendants, named))
    return frozenset(each.iri for each in ontology.classes if each.name in found)


def _place_keys(place: str) -> frozenset[int | str]:
    if number := geonames_id(place):
        return frozenset({number})
    if not name_key(place):
        raise GraphError("the place to look for is empty")
    names, countries = meaning_of(place)
    return frozenset(map(name_key, names + countries))


def _several(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names
