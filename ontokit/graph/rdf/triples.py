"""A document as RDF."""

from collections.abc import Iterator, Mapping

from pyoxigraph import NamedNode

from ontokit.corpus import Document, Event, Span, mentions_of
from ontokit.corpus.mentions import highest
from ontokit.graph.rdf.arguments import argument_lines
from ontokit.graph.rdf.columns import column_lines
from ontokit.graph.rdf.fields import EVENT_FIELDS
from ontokit.graph.rdf.iris import DOCUMENT, MENTION, MODEL, SENTENCE, escaped, span_iri
from ontokit.graph.rdf.lines import A, dated, literal, scored, span_lines, time_lines
from ontokit.graph.rdf.referents import place_iri
from ontokit.graph.store.decisions import Decision
from ontokit.graph.store.snapshot import Batch
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import DCTERMS, NIF, OK, OWL, PROV, RDF, SEM, XSD

# The only predicates that lead from a document to nodes that it shares with other documents.
BRIDGES = frozenset(
    {RDF.type, OK.instanceOf, SEM.eventType, PROV.wasAttributedTo, OK.entity, OK.location}
)

_MENTION, _INSTANCE_OF, _IN_SENTENCE = map(str, (OK.EventMention, OK.instanceOf, NIF.sentence))
_DERIVED, _ATTRIBUTED = map(str, (PROV.wasDerivedFrom, PROV.wasAttributedTo))
_CONTEXT, _EVENT_TYPE = map(str, (NIF.referenceContext, SEM.eventType))
_SENTENCE, _LOCATION, _BASIS = map(str, (NIF.Sentence, OK.location, OK.dateBasis))
_DATES = tuple(map(str, (OK.date, OK.earliest, OK.latest)))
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


def document_lines(
    document: Document, batch: Batch, decided: Mapping[Span, Decision], ontology: Ontology
) -> Iterator[str]:
    """What the graph states about a document, its sentences, its mentions and their arguments."""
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
            yield from scored(mention, _INSTANCE_OF, iri, confidence if len(types) > 1 else None)
        for field, predicate, datatype in _LITERALS:
            if (value := getattr(found.merged, field)) is not None and value != "":
                term = f'"{value}"^^{datatype}' if datatype else literal(value)
                yield f"{mention} {predicate} {term} .\n"
        yield from _where_and_when(mention, found.merged)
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
    for span, sentence in sentences.items():
        yield from span_lines(sentence, _SENTENCE, span, document.text, node)
    yield from argument_lines(document, by_id, batch.types, ontology)

    links = highest(
        ((by_id[link.head], f"<{batch.relations[link.type]}>", by_id[link.tail]), link.confidence)
        for link in document.relations
        if link.type in batch.relations
    )
    for statement, confidence in links.items():
        yield from scored(*statement, confidence)


def shared_lines(batch: Batch) -> Iterator[str]:
    """What the graph states about the nodes that the documents of a batch share."""
    # OWL 2 DL wants these declared, and a graph's own copy of the core ontology may not do it.
    yield from (f"{each} {A} {OWL.ObjectProperty} .\n" for each in (_CONTEXT, _EVENT_TYPE))
    yield from map(type_line, batch.types.values())
    if batch.model:
        model = f"<{MODEL}{escaped(batch.model)}>"
        yield f"{model} {A} {PROV.SoftwareAgent} .\n"
        yield f"{model} {DCTERMS.identifier} {literal(batch.model)} .\n"


def type_line(iri: str, kind: NamedNode = OK.EventType) -> str:
    """The triple that makes a class an individual too, which a user's ontology may not state."""
    return f"<{iri}> {A} {kind} .\n"


def _about_document(node: str, document: Document) -> Iterator[str]:
    yield f"{node} {A} {NIF.Context} .\n"
    yield f"{node} {DCTERMS.identifier} {literal(document.id)} .\n"
    yield f"{node} {NIF.isString} {literal(document.text)} .\n"
    if document.title:
        yield f"{node} {DCTERMS.title} {literal(document.title)} .\n"
    if document.url:
        yield f"{node} {DCTERMS.source} {literal(document.url)} .\n"
    if date := document.date:
        yield f"{node} {DCTERMS.date} {dated(date)} .\n"
    yield from column_lines(node, document.metadata)


def _where_and_when(mention: str, event: Event) -> Iterator[str]:
    if event.place:
        yield f"{mention} {_LOCATION} <{place_iri(event.place)}> .\n"
    if event.time:
        yield from time_lines(mention, event.time, _DATES)
        if event.time_basis:
            yield f"{mention} {_BASIS} {literal(event.time_basis)} .\n"
