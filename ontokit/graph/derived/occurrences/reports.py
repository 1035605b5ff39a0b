"""What each document says of its events: all that occurrences are made from."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import msgspec
from msgspec import Struct

from ontokit import coreference
from ontokit.corpus import Argument, Document, Event, Mention, Place, mentions_of
from ontokit.corpus.records import AGENT, PATIENT
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.derived.occurrences.clusters import own_cluster
from ontokit.graph.derived.occurrences.names import offered_names
from ontokit.graph.derived.occurrences.records import Participant
from ontokit.graph.derived.occurrences.tolls import Figure, TollKinds
from ontokit.graph.patient_count import patient_count
from ontokit.graph.rdf.iris import ARGUMENT, MENTION, escaped, span_iri
from ontokit.graph.rdf.referents import entity_iri
from ontokit.graph.store.snapshot import Batch
from ontokit.ontology import Ontology

_LARGEST = 2**63 - 1  # MessagePack holds no more.


class Report(Struct, frozen=True, array_like=True, gc=False):
    """What one mention says of its event."""

    mention: str
    start: int
    name: str  # The IRI that it would give its occurrence.
    types: tuple[str, ...]  # The most confident comes first.
    realis: str | None
    confidence: float
    time: str | None
    time_basis: str | None
    place: Place | None
    agents: tuple[Participant, ...]
    patients: tuple[Participant, ...]
    figures: tuple[Figure, ...]
    sentence: str | None

    @property
    def stated_time(self) -> str | None:
        """Its time, unless that is only its story's."""
        return None if self.time_basis == "story" else self.time


class Source(Struct, frozen=True, array_like=True, gc=False):
    """One document. Its reports stay packed, since an update needs few of them."""

    id: str  # As it is written in IRIs.
    date: str | None
    summary: coreference.Summary | None
    mentions: tuple[str, ...]
    own_clusters: tuple[tuple[str, str], ...]  # Each mention that was loaded with one, and that.
    links: tuple[tuple[str, str, str, float], ...]  # Three IRIs and a confidence.
    packed: bytes

    def reports(self) -> list[Report]:
        return _unpack(self.packed)


_unpack = msgspec.msgpack.Decoder(list[Report]).decode


class SourceReader:
    """Makes the `Source` of any document, under one ontology. Only grouping needs a summary."""

    def __init__(self, ontology: Ontology, *, summarising: bool) -> None:
        self._ontology, self._kinds = ontology, TollKinds(ontology)
        self._summarising = summarising
        self._role = cache(ontology.roles.get)

    def read(self, document: Document, batch: Batch) -> Source:
        try:
            return self._read(document, batch)
        except UnicodeEncodeError:
            return self._read(mended(document), batch)

    def _read(self, document: Document, batch: Batch) -> Source:
        name = escaped(document.id)
        mentions = mentions_of(document.events)
        iris = {span: span_iri(MENTION, name, *span) for span in mentions}
        by_id = {event.id: iris[event.start, event.end] for event in document.events}
        offered = offered_names(name, document.text, mentions)
        reports = [
            self._report(document, batch.types, mention, offered[span])
            for span, mention in mentions.items()
        ]
        own = ((by_id[event.id], own_cluster(event)) for event in reversed(document.events))
        links = (
            (by_id[link.head], batch.relations[link.type], by_id[link.tail], _sure(link.confidence))
            for link in document.relations
            if link.type in batch.relations
        )
        source = Source(
            id=name,
            date=document.date,
            summary=coreference.summarise(replace(document, id=name))
            if self._summarising
            else None,
            mentions=tuple(iris.values()),
            own_clusters=tuple({iri: cluster for iri, cluster in own if cluster}.items()),
            links=tuple(links),
            packed=msgspec.msgpack.encode(reports),
        )
        msgspec.msgpack.encode(source)  # So that a surrogate is met here, and not in a whole chunk.
        return source

    def _report(
        self, document: Document, types: Mapping[str, str], mention: Mention, name: str
    ) -> Report:
        merged, scores = mention.merged, mention.types
        ranked = sorted(scores, key=lambda each: (-_sure(scores[each]), each))
        return Report(
            mention=span_iri(MENTION, escaped(document.id), merged.start, merged.end),
            start=merged.start,
            name=name,
            types=tuple(types[each] for each in ranked),
            realis=merged.realis,
            confidence=_sure(merged.confidence),
            time=merged.time,
            time_basis=merged.time_basis,
            place=merged.place,
            agents=self._participants(document, mention, AGENT),
            patients=self._participants(document, mention, PATIENT),
            figures=tuple(self._figures(document, mention, types)),
            sentence=document.sentence_of(merged),
        )

    def _participants(
        self, document: Document, mention: Mention, role: str
    ) -> tuple[Participant, ...]:
        spans = {(x.start, x.end): x for e in mention.events for x in self._filling(e, role)}
        return tuple(
            Participant(
                name=argument.entity or document.text[slice(*span)],
                argument=span_iri(ARGUMENT, escaped(document.id), *span),
                entity=entity_iri(argument, document.id, self._ontology.individuals),
            )
            for span, argument in spans.items()
        )

    def _figures(
        self, document: Document, mention: Mention, types: Mapping[str, str]
    ) -> Iterator[Figure]:
        for event in mention.events:
            if event.type and (patients := self._filling(event, PATIENT)):
                number = patient_count(patients, document.text)
                if number is not None and 0 <= number <= _LARGEST:
                    words = [document.text[each.start : each.end] for each in patients]
                    kind, sentence = self._kinds[types[event.type]], document.sentence_of(event)
                    yield Figure.of(kind, number, words, sentence or "")

    def _filling(self, event: Event, general: str) -> list[Argument]:
        """The arguments that have a general role, or a narrower one that is under it."""
        found = event.arguments or ()
        return [x for x in found if (role := self._role(x.role)) and role.general == general]


def mended(document: Document) -> Document:
    """With U+FFFD for each lone surrogate, which neither MessagePack nor RDF can hold."""
    record = SURROGATE.sub("\ufffd", json.dumps(document.to_record(), ensure_ascii=False))
    return replace(Document.from_record(json.loads(record)), id=document.id)


def _sure(confidence: float | None) -> float:
    """A label, which has no confidence, is certain."""
    return 1.0 if confidence is None else confidence
