"""The axioms that drive the closure and the rule losses.

Fields are pyoxigraph terms. As in the OWL 2 mapping to RDF, an anonymous class is a blank node,
and so is the expression `inverse(p)`, which comes with the axiom `Inverse(blank node, p)`.
"""

from dataclasses import dataclass

from ontokit.ontology.class_axioms import ClassExpression, Key
from ontokit.ontology.constraints import Constraint
from ontokit.ontology.vocabulary import Node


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
class SameProperty:
    """Two properties that `owl:sameAs` makes one (eq-rep-p). Only the closure finds these."""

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
class Functional:
    """`x property y` and `x property z` give `y sameAs z` (prp-fp)."""

    property: Node


@dataclass(frozen=True)
class InverseFunctional:
    """`x property z` and `y property z` give `x sameAs y` (prp-ifp)."""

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
    | SameProperty
    | Inverse
    | Symmetric
    | Transitive
    | Functional
    | InverseFunctional
    | PropertyChain
    | Domain
    | Range
    | SubClass
    | EquivalentClass
    | ClassExpression
    | Key
    | Constraint
)
