"""The ways to word one link. `b after a` is `a before b`, and `a cause b` says that and more."""

from collections import defaultdict
from collections.abc import Iterable

from pyoxigraph import NamedNode

from ontokit.ontology.axioms import Axiom, Inverse, Node, Transitive
from ontokit.ontology.index import reach
from ontokit.reasoning.lifting.type_links import Link
from ontokit.reasoning.rules import Step, rules_of


def single_steps(axioms: Iterable[Axiom]) -> dict[Step, set[Step]]:
    """For a link in either direction, the links between the same two that one rule gives."""
    gives: dict[Step, set[Step]] = defaultdict(set)
    for rule in (rule for axiom in axioms for rule in rules_of(axiom)):
        if rule.copies:
            gives[rule.body[0]].add(Step(rule.head))
            gives[rule.body[0].reversed()].add(Step(rule.head, backwards=True))
    return gives


class Wording:
    """What a single link implies. Of relations that say the same, one is the standard wording."""

    def __init__(self, axioms: Iterable[Axiom], relations: Iterable[str]) -> None:
        axioms = tuple(axioms)
        gives = single_steps(axioms)
        seconds = {axiom.second for axiom in axioms if isinstance(axiom, Inverse)}
        transitive = {axiom.property for axiom in axioms if isinstance(axiom, Transitive)}
        named: set[Node] = set(map(NamedNode, relations))
        implied = {node: reach([Step(node)], gives.__getitem__) for node in named}

        self.symmetric = {node.value for node in named if Step(node, True) in implied[node]}
        self.equivalences = self.symmetric & {node.value for node in transitive}
        self._gives = gives
        self._standard: dict[str, Step] = {}
        for node, steps in implied.items():
            same = [s for s in steps if node in {t.property for t in implied.get(s.property, ())}]
            self._standard[node.value] = min(
                same, key=lambda s: (s.property in seconds, s.property.value, s.backwards)
            )
        self._kept = {step.property.value for step in self._standard.values()}
        self._implied: dict[str, list[tuple[str, bool]]] = {}

    def standard(self, link: Link) -> Link:
        """The same link, as it is worded here."""
        if (step := self._standard.get(link.relation)) is None:
            return link
        return self._oriented(link, step.property.value, step.backwards)

    def implied(self, link: Link) -> set[Link]:
        """The link and all that follows from it alone, each in its standard wording."""
        if link.relation not in self._implied:
            steps = reach([Step(NamedNode(link.relation))], self._gives.__getitem__)
            self._implied[link.relation] = [
                (node.value, backwards) for node, backwards in steps if node.value in self._kept
            ]
        return {self._oriented(link, *step) for step in self._implied[link.relation]}

    def _oriented(self, link: Link, relation: str, backwards: bool) -> Link:
        swap = link.head > link.tail if relation in self.symmetric else backwards
        return (
            Link(link.tail, relation, link.head) if swap else Link(link.head, relation, link.tail)
        )
