"""A document as RDF. Lines of N-Triples are written directly: term objects cost ten times more."""

import json
from collections.abc import Iterator, Mapping

from ontokit.corpus import Document, Span, mentions_of
from ontokit.corpus.mentions import highest
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.rdf.fields import EVENT_FIELDS
from ontokit.graph.rdf.iris import DOCUMENT, MENTION, MODEL, SENTENCE, escaped, span_iri
from ontokit.graph.store.decisions import Decision
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.snapshot import Batch
from ontokit.ontology.vocabulary import DCTERMS, NIF, OK, OWL, PROV, RDF, SEM, XSD

A = str(RDF.type)

# The only predicates that lead from a document to nodes that it shares with other documents.
BRIDGES = frozenset({RDF.type, OK.instanceOf, SEM.eventType, PROV.wasAttributedTo})

_MENTION, _INSTANCE_OF, _CONFIDENCE = map(str, (OK.EventMention, OK.instanceOf, OK.confidence))
_BEGIN, _END, _IN_SENTENCE = map(str, (NIF.beginIndex, NIF.endIndex, NIF.sentence))
_DERIVED, _ATTRIBUTED = map(str, (PROV.wasDerivedFrom, PROV.wasAttributedTo))
_CONTEXT, _EVENT_TYPE = map(str, (NIF.referenceContext, SEM.eventType))
_INTEGER, _DOUBLE = map(str, (XSD.integer, XSD.double))
_AXIOM, _SOURCE = map(str, (OWL.Axiom, OWL.annotatedSource))
_PROPERTY, _TARGET = map(str, (OWL.annotatedProperty, OWL.annotatedTarget))
_DATE_TYPES = {4: XSD.gYear, 7: XSD.gYearMonth, 10: XSD.date}
# The name, property and datatype of each field that is a literal. Plain text has no datatype.
_LITERALS = [
    (
        field.name,
        str(field.predicate),
        None if field.datatype == XSD.string else str(field.datatype),
    )
    for field in EVENT_FIELDS
    if field.predicate
]
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def document_lines(
    document: Document, batch: Batch, decided: Mapping[Span, Decision]
) -> Iterator[str]:
    """What the graph states about a document, its sentences and its mentions."""
    name = escaped(document.id)
    node = f"<{DOCUMENT}{name}>"
    yield from _about_document(node, document)

    model = batch.model and f"<{MODEL}{escaped(batch.model)}>"
    by_id: dict[str, str] = {}
    sentences: dict[Span, str] = {}
    for span, found in mentions_of(document.events).items():
        mention = f"<{span_iri(MENTION, name, *span)}>"
        for event in found.events:
            by_id[event.id] = mention
        yield f"{mention} {A} {_MENTION} .\n"
        types = found.types
        for type_name, confidence in types.items():
            iri = f"<{batch.types[type_name]}>"
            yield f"{mention} {A} {iri} .\n"
            yield f"{mention} {_EVENT_TYPE} {iri} .\n"
            # A lone type's confidence is the mention's own.
            yield from _scored(mention, _INSTANCE_OF, iri, confidence if len(types) > 1 else None)
        for field, predicate, datatype in _LITERALS:
            if (value := getattr(found.merged, field)) is not None and value != "":
                term = f'"{value}"^^{datatype}' if datatype else literal(value)
                yield f"{mention} {predicate} {term} .\n"
        yield f"{mention} {_DERIVED} {node} .\n"
        yield f"{mention} {_CONTEXT} {node} .\n"
        verdict = None
        if decided and (decision := decided.get(span)):
            verdict = decision.verdict
            yield f'{mention} {OK.review} "{verdict}" .\n'
        if model and verdict != "added":
            yield f"{mention} {_ATTRIBUTED} {model} .\n"
        if around := found.merged.sentence:
            sentence = sentences[around] = f"<{span_iri(SENTENCE, name, *around)}>"
            yield f"{mention} {_IN_SENTENCE} {sentence} .\n"
    for (start, end), sentence in sentences.items():
        yield f"{sentence} {A} {NIF.Sentence} .\n"
        yield f"{sentence} {NIF.anchorOf} {literal(document.text[start:end])} .\n"
        yield f"{sentence} {_CONTEXT} {node} .\n"
        yield f'{sentence} {_BEGIN} "{start}"^^{_INTEGER} .\n'
        yield f'{sentence} {_END} "{end}"^^{_INTEGER} .\n'

    links = highest(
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
    """The triple that makes a class an individual too, which a user's ontology may not state."""
    return f"<{iri}> {A} {OK.EventType} .\n"


def literal(text: str) -> str:
    """A string in N-Triples, which accepts JSON's escapes. A lone surrogate becomes U+FFFD."""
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
