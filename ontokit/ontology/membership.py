"""Which classes an event belongs to for certain, given its type."""

from collections import defaultdict

from pyoxigraph import BlankNode, NamedNode

from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import OK, OWL, RDFS

_OF_EVERY_MENTION = frozenset({OK.EventMention.value, OWL.Thing.value, RDFS.Resource.value})


class Membership:
    """Follows subclasses, equivalences, unions and intersections. No other expression holds."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._parents = index.both_ways(OWL.equivalentClass)
        for predicate in (RDFS.subClassOf, OWL.equivalentClass):
            for iri in index.subjects(predicate):
                self._parents[iri] |= index.links(iri, predicate)
                self._parents[iri] |= index.operands(iri, predicate, OWL.intersectionOf)
        for iri in index.subjects(OWL.equivalentClass):
            for member in index.operands(iri, OWL.equivalentClass, OWL.unionOf):
                self._parents[member].add(iri)
        self._children: dict[str, set[str]] = defaultdict(set)
        for iri, parents in self._parents.items():
            for parent in parents:
                self._children[parent].add(iri)

    def above(self, iri: str) -> set[str]:
        """A class and all those that it is under."""
        return reach([iri], lambda each: self._parents.get(each, ())) | _OF_EVERY_MENTION

    def under(self, expression: object, depth: int = 0) -> set[str] | None:
        """The named classes whose members all satisfy `expression`. None stands for all."""
        if isinstance(expression, NamedNode):
            if expression.value in _OF_EVERY_MENTION:
                return None
            return reach([expression.value], lambda each: self._children.get(each, ()))
        # A malformed file can have an expression that holds itself.
        if not isinstance(expression, BlankNode) or depth > 8:
            return set()
        if members := self._index.members(expression, OWL.intersectionOf):
            return intersection([self.under(member, depth + 1) for member in members])
        parts = [self.under(m, depth + 1) for m in self._index.members(expression, OWL.unionOf)]
        return None if None in parts else set[str]().union(*filter(None, parts))


def intersection(parts: list[set[str] | None]) -> set[str] | None:
    """The classes in all of `parts`, where None stands for every class."""
    limits = [part for part in parts if part is not None]
    return set.intersection(*limits) if limits else None
