"""Pieces of N-Triples. They are written as text, since term objects cost ten times more."""

from collections.abc import Iterator, Sequence
from json.encoder import encode_basestring

from ontokit.corpus import Span
from ontokit.corpus.periods import bounds
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.store.journal_files import digest
from ontokit.ontology.vocabulary import NIF, OK, OWL, RDF, XSD

A, CONFIDENCE, INTEGER, DOUBLE = map(str, (RDF.type, OK.confidence, XSD.integer, XSD.double))

_ANCHOR, _CONTEXT = map(str, (NIF.anchorOf, NIF.referenceContext))
_BEGIN, _END = map(str, (NIF.beginIndex, NIF.endIndex))
_AXIOM, _SOURCE = map(str, (OWL.Axiom, OWL.annotatedSource))
_PROPERTY, _TARGET = map(str, (OWL.annotatedProperty, OWL.annotatedTarget))
_DATE_TYPES = {4: str(XSD.gYear), 7: str(XSD.gYearMonth), 10: str(XSD.date)}


def literal(text: str) -> str:
    """A string in N-Triples, which accepts JSON's escapes. A lone surrogate becomes U+FFFD."""
    return encode_basestring(text if text.isascii() else SURROGATE.sub("\ufffd", text))


def dated(date: str) -> str:
    """A day, a month or a year, with its datatype."""
    return f"{literal(date)}^^{_DATE_TYPES.get(len(date), XSD.string)}"


def time_lines(node: str, time: str, predicates: Sequence[str]) -> Iterator[str]:
    """A time under three `predicates`: for its first part, its first day and its last day."""
    if days := bounds(time):
        for predicate, date in zip(predicates, (time.partition("/")[0], *days), strict=True):
            yield f"{node} {predicate} {dated(date)} .\n"


def span_lines(node: str, kind: str, span: Span, text: str, document: str) -> Iterator[str]:
    """A stretch of a document's `text`, as NIF describes one."""
    start, end = span
    yield f"{node} {A} {kind} .\n"
    yield f"{node} {_ANCHOR} {literal(text[start:end])} .\n"
    yield f"{node} {_CONTEXT} {document} .\n"
    yield f'{node} {_BEGIN} "{start}"^^{INTEGER} .\n'
    yield f'{node} {_END} "{end}"^^{INTEGER} .\n'


def scored(subject: str, predicate: str, target: str, confidence: float | None) -> Iterator[str]:
    """A statement, with any confidence as an annotation on the axiom (OWL 2 mapping, 2.3.1)."""
    yield (line := f"{subject} {predicate} {target} .\n")
    if confidence is not None:
        axiom = f"_:a{digest(line.encode())}"
        yield f"{axiom} {A} {_AXIOM} .\n"
        yield f"{axiom} {_SOURCE} {subject} .\n"
        yield f"{axiom} {_PROPERTY} {predicate} .\n"
        yield f"{axiom} {_TARGET} {target} .\n"
        yield f'{axiom} {CONFIDENCE} "{confidence}"^^{DOUBLE} .\n'
