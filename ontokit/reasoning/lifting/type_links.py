"""The links between event types that an ontology gives, and the relations that can make them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, permutations
from math import inf
from typing import NamedTuple

from pyoxigraph import NamedNode, Quad, QueryTriples, Store, Triple

from ontokit.ontology import Ontology
from ontokit.ontology.index import components
from ontokit.ontology.vocabulary import OK, RDF, Node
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


class TreeLinks:
    """The links that follow from `rdfs:subClassOf` between things that are `a ok:EventType`.

    A family is a set of types that `ok:coSuper` joins, and n of them have n² links. Once there are
    `most_pairs`, the larger families are `wide`: siblings there are linked only to the first of
    them, from which the rest follows because the relation is symmetric and transitive.
    """

    def __init__(self, triples: Iterable[Triple | Quad], most_pairs: float = inf) -> None:
        store = Store()
        store.extend(Quad(t.subject, t.predicate, t.object) for t in triples)
        links = store.query((REASONING / "class_tree.rq").read_text("utf-8"))
        assert isinstance(links, QueryTriples)
        self._vertical = list(links)
        children = defaultdict(list)
        for link in self._vertical:
            if link.predicate == OK.subSuper:
                children[link.object].append(link.subject)
        quads = store.quads_for_pattern(None, OK.coSuper, None)
        stated = [[q.subject, q.object] for q in quads if isinstance(q.object, Node)]
        self._siblings = [sorted(group, key=str) for group in children.values()]
        # Each type of a wide family, with that family.
        self.wide: dict[Node, frozenset[Node]] = {}
        pairs = 0
        # A type with two parents joins the siblings on either side.
        families = components(chain.from_iterable(map(_star, self._siblings + stated)))
        for family in sorted(families, key=lambda each: (len(each), min(map(str, each)))):
            if (pairs := pairs + len(family) ** 2) > most_pairs:
                self.wide |= dict.fromkeys(family, frozenset(family))

    def __iter__(self) -> Iterator[Triple]:
        yield from self._vertical
        for group in self._siblings:
            pairs = _star(group) if group[0] in self.wide else permutations(group, 2)
            yield from (Triple(one, OK.coSuper, other) for one, other in pairs)

    def in_short(self) -> Iterator[Triple]:
        """A star of links for each wide family, which joins any two of its types in two steps."""
        for family in set(self.wide.values()):
            members = sorted(family, key=str)
            yield from (Triple(one, OK.coSuper, other) for one, other in _star(members))
            yield from (Triple(member, RDF.type, OK.EventType) for member in members)


def _star(group: list[Node]) -> Iterator[tuple[Node, Node]]:
    for other in group[1:]:
        yield from ((group[0], other), (other, group[0]))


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
