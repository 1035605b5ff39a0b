"""How RDF states axioms, as in the OWL 2 mapping to RDF graphs."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import product

from pyoxigraph import Literal, NamedNode, Quad, Triple

from ontokit.errors import OntologyError
from ontokit.ontology import axioms, class_axioms, constraints
from ontokit.ontology.axioms import Axiom
from ontokit.ontology.data_ranges import FACETS, read_data_range
from ontokit.ontology.index import Index
from ontokit.ontology.literals import value_of
from ontokit.ontology.vocabulary import OWL, RDF, RDFS, Node

Nodes = tuple[Node, ...]

_BY_PREDICATE: dict[NamedNode, Callable[[Node, Node], Axiom]] = {
    RDFS.subPropertyOf: axioms.SubProperty,
    OWL.equivalentProperty: axioms.EquivalentProperty,
    OWL.inverseOf: axioms.Inverse,
    RDFS.domain: axioms.Domain,
    RDFS.range: axioms.Range,
    RDFS.subClassOf: axioms.SubClass,
    OWL.equivalentClass: axioms.EquivalentClass,
    OWL.complementOf: class_axioms.Complement,
}
_BY_TYPE: dict[NamedNode, Callable[[Node], Axiom]] = {
    OWL.SymmetricProperty: axioms.Symmetric,
    OWL.TransitiveProperty: axioms.Transitive,
    OWL.FunctionalProperty: axioms.Functional,
    OWL.InverseFunctionalProperty: axioms.InverseFunctional,
    OWL.IrreflexiveProperty: constraints.Irreflexive,
    OWL.AsymmetricProperty: constraints.Asymmetric,
}
_BY_LIST: dict[NamedNode, Callable[[Node, Nodes], Axiom]] = {
    OWL.intersectionOf: class_axioms.Intersection,
    OWL.unionOf: class_axioms.Union,
    OWL.oneOf: class_axioms.Enumeration,
    OWL.hasKey: class_axioms.Key,
}
_BY_PAIR: dict[NamedNode, Callable[[Nodes], Axiom]] = {
    OWL.disjointWith: constraints.DisjointClasses,
    OWL.propertyDisjointWith: constraints.DisjointProperties,
}
_BY_GROUP: dict[NamedNode, Callable[[Nodes], Axiom]] = {
    OWL.AllDisjointClasses: constraints.DisjointClasses,
    OWL.AllDisjointProperties: constraints.DisjointProperties,
    OWL.AllDifferent: constraints.AllDifferent,
}
# The predicate or class that states each kind of axiom that is one triple, or one with a list.
AXIOM_TERMS = {
    **{kind: term for term, kind in (_BY_PREDICATE | _BY_TYPE | _BY_LIST | _BY_PAIR).items()},
    axioms.SameProperty: OWL.sameAs,
}

# `read_axioms` needs only the triples with these predicates, and `rdf:type` with these objects.
AXIOM_PREDICATES = frozenset(
    {
        *(*_BY_PREDICATE, *_BY_LIST, *_BY_PAIR, *FACETS, RDF.first, RDF.rest),
        *(OWL.propertyChainAxiom, OWL.disjointUnionOf, OWL.members, OWL.distinctMembers),
        *(OWL.onProperty, OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue),
        *(OWL.maxCardinality, OWL.maxQualifiedCardinality, OWL.onClass, OWL.onDataRange),
        *(OWL.sourceIndividual, OWL.assertionProperty, OWL.targetIndividual, OWL.targetValue),
        *(OWL.onDatatype, OWL.withRestrictions, OWL.datatypeComplementOf),
    }
)
AXIOM_TYPES = frozenset({*_BY_TYPE, *_BY_GROUP, RDFS.Datatype})


def read_axioms(triples: Iterable[Triple | Quad]) -> tuple[Axiom, ...]:
    """The axioms that `triples` state, each once."""
    a = RDF.type
    # Most triples state no axiom, and each term costs an object.
    schema = [
        triple
        for triple in triples
        if (predicate := triple.predicate) in AXIOM_PREDICATES
        or (predicate == a and triple.object in AXIOM_TYPES)
    ]
    reader = _Reader(schema)
    found = (
        axiom
        for triple in schema
        if isinstance(subject := triple.subject, Node) and isinstance(value := triple.object, Node)
        for axiom in reader.axioms(subject, triple.predicate, value)
    )
    return tuple(dict.fromkeys(found))


class _Reader:
    def __init__(self, schema: list[Triple | Quad]) -> None:
        self._index = Index(schema)

    def axioms(self, subject: Node, predicate: NamedNode, value: Node) -> Iterator[Axiom]:
        """The axioms that begin with this triple."""
        if predicate in _BY_PREDICATE:
            yield _BY_PREDICATE[predicate](subject, value)
            if predicate == RDFS.range and (values := read_data_range(self._index, value)):
                yield constraints.ValueRange(subject, values)
        elif predicate == RDF.type and isinstance(value, NamedNode):
            if value in _BY_TYPE:
                yield _BY_TYPE[value](subject)
            elif value in _BY_GROUP:
                cells = self._nodes(subject, OWL.members, OWL.distinctMembers)
                yield from map(_BY_GROUP[value], filter(None, map(self._list, cells)))
        elif predicate in _BY_PAIR:
            yield _BY_PAIR[predicate]((subject, value))
        elif predicate in _BY_LIST:
            if (members := self._list(value)) and not read_data_range(self._index, subject):
                yield _BY_LIST[predicate](subject, members)
        elif predicate == OWL.disjointUnionOf and (members := self._list(value)):
            yield class_axioms.Union(subject, members)
            yield constraints.DisjointClasses(members)
        elif predicate == OWL.propertyChainAxiom and value != RDF.nil:
            if not (members := self._list(value)):
                raise OntologyError(f"the owl:propertyChainAxiom of {subject} is not a proper list")
            yield axioms.PropertyChain(members, subject)
        elif predicate == OWL.onProperty:
            yield from self._restrictions(subject, value)
        elif predicate == OWL.sourceIndividual:
            targets = self._terms(subject, OWL.targetIndividual, OWL.targetValue)
            for link, target in product(self._nodes(subject, OWL.assertionProperty), targets):
                yield constraints.NegativeAssertion(value, link, target)

    def _restrictions(self, cls: Node, link: Node) -> Iterator[Axiom]:
        index = self._index
        for filler in self._nodes(cls, OWL.someValuesFrom):
            yield class_axioms.SomeValues(cls, link, filler, read_data_range(index, filler))
        for filler in self._nodes(cls, OWL.allValuesFrom):
            yield class_axioms.AllValues(cls, link, filler, read_data_range(index, filler))
        for value in self._terms(cls, OWL.hasValue):
            yield class_axioms.HasValue(cls, link, value)
        for most in self._small_numbers(cls, OWL.maxCardinality):
            yield class_axioms.MaxCardinality(cls, link, most)
        fillers = self._nodes(cls, OWL.onClass, OWL.onDataRange)
        for most, filler in product(self._small_numbers(cls, OWL.maxQualifiedCardinality), fillers):
            values = read_data_range(index, filler)
            yield class_axioms.MaxCardinality(cls, link, most, filler, values)

    def _terms(self, subject: Node, *predicates: NamedNode) -> list[Node | Literal]:
        found = (term for each in predicates for term in self._index.values(subject, each))
        return [term for term in found if isinstance(term, Node | Literal)]

    def _nodes(self, subject: Node, *predicates: NamedNode) -> list[Node]:
        return [term for term in self._terms(subject, *predicates) if isinstance(term, Node)]

    def _small_numbers(self, subject: Node, predicate: NamedNode) -> list[int]:
        """The cardinalities that OWL 2 RL has rules for."""
        values = (value_of(x) for x in self._terms(subject, predicate) if isinstance(x, Literal))
        numbers = (x.first for x in values if x and isinstance(x.first, Decimal))
        return [int(number) for number in numbers if number in (0, 1)]

    def _list(self, cell: Node) -> Nodes:
        """The members of an RDF list, or none unless it is a proper list without literals."""
        members: dict[Node, Node] = {}
        while cell != RDF.nil:
            first, rest = self._nodes(cell, RDF.first), self._nodes(cell, RDF.rest)
            if cell in members or not first or not rest:
                return ()
            members[cell], cell = first[0], rest[0]
        return tuple(members.values())
