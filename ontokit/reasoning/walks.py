"""The one form of all rules: a walk through the graph, and the statement that it gives."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pyoxigraph import Literal

from ontokit.ontology.axioms import Axiom
from ontokit.ontology.data_ranges import DataRange
from ontokit.ontology.vocabulary import Node


class Step(NamedTuple):
    """One move along a property, or against it.

    With `value` it is a test instead: the walk stays at a node that has such a value, or ends.
    """

    property: Node
    backwards: bool = False
    value: Node | DataRange | None = None

    def reversed(self) -> "Step":
        return self if self.value is not None else Step(self.property, not self.backwards)

    def admits(self, term: object) -> bool:
        """Whether `term` is a value that passes this test."""
        if isinstance(self.value, DataRange):
            return isinstance(term, Literal) and self.value.holds(term) is True
        return term == self.value


Walk = tuple[Step, ...]


def backwards(walk: Walk) -> Walk:
    """The same walk from its other end."""
    return tuple(step.reversed() for step in reversed(walk))


@dataclass(frozen=True, eq=False)
class Rule:
    """A walk along `body` from x to y gives `x head y`."""

    name: str
    head: Node
    body: Walk
    axiom: Axiom | None = None
    # It gives `x head value` instead. A rule with no body gives `subject head value`.
    value: Node | Literal | None = None
    subject: Node | None = None
    # The walk must return to x, and y is the node that it reaches after this many steps.
    turn: int = 0
    # Each of these walks must lead from x and y to one node. The body goes to and fro along them.
    keys: tuple[Walk, ...] = ()

    @cached_property
    def copies(self) -> bool:
        """Whether each pair of the body is one of the head, either way round."""
        return len(self.body) == 1 and self.value is None

    @cached_property
    def transitive(self) -> bool:
        return self.body == (Step(self.head), Step(self.head))
