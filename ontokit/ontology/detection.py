"""The part of an ontology that a detector uses. An edit to any other leaves its results alone."""

from collections.abc import Mapping, Sequence

from pyoxigraph import NamedNode, Triple

from ontokit.ontology.axiom_triples import AXIOM_TYPES
from ontokit.ontology.digest import digest_triples
from ontokit.ontology.event_types import EventType
from ontokit.ontology.index import components
from ontokit.ontology.vocabulary import OK, OWL, RDFS

_BETWEEN_PROPERTIES = frozenset({RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf})


def detection_digest(
    triples: Sequence[Triple], classes: Sequence[EventType], relations: Mapping[str, str]
) -> str:
    """A hash of the types, the links between them, and the relations with their axioms."""
    linking: set[object] = {triple.subject for triple in triples if triple.predicate == OK.links}
    linking.update(map(NamedNode, relations.values()))
    joined = ((t.subject, t.object) for t in triples if t.predicate in _BETWEEN_PROPERTIES)
    related = linking.union(*(group for group in components(joined) if group & linking))
    types = {NamedNode(each.iri) for each in classes}

    def is_used(triple: Triple) -> bool:
        if triple.subject in related:
            is_axiom = triple.predicate in _BETWEEN_PROPERTIES or triple.object in AXIOM_TYPES
            return is_axiom or triple.predicate == OK.links
        return triple.predicate in linking and triple.subject in types and triple.object in types

    described = map(ascii, (*classes, *relations.items()))
    return digest_triples(filter(is_used, triples), *described)
