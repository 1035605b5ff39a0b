"""A view as one OWL 2 ontology that needs no other file."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from ontokit.graph.inference import Inference
from ontokit.graph.view import View, quads
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, XSD

log = logging.getLogger(__name__)

_RESERVED = (OWL.iri, RDF.iri, RDFS.iri, XSD.iri)
_PROPERTIES = (OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty)
_ENTITIES = {*_PROPERTIES, OWL.Class, OWL.Ontology, OWL.Axiom, RDFS.Datatype}
_LINKS_ONLY = {OWL.TransitiveProperty, OWL.SymmetricProperty, OWL.InverseFunctionalProperty}
_NOT_IN_OWL = {XSD.date, XSD.time, XSD.gYear, XSD.gYearMonth, XSD.duration}

# An escaped backslash, or else a character that XML 1.0 cannot hold.
_NOT_XML = re.compile(rb"(\\\\)|\\[bf]|\\u(?i:00(?:0[0-8bcef]|1.)|fff[ef])|\xef\xbf[\xbe\xbf]")
_ESCAPE = re.compile(rb"\\[bfu]")


def blocks(view: View, inference: Inference | None) -> Iterator[bytes]:
    """N-Triples: the ontology and the user's statements, then the documents chunk by chunk."""
    shared = list(quads(view.shared))
    headers = [q.subject for q in shared if (q.predicate, q.object) == (RDF.type, OWL.Ontology)]

    # The imports are here in full, and a file has one header: that of the user's own ontology.
    def belongs(quad: Quad) -> bool:
        naming = quad.object == OWL.Ontology or quad.predicate == OWL.versionIRI
        return quad.predicate != OWL.imports and not (naming and quad.subject in headers[1:])

    yield b"".join(line for line, quad in zip(view.shared, shared, strict=True) if belongs(quad))
    yield "".join(f"{s} {RDF.type} {o} .\n" for s, o in _missing_declarations(shared)).encode()
    if inference:
        yield inference.of_shared()
    for chunk in view.chunks():
        yield view.stated(chunk)
        if inference:
            yield inference.of_chunk(chunk)


def fit_for_xml(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Put U+FFFD for each character that XML cannot hold, so that offsets stay right."""
    replaced = 0

    def mend(found: re.Match[bytes]) -> bytes:
        nonlocal replaced
        replaced += not found[1]
        return found[1] or "\ufffd".encode()

    for block in blocks:
        yield _NOT_XML.sub(mend, block) if _ESCAPE.search(block) or b"\xef\xbf" in block else block
    if replaced:
        log.warning("XML cannot hold control characters: wrote U+FFFD for each; .ttl keeps them")


def _missing_declarations(triples: list[Quad]) -> list[tuple[NamedNode, NamedNode]]:
    """OWL 2 DL wants every class and property declared, which plain RDF seldom does."""
    kinds: dict[object, set[object]] = defaultdict(set)
    uses: dict[object, set[NamedNode]] = defaultdict(set)
    for quad in triples:
        if quad.predicate == RDF.type:
            kinds[quad.subject].add(quad.object)
    for quad in triples:
        subject, predicate, value = quad.subject, quad.predicate, quad.object
        if predicate == RDF.type:
            uses[value].add(OWL.Class)
            if value in _LINKS_ONLY:
                uses[subject].add(OWL.ObjectProperty)
        elif predicate in (RDFS.subClassOf, OWL.inverseOf):
            for term in subject, value:
                uses[term].add(OWL.Class if predicate == RDFS.subClassOf else OWL.ObjectProperty)
        elif not _ENTITIES.isdisjoint(kinds.get(subject, ())):
            uses[predicate].add(OWL.AnnotationProperty)
        elif isinstance(value, NamedNode | BlankNode):
            uses[predicate].add(OWL.ObjectProperty)
        elif isinstance(value, Literal):
            dated = value.datatype in _NOT_IN_OWL
            uses[predicate].add(OWL.AnnotationProperty if dated else OWL.DatatypeProperty)
    # A property's relatives are of its kind.
    for quad in triples * 2:
        if quad.predicate in (RDFS.subPropertyOf, OWL.equivalentProperty):
            ends = quad.subject, quad.object
            shared = {k for k in _PROPERTIES for end in ends if k in kinds[end] | uses[end]}
            for end in ends:
                uses[end] |= shared
    return [
        (term, next(iter(used)) if len(used) == 1 else OWL.AnnotationProperty)
        for term, used in uses.items()
        if isinstance(term, NamedNode) and used and not term.value.startswith(_RESERVED)
        if _ENTITIES.isdisjoint(kinds.get(term, ()))
    ]
