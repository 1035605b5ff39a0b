"""The axioms from which nothing follows but a contradiction."""

from dataclasses import dataclass

from pyoxigraph import Literal

from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import Node


@dataclass(frozen=True)
class DisjointClasses:
    """Nothing is in two of `members` (cax-dw, cax-adc)."""

    members: tuple[Node, ...]


@dataclass(frozen=True)
class DisjointProperties:
    """No pair is linked by two of `members` (prp-pdw, prp-adp)."""

    members: tuple[Node, ...]


@dataclass(frozen=True)
class AllDifferent:
    """No two of `members` are the same (eq-diff2, eq-diff3)."""

    members: tuple[Node, ...]


@dataclass(frozen=True)
class Irreflexive:
    """Never `x property x` (prp-irp)."""

    property: Node


@dataclass(frozen=True)
class Asymmetric:
    """Never both `x property y` and `y property x` (prp-asyp)."""

    property: Node


@dataclass(frozen=True)
class NegativeAssertion:
    """Not `subject property value` (prp-npa1, prp-npa2)."""

    subject: Node
    property: Node
    value: Node | Literal


@dataclass(frozen=True)
class ValueRange:
    """No literal of `property` lies outside `values` (dt-not-type)."""

    property: Node
    values: DataRange


Constraint = (
    DisjointClasses
    | DisjointProperties
    | AllDifferent
    | Irreflexive
    | Asymmetric
    | NegativeAssertion
    | ValueRange
)
