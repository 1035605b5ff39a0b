"""Which part of a graph to export."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ontokit.corpus import Document, Event
from ontokit.errors import GraphError
from ontokit.ontology import Ontology


@dataclass(frozen=True)
class Selection:
    """Filters that all apply. One that is None lets everything through."""

    types: frozenset[str] | None = None
    documents: frozenset[str] | None = None
    min_confidence: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise GraphError(f"a confidence lies between 0 and 1; {self.min_confidence} does not")

    @property
    def drops_events(self) -> bool:
        return self.types is not None or self.min_confidence > 0

    def apply(self, document: Document, iris: Mapping[str, str]) -> Document:
        """`document` without the events, arguments and links that fail, given its types' IRIs."""
        if not self.drops_events:
            return document
        events = tuple(
            self._with_trusted_arguments(event)
            for event in document.events
            if self._trusts(event.confidence)
            and (self.types is None or iris.get(event.type or "") in self.types)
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

    def _trusts(self, confidence: float | None) -> bool:
        return confidence is None or confidence >= self.min_confidence


EVERYTHING = Selection()


def with_subtypes(ontology: Ontology, names: Iterable[str]) -> frozenset[str]:
    """The IRIs of the named types and of all the types below them."""
    named = {ontology.type(name).name for name in names}
    found = named.union(*map(ontology.descendants, named))
    return frozenset(each.iri for each in ontology.classes if each.name in found)
