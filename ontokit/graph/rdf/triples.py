"""A document as RDF. Lines of N-Triples are written directly: term objects cost ten times more."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from ontokit.corpus import Document, Event
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.rdf.iris import DOCUMENT, MODEL, SENTENCE, escaped, mention_iri, span_iri
from ontokit.graph.store.decisions import Decision, Span
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.snapshot import Batch
from ontokit.ontology.vocabulary import DCTERMS, NIF, OK, OWL, PROV, RDF, SEM, XSD

K = TypeVar("K")

A = str(RDF.type)

# The only predicates that lead from a document to nodes that it shares with other documents.
BRIDGES = frozenset({RDF.type, OK.instanceOf, SEM.eventType, PROV.wasAttributedTo})

_MENTION, _INSTANCE_OF, _TRIGGER = map(str, (OK.EventMention, OK.instanceOf, OK.triggerIs))
_CONFIDENCE, _REALIS = map(str, (OK.confidence, OK.realis))
_BEGIN, _END, _IN_SENTENCE = map(str, (NIF.beginIndex, NIF.endIndex, NIF.sentence))
_DERIVED, _ATTRIBUTED = map(str, (PROV.wasDerivedFrom, PROV.wasAttributedTo))
_CONTEXT, _EVENT_TYPE = map(str, (NIF.referenceContext, SEM.eventType))
_INTEGER, _DOUBLE = map(str, (XSD.integer, XSD.double))
_AXIOM, _SOURCE = map(str, (OWL.Axiom, OWL.annotatedSource))
_PROPERTY, _TARGET = map(str, (OWL.annotatedProperty, OWL.annotatedTarget))
_DATE_TYPES = {4: XSD.gYear, 7: XSD.gYearMonth, 10: XSD.date}
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def document_lines(
    document: Document, batch: Batch, decided: Mapping[Span, Decision]
) -> Iterator[str]:
    """What the graph states about a document, its sentences and its mentions."""
    name = escaped(document.id)
    node = f"<{DOCUMENT}{name}>"
    yield from _about_document(node, document)

    mentions: dict[str, list[Event]] = defaultdict(list)
    by_id: dict[str, str] = {}
    for event in document.events:
        mention = by_id[event.id] = f"<{mention_iri(document.id, event)}>"
        mentions[mention].append(event)

    model = batch.model and f"<{MODEL}{escaped(batch.model)}>"
    sentences: dict[tuple[int, int], str] = {}
    for mention, events in mentions.items():
        yield from _about_mention(mention, events, batch)
        yield f"{mention} {_DERIVED} {node} .\n"
        yield f"{mention} {_CONTEXT} {node} .\n"
        verdict = None
        if decided and (decision := decided.get((events[0].start, events[0].end))):
            verdict = decision.verdict
            yield f'{mention} {OK.review} "{verdict}" .\n'
        if model and verdict != "added":
            yield f"{mention} {_ATTRIBUTED} {model} .\n"
        if span := events[0].sentence:
            sentence = sentences[span] = f"<{span_iri(SENTENCE, name, *span)}>"
            yield f"{mention} {_IN_SENTENCE} {sentence} .\n"
    for (start, end), sentence in sentences.items():
        yield f"{sentence} {A} {NIF.Sentence} .\n"
        yield f"{sentence} {NIF.anchorOf} {literal(document.text[start:end])} .\n"
        yield f"{sentence} {_CONTEXT} {node} .\n"
        yield from _offsets(sentence, start, end)

    links = _highest(
        ((by_id[link.head], f"<{batch.relations[link.type]}>", by_id[link.tail]), link.confidence)
        for link in document.relations
        if link.type in batch.relations
    )
    for statement, confidence in links.items():
        yield from _scored(*statement, confidence)


def shared_lines(batch: Batch) -> Iterator[str]:
    """What the graph states about the nodes that the documents of a batch share."""
    # OWL 2 DL wants these declared, and a graph's own copy of the core ontology may not do it.
    yield from (f"{each} {A} {OWL.ObjectProperty} .\n" for each in (_CONTEXT, _EVENT_TYPE))
    yield from map(type_line, batch.types.values())
    if batch.model:
        model = f"<{MODEL}{escaped(batch.model)}>"
        yield f"{model} {A} {PROV.SoftwareAgent} .\n"
        yield f"{model} {DCTERMS.identifier} {literal(batch.model)} .\n"


def type_line(iri: str) -> str:
    """That a class is also an individual, which a user's ontology need not say itself."""
    return f"<{iri}> {A} {OK.EventType} .\n"


def literal(text: str) -> str:
    """A string in N-Triples, whose escapes include JSON's. No RDF can hold half a character."""
    return _quoted(text if text.isascii() else SURROGATE.sub("\ufffd", text))


def _about_document(node: str, document: Document) -> Iterator[str]:
    yield f"{node} {A} {NIF.Context} .\n"
    yield f"{node} {DCTERMS.identifier} {literal(document.id)} .\n"
    yield f"{node} {NIF.isString} {literal(document.text)} .\n"
    if document.title:
        yield f"{node} {DCTERMS.title} {literal(document.title)} .\n"
    if document.url:
        yield f"{node} {DCTERMS.source} {literal(document.url)} .\n"
    if date := document.date:
        yield f"{node} {DCTERMS.date} {literal(date)}^^{_DATE_TYPES.get(len(date), XSD.string)} .\n"


def _about_mention(mention: str, events: list[Event], batch: Batch) -> Iterator[str]:
    first = events[0]
    yield f"{mention} {A} {_MENTION} .\n"
    types = _highest((f"<{batch.types[e.type]}>", e.confidence) for e in events if e.type)
    for iri, confidence in types.items():
        yield f"{mention} {A} {iri} .\n"
        yield f"{mention} {_EVENT_TYPE} {iri} .\n"
        # A lone type's confidence is the mention's own.
        yield from _scored(mention, _INSTANCE_OF, iri, confidence if len(types) > 1 else None)
    yield f"{mention} {_TRIGGER} {literal(first.trigger)} .\n"
    yield from _offsets(mention, first.start, first.end)
    if scores := [event.confidence for event in events if event.confidence is not None]:
        yield f'{mention} {_CONFIDENCE} "{max(scores)}"^^{_DOUBLE} .\n'
    if realis := [event.realis for event in events if event.realis]:
        yield f"{mention} {_REALIS} {literal(realis[0])} .\n"


def _offsets(node: str, start: int, end: int) -> tuple[str, str]:
    return f'{node} {_BEGIN} "{start}"^^{_INTEGER} .\n', f'{node} {_END} "{end}"^^{_INTEGER} .\n'


def _scored(subject: str, predicate: str, target: str, confidence: float | None) -> Iterator[str]:
    """A statement, with any confidence as an annotation on the axiom (OWL 2 mapping, 2.3.1)."""
    yield (line := f"{subject} {predicate} {target} .\n")
    if confidence is not None:
        axiom = f"_:a{digest(line.encode())}"
        yield f"{axiom} {A} {_AXIOM} .\n"
        yield f"{axiom} {_SOURCE} {subject} .\n"
        yield f"{axiom} {_PROPERTY} {predicate} .\n"
        yield f"{axiom} {_TARGET} {target} .\n"
        yield f'{axiom} {_CONFIDENCE} "{confidence}"^^{_DOUBLE} .\n'


def _highest(scored: Iterable[tuple[K, float | None]]) -> dict[K, float | None]:
    """Each key once, with its best score."""
    best: dict[K, float | None] = {}
    for key, score in scored:
        if key not in best or (score or 0) > (best[key] or 0):
            best[key] = score
    return best
