"""The links between event types that an ontology gives, and the relations that can make them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pyoxigraph import NamedNode, Quad, QueryTriples, Store, Triple

from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK
from ontokit.resources import REASONING


class Link(NamedTuple):
    """`head relation tail`, where the relation is an IRI."""

    head: str
    relation: str
    tail: str


def type_relations(ontology: Ontology) -> list[str]:
    """The relations that can link types: those that `ok:links` allows, or says nothing of."""
    marks = [(t.subject, t.object) for t in ontology.triples if t.predicate == OK.links]
    marked = {node.value for node, _ in marks if isinstance(node, NamedNode)}
    allowed = {n.value for n, level in marks if isinstance(n, NamedNode) and level == OK.EventType}
    return sorted(allowed | set(ontology.relations.values()) - marked)


def class_tree_links(triples: Iterable[Triple | Quad]) -> list[Triple]:
    """The links that follow from `rdfs:subClassOf` between things that are `a ok:EventType`."""
    store = Store()
    store.extend(Quad(t.subject, t.predicate, t.object) for t in triples)
    links = store.query((REASONING / "class_tree.rq").read_text("utf-8"))
    assert isinstance(links, QueryTriples)
    return list(links)


def links_among(triples: Iterable[Triple | Quad], relations: Collection[str]) -> list[Link]:
    """The triples that join two different named things by one of `relations`."""
    return [
        Link(t.subject.value, t.predicate.value, t.object.value)
        for t in triples
        if t.predicate.value in relations
        and isinstance(t.subject, NamedNode)
        and isinstance(t.object, NamedNode)
        and t.subject != t.object
    ]
