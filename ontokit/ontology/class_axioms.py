"""What class expressions mean. `cls` is the class that one describes, usually a blank node.

A restriction on a data property has `values`: its `filler`, read as a set of literals.
"""

from dataclasses import dataclass

from pyoxigraph import Literal

from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import Node


@dataclass(frozen=True)
class Intersection:
    """What is in all of `members` (cls-int1, scm-int)."""

    cls: Node
    members: tuple[Node, ...]


@dataclass(frozen=True)
class Union:
    """What is in any of `members` (scm-uni)."""

    cls: Node
    members: tuple[Node, ...]


@dataclass(frozen=True)
class Complement:
    """What is not in `other` (cls-com)."""

    cls: Node
    other: Node


@dataclass(frozen=True)
class Enumeration:
    """The individuals `members` (cls-oo)."""

    cls: Node
    members: tuple[Node, ...]


@dataclass(frozen=True)
class SomeValues:
    """What has a value of `property` in `filler` (cls-svf1, cls-svf2)."""

    cls: Node
    property: Node
    filler: Node
    values: DataRange | None = None


@dataclass(frozen=True)
class AllValues:
    """What has no value of `property` outside `filler` (cls-avf)."""

    cls: Node
    property: Node
    filler: Node
    values: DataRange | None = None


@dataclass(frozen=True)
class HasValue:
    """What has `value` as a value of `property` (cls-hv1, cls-hv2)."""

    cls: Node
    property: Node
    value: Node | Literal


@dataclass(frozen=True)
class MaxCardinality:
    """What has at `most` 0 or 1 values of `property` in any `filler` (cls-maxc, cls-maxqc)."""

    cls: Node
    property: Node
    most: int
    filler: Node | None = None
    values: DataRange | None = None


@dataclass(frozen=True)
class Key:
    """Members of `cls` that share a value of each of `properties` are the same (prp-key)."""

    cls: Node
    properties: tuple[Node, ...]


Restriction = SomeValues | AllValues | HasValue | MaxCardinality
ClassExpression = Intersection | Union | Complement | Enumeration | Restriction
