"""Looks up an ontology's triples, keeping their literals as written."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product
from typing import TypeVar

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Triple

from ontokit.ontology.vocabulary import RDF

T = TypeVar("T", bound=Hashable)


class Index:
    """Statements by predicate and subject. A named subject is given by its IRI."""

    def __init__(self, triples: Iterable[Triple | Quad]) -> None:
        self._values: dict[NamedNode, dict[object, list[object]]] = defaultdict(dict)
        for triple in triples:
            subject = triple.subject
            key = subject.value if isinstance(subject, NamedNode) else subject
            self._values[triple.predicate].setdefault(key, []).append(triple.object)

    def predicates(self) -> list[NamedNode]:
        """The predicates that are in use."""
        return [predicate for predicate, values in self._values.items() if values]

    def subjects(self, predicate: NamedNode, *values: object) -> set[str]:
        """The IRIs that have `predicate`, with one of `values` if any are given."""
        return {
            iri
            for iri, found in self._values[predicate].items()
            if isinstance(iri, str) and (not values or any(value in values for value in found))
        }

    def instances(self, *classes: NamedNode) -> set[str]:
        """The IRIs stated to be in one of `classes`."""
        return self.subjects(RDF.type, *classes)

    def values(self, subject: object, predicate: NamedNode) -> list[object]:
        """The terms that `predicate` leads to."""
        key = subject.value if isinstance(subject, NamedNode) else subject
        return self._values[predicate].get(key, [])

    def members(self, expression: object, operator: NamedNode) -> list[object]:
        """The terms listed in an expression such as `[ operator (A B) ]`."""
        cells: dict[object, None] = {}
        following = self.values(expression, operator)
        while following := [cell for cell in following if cell not in cells]:
            cells |= dict.fromkeys(following)
            following = [rest for cell in following for rest in self.values(cell, RDF.rest)]
        return [member for cell in cells for member in self.values(cell, RDF.first)]

    def pairs(self, predicate: NamedNode) -> Iterator[tuple[object, object]]:
        """The two terms of each statement with `predicate`."""
        for key, values in self._values[predicate].items():
            subject = NamedNode(key) if isinstance(key, str) else key
            yield from ((subject, value) for value in values)

    def links(self, subject: object, predicate: NamedNode) -> set[str]:
        """The IRIs that `predicate` leads to."""
        found = self._values[predicate].get(subject, ())
        return {value.value for value in found if isinstance(value, NamedNode)}

    def targets(self, predicate: NamedNode) -> set[str]:
        """The IRIs that `predicate` leads to from any IRI."""
        return {target for iri in self.subjects(predicate) for target in self.links(iri, predicate)}

    def both_ways(self, predicate: NamedNode) -> defaultdict[str, set[str]]:
        """The IRIs that `predicate` joins to each IRI, in either direction."""
        starts = self.subjects(predicate)
        return _undirected((iri, other) for iri in starts for other in self.links(iri, predicate))

    def operands(self, iri: str, predicate: NamedNode, operator: NamedNode) -> set[str]:
        """The IRIs listed in expressions such as `iri predicate [ operator (A B) ]`."""
        expressions = (v for v in self.values(iri, predicate) if isinstance(v, BlankNode))
        members = (member for node in expressions for member in self.members(node, operator))
        return {member.value for member in members if isinstance(member, NamedNode)}

    def texts(
        self,
        iri: str,
        *predicates: NamedNode,
        foreign: bool = True,
        tagged_first: bool = False,
        separator: str | None = None,
    ) -> tuple[str, ...]:
        """The English or untagged texts of the first predicate with any, or else `foreign` ones.

        With `tagged_first`, untagged ones give way to English. `separator` splits each text.
        """
        tiers = [{"en"}, {"en", ""}] if tagged_first else [{"en", ""}]
        if foreign:
            tiers.append(set())  # Any language.
        for languages, predicate in product(tiers, predicates):
            found = [
                part
                for text in self._values[predicate].get(iri, ())
                if isinstance(text, Literal)
                and (not languages or (text.language or "").partition("-")[0] in languages)
                for part in (re.split(separator, text.value) if separator else [text.value])
            ]
            if texts := {" ".join(text.split()) for text in found} - {""}:
                return tuple(sorted(texts))
        return ()


def reach(starts: Iterable[T], step: Callable[[T], Iterable[T]]) -> set[T]:
    """`starts` and all that repeated steps lead to."""
    seen = set(starts)
    frontier = set(seen)
    while frontier := set().union(*map(step, frontier)) - seen:
        seen |= frontier
    return seen


def components(edges: Iterable[tuple[T, T]]) -> Iterator[set[T]]:
    """The groups of nodes that `edges` join, whatever their direction."""
    joined = _undirected(edges)
    for node in list(joined):
        if node in joined:
            yield reach([node], joined.pop)


def _undirected(edges: Iterable[tuple[T, T]]) -> defaultdict[T, set[T]]:
    joined = defaultdict(set)
    for one, other in edges:
        joined[one].add(other)
        joined[other].add(one)
    return joined
