"""The axioms that drive the closure and the rule losses, and how RDF states them.

Fields are pyoxigraph terms. As in the OWL 2 mapping to RDF, an anonymous class is a blank node,
and so is the expression `inverse(p)`, which comes with the axiom `Inverse(blank node, p)`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pyoxigraph import BlankNode, NamedNode, Quad, Triple

from ontokit.errors import OntologyError
from ontokit.ontology.vocabulary import OWL, RDF, RDFS

Node = NamedNode | BlankNode


@dataclass(frozen=True)
class SubProperty:
    """`x sub y` gives `x sup y` (prp-spo1)."""

    sub: Node
    sup: Node


@dataclass(frozen=True)
class EquivalentProperty:
    """Each property is a subproperty of the other (prp-eqp1, prp-eqp2)."""

    first: Node
    second: Node


@dataclass(frozen=True)
class Inverse:
    """`x first y` and `y second x` give each other (prp-inv1, prp-inv2)."""

    first: Node
    second: Node


@dataclass(frozen=True)
class Symmetric:
    """`x property y` gives `y property x` (prp-symp)."""

    property: Node


@dataclass(frozen=True)
class Transitive:
    """`x property y` and `y property z` give `x property z` (prp-trp)."""

    property: Node


@dataclass(frozen=True)
class PropertyChain:
    """A path from x to y along `chain` gives `x sup y` (prp-spo2)."""

    chain: tuple[Node, ...]
    sup: Node


@dataclass(frozen=True)
class Domain:
    """`x property y` gives `x a cls` (prp-dom)."""

    property: Node
    cls: Node


@dataclass(frozen=True)
class Range:
    """`x property y` gives `y a cls` (prp-rng)."""

    property: Node
    cls: Node


@dataclass(frozen=True)
class SubClass:
    """`x a sub` gives `x a sup` (cax-sco)."""

    sub: Node
    sup: Node


@dataclass(frozen=True)
class EquivalentClass:
    """Each class is a subclass of the other (cax-eqc1, cax-eqc2)."""

    first: Node
    second: Node


Axiom = (
    SubProperty
    | EquivalentProperty
    | Inverse
    | Symmetric
    | Transitive
    | PropertyChain
    | Domain
    | Range
    | SubClass
    | EquivalentClass
)

_BY_PREDICATE: dict[NamedNode, Callable[[Node, Node], Axiom]] = {
    RDFS.subPropertyOf: SubProperty,
    OWL.equivalentProperty: EquivalentProperty,
    OWL.inverseOf: Inverse,
    RDFS.domain: Domain,
    RDFS.range: Range,
    RDFS.subClassOf: SubClass,
    OWL.equivalentClass: EquivalentClass,
}
_BY_TYPE: dict[NamedNode, Callable[[Node], Axiom]] = {
    OWL.SymmetricProperty: Symmetric,
    OWL.TransitiveProperty: Transitive,
}
# The predicate or class that states each kind of axiom.
AXIOM_TERMS = {kind: term for term, kind in (_BY_PREDICATE | _BY_TYPE).items()}

# `read_axioms` needs only the triples with these predicates, and `rdf:type` with these objects.
AXIOM_PREDICATES = frozenset({*_BY_PREDICATE, OWL.propertyChainAxiom, RDF.first, RDF.rest})
AXIOM_TYPES = frozenset(_BY_TYPE)


def read_axioms(triples: Iterable[Triple | Quad]) -> tuple[Axiom, ...]:
    """The axioms that `triples` state, each once."""
    axioms: list[Axiom] = []
    chains: list[tuple[Node, Node]] = []
    cells: dict[NamedNode, dict[Node, Node]] = {RDF.first: {}, RDF.rest: {}}
    a = RDF.type
    for triple in triples:
        # Most triples state no axiom, and each term costs an object.
        predicate = triple.predicate
        if not (predicate in AXIOM_PREDICATES or (predicate == a and triple.object in AXIOM_TYPES)):
            continue
        subject, value = triple.subject, triple.object
        if not isinstance(subject, Node) or not isinstance(value, Node):
            continue
        if predicate in _BY_PREDICATE:
            axioms.append(_BY_PREDICATE[predicate](subject, value))
        elif predicate == a and isinstance(value, NamedNode):
            axioms.append(_BY_TYPE[value](subject))
        elif predicate == OWL.propertyChainAxiom and value != RDF.nil:
            chains.append((subject, value))
        elif predicate in cells:
            cells[predicate][subject] = value
    for sup, cell in chains:
        chain: dict[Node, Node] = {}
        while cell != RDF.nil:
            if cell in chain or cell not in cells[RDF.first] or cell not in cells[RDF.rest]:
                raise OntologyError(f"the owl:propertyChainAxiom of {sup} is not a proper list")
            chain[cell], cell = cells[RDF.first][cell], cells[RDF.rest][cell]
        axioms.append(PropertyChain(tuple(chain.values()), sup))
    return tuple(dict.fromkeys(axioms))
