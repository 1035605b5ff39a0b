"""Which mentions have which defined types, for all that reads records rather than triples."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ontokit.corpus import Document, Event, Span, mentions_of
from ontokit.graph.rdf.iris import MENTION, mention_iri, mention_span
from ontokit.graph.rdf.lines import A
from ontokit.graph.store.snapshot import Batch
from ontokit.ontology import EventType, Ontology
from ontokit.ontology.vocabulary import OK

_INSTANCE_LINK = re.compile(rf"(?m)^(<{MENTION}\S++) {OK.instanceOf} <(\S+)> \.$".encode())


def with_instance_links(lines: list[bytes], defined: Sequence[str]) -> list[bytes]:
    """Inferred triples, and `ok:instanceOf` beside each that gives a mention a defined type."""
    if not defined:
        return lines
    a, start = f" {A} ".encode(), f"<{MENTION}".encode()
    ends = tuple(b"%s<%s> .\n" % (a, iri.encode()) for iri in defined)
    typed = (line for line in lines if line.endswith(ends) and line.startswith(start))
    return lines + [line.replace(a, f" {OK.instanceOf} ".encode()) for line in typed]


class DefinedTypes:
    """The members of an ontology's defined types, as the blocks of a closure give them."""

    def __init__(self, ontology: Ontology, inferred: Iterable[bytes]) -> None:
        types = {each.iri.encode(): each for each in ontology.defined}
        self.by_document: dict[str, dict[Span, list[EventType]]] = defaultdict(dict)
        links = (
            {link for block in inferred for link in _INSTANCE_LINK.findall(block)} if types else ()
        )
        for mention, iri in sorted(links):
            if iri in types and (found := mention_span(mention.decode())):
                self.by_document[found[0]].setdefault(found[1:], []).append(types[iri])

    def of(self, document: str, span: Span) -> list[EventType]:
        """The defined types of one mention."""
        return self.by_document.get(document, {}).get(span, [])

    def lines(self, documents: Iterable[Document]) -> list[bytes]:
        """The `rdf:type` triples of the mentions of some documents."""
        return [
            f"<{mention_iri(document.id, mention.merged)}> {A} <{each.iri}> .\n".encode()
            for document in documents
            for span, mention in mentions_of(document.events).items()
            for each in self.of(document.id, span)
        ]

    def only_by_definition(
        self, document: Document, batch: Batch, wanted: Collection[str]
    ) -> dict[str, EventType]:
        """For each mention that has a `wanted` type only by definition, an event's id and it."""
        return {
            mention.events[0].id: chosen[0]
            for span, mention in mentions_of(document.events).items()
            if (chosen := [each for each in self.of(document.id, span) if each.iri in wanted])
            and not any(batch.types[name] in wanted for name in mention.types)
        }

    def as_events(
        self, document: Document, batch: Batch, wanted: Collection[str] | None
    ) -> tuple[Document, Batch]:
        """With an event for each defined type. A slice by type has no mention twice for that."""
        if not (members := self.by_document.get(document.id)):
            return document, batch
        events: list[Event]
        if wanted is None:
            events = [*document.events]
            for span, mention in mentions_of(document.events).items():
                first = mention.merged
                events += (
                    replace(first, id=f"{first.id}-{each.name}", type=each.name)
                    for each in members.get(span, ())
                )
        else:
            chosen = self.only_by_definition(document, batch, wanted)
            events = [
                replace(each, type=chosen[each.id].name) if each.id in chosen else each
                for each in document.events
            ]
        iris = {each.name: each.iri for types in members.values() for each in types}
        return replace(document, events=tuple(events)), replace(
            batch, types={**batch.types, **iris}
        )
