"""OWL 2 DL wants every class and property declared, which plain RDF seldom does."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Quad

from ontokit.ontology.vocabulary import OWL, RDF, RDFS, RESERVED, XSD

_PROPERTIES = (OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty)
_ENTITIES = {*_PROPERTIES, OWL.Class, OWL.Ontology, OWL.Axiom, RDFS.Datatype}
_LINKS_ONLY = {OWL.TransitiveProperty, OWL.SymmetricProperty, OWL.InverseFunctionalProperty}
_NOT_IN_OWL = {XSD.date, XSD.time, XSD.gYear, XSD.gYearMonth, XSD.gMonth, XSD.gDay, XSD.duration}
_BETWEEN_PROPERTIES = {RDFS.subPropertyOf, OWL.equivalentProperty}
_BETWEEN_CLASSES = {RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith}


def missing_declarations(triples: list[Quad]) -> Iterator[tuple[NamedNode, NamedNode]]:
    """Each undeclared term, with the kind that its uses show. Mixed uses make an annotation."""
    declared: dict[object, set[object]] = defaultdict(set)
    for quad in triples:
        if quad.predicate == RDF.type and quad.object in _ENTITIES:
            declared[quad.subject].add(quad.object)
    uses: dict[object, set[NamedNode]] = defaultdict(set)
    for quad in triples:
        for term, kind in _uses(quad, about_schema=quad.subject in declared):
            uses[term].add(kind)
    # Sub-properties and equivalent ones are of one kind. A second pass carries that a step on.
    related = [quad for quad in triples if quad.predicate in _BETWEEN_PROPERTIES]
    for quad in [*related, *related]:
        ends = quad.subject, quad.object
        kinds = {k for k in _PROPERTIES for end in ends if k in (declared.get(end) or uses[end])}
        for end in ends:
            uses[end] |= kinds
    datatypes = {q.object.datatype if isinstance(q.object, Literal) else q.object for q in triples}
    yield from ((each, RDFS.Datatype) for each in _NOT_IN_OWL & datatypes - declared.keys())
    for term, kinds in uses.items():
        if not isinstance(term, NamedNode) or term.value.startswith(RESERVED):
            continue
        if kinds and term not in declared:
            yield term, kinds.pop() if len(kinds) == 1 else OWL.AnnotationProperty


def _uses(quad: Quad, *, about_schema: bool) -> Iterator[tuple[object, NamedNode]]:
    subject, predicate, value = quad.subject, quad.predicate, quad.object
    if predicate == RDF.type:
        yield (subject, OWL.ObjectProperty) if value in _LINKS_ONLY else (value, OWL.Class)
    elif predicate in (RDFS.domain, RDFS.range):
        yield value, OWL.Class
        if predicate == RDFS.range and isinstance(value, NamedNode):
            is_data = value.value.startswith((XSD.iri, RDF.iri, RDFS.Literal.value))
            kind = OWL.DatatypeProperty if is_data else OWL.ObjectProperty
            yield subject, OWL.AnnotationProperty if value in _NOT_IN_OWL else kind
    elif predicate in _BETWEEN_CLASSES:
        yield from ((subject, OWL.Class), (value, OWL.Class))
    elif predicate == OWL.inverseOf:
        yield from ((subject, OWL.ObjectProperty), (value, OWL.ObjectProperty))
    elif about_schema or (isinstance(value, Literal) and value.datatype in _NOT_IN_OWL):
        yield predicate, OWL.AnnotationProperty
    else:
        yield predicate, OWL.DatatypeProperty if isinstance(value, Literal) else OWL.ObjectProperty
