"""Which named classes an ontology defines, so that they are inferred and never looked for."""

from pyoxigraph import BlankNode, NamedNode

from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import BUILT_IN, OWL

_OPERATORS = (OWL.intersectionOf, OWL.unionOf, OWL.complementOf, OWL.oneOf, OWL.onProperty)


def defined_classes(index: Index) -> set[str]:
    """The user's classes that are equivalent to a class expression, directly or by another name.

    A built-in type stays one that the model finds, whatever else is said to be the same.
    """
    direct = {iri for operator in _OPERATORS for iri in index.subjects(operator)}
    for one, other in index.pairs(OWL.equivalentClass):
        for name, expression in (one, other), (other, one):
            if isinstance(name, NamedNode) and isinstance(expression, BlankNode):
                direct.add(name.value)
    same = index.both_ways(OWL.equivalentClass)
    return {iri for iri in reach(direct, same.__getitem__) if not iri.startswith(BUILT_IN)}


def union_members(index: Index, iri: str) -> set[str]:
    """The classes that a class is defined as the union of."""
    direct = index.members(iri, OWL.unionOf)
    return index.operands(iri, OWL.equivalentClass, OWL.unionOf) | {
        member.value for member in direct if isinstance(member, NamedNode)
    }
