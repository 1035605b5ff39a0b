"""Axioms as statements: the triples that rules read, and the words that proofs show."""

from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, Triple

from ontokit.ontology import class_axioms as classes
from ontokit.ontology import constraints
from ontokit.ontology.axiom_triples import AXIOM_TERMS
from ontokit.ontology.axioms import Axiom, Inverse, PropertyChain
from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, XSD, Node
from ontokit.reasoning.proofs.proof import Phrase, Statement

_OPERATORS = {OWL.intersectionOf: "and", OWL.unionOf: "or"}
_SIGNS = {
    XSD.minInclusive: ">=",
    XSD.minExclusive: ">",
    XSD.maxInclusive: "<=",
    XSD.maxExclusive: "<",
}


def triples_of(axioms: Iterable[Axiom]) -> list[Triple]:
    """The triples of the axioms that the general rules may read."""
    return [triple for axiom in axioms for triple in _triples(axiom)]


def _triples(axiom: Axiom) -> Iterator[Triple]:
    match axiom:
        case classes.SomeValues(cls, link, filler):
            yield from (Triple(cls, OWL.onProperty, link), Triple(cls, OWL.someValuesFrom, filler))
        case classes.AllValues(cls, link, filler):
            yield from (Triple(cls, OWL.onProperty, link), Triple(cls, OWL.allValuesFrom, filler))
        case classes.HasValue(cls, link, value):
            yield from (Triple(cls, OWL.onProperty, link), Triple(cls, OWL.hasValue, value))
        case _ if triple := triple_of(axiom):
            yield triple


def triple_of(axiom: Axiom) -> Triple | None:
    """The triple that states an axiom, unless that takes a list or several."""
    terms = list(vars(axiom).values())
    if type(axiom) not in AXIOM_TERMS or not all(isinstance(term, Node) for term in terms):
        return None
    if len(terms) == 1:
        return Triple(terms[0], RDF.type, AXIOM_TERMS[type(axiom)])
    return Triple(terms[0], AXIOM_TERMS[type(axiom)], terms[1])


def statement_of(axiom: Axiom) -> Statement:
    """An axiom on one line."""
    if isinstance(axiom, classes.ClassExpression):
        return axiom.cls, OWL.equivalentClass, _expression(axiom)
    match axiom:
        case PropertyChain(chain, sup):
            return sup, OWL.propertyChainAxiom, chain
        case classes.Key(cls, properties):
            return cls, OWL.hasKey, properties
        case constraints.DisjointClasses(members) | constraints.DisjointProperties(members):
            others = members[1] if len(members) == 2 else members[1:]
            return members[0], AXIOM_TERMS[type(axiom)], others
        case constraints.AllDifferent(members):
            return members[0], OWL.differentFrom, members[1] if len(members) == 2 else members[1:]
        case constraints.NegativeAssertion(subject, link, value):
            return subject, RDF.type, ("not", (link, "value", value))
        case constraints.ValueRange(link, values):
            return link, RDFS.range, _range(values)
    triple = triple_of(axiom)
    assert triple
    return triple.subject, triple.predicate, triple.object


def needs_stating(axiom: Axiom) -> bool:
    """Whether a proof must show an axiom. An anonymous class is shown by its meaning instead."""
    return not (isinstance(axiom, classes.ClassExpression) and isinstance(axiom.cls, BlankNode))


def expressions_of(axioms: Iterable[Axiom]) -> dict[BlankNode, Phrase]:
    """What each anonymous class or property is, in the words of the Manchester syntax."""
    found: dict[BlankNode, Phrase] = {}
    for axiom in axioms:
        if isinstance(axiom, classes.ClassExpression) and isinstance(axiom.cls, BlankNode):
            found[axiom.cls] = _expression(axiom)
        elif isinstance(axiom, Inverse) and isinstance(axiom.first, BlankNode):
            found[axiom.first] = "inverse", axiom.second
    return found


def _expression(axiom: classes.ClassExpression) -> tuple[Phrase, ...]:
    match axiom:
        case classes.Intersection(_, members):
            return _joined("and", members)
        case classes.Union(_, members):
            return _joined("or", members)
        case classes.Complement(_, other):
            return "not", other
        case classes.Enumeration(_, members):
            return "one of", *members
        case classes.HasValue(_, link, value):
            return link, "value", value
        case classes.SomeValues(_, link, filler, values):
            return link, "some", _range(values) if values else filler
        case classes.AllValues(_, link, filler, values):
            return link, "only", _range(values) if values else filler
        case classes.MaxCardinality(_, link, most, qualifier, values):
            return link, f"max {most}", *filter(None, [_range(values) if values else qualifier])


def _range(values: DataRange) -> Phrase:
    if values.operator in _SIGNS:
        return f"{_SIGNS[values.operator]} {values.literals[0].value}"
    if values.operator in _OPERATORS:
        return _joined(_OPERATORS[values.operator], map(_range, values.parts))
    if values.operator == OWL.datatypeComplementOf:
        return "not", _range(values.parts[0])
    return ("one of", *values.literals) if values.literals else values.operator


def _joined(word: str, members: Iterable[Phrase]) -> tuple[Phrase, ...]:
    return tuple(part for member in members for part in (word, member))[1:]
