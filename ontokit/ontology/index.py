"""Looks up an ontology's triples, keeping their literals as written."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from pyoxigraph import Literal, NamedNode, Triple

from ontokit.ontology.vocabulary import RDF


class Index:
    """The statements about named terms. Oxigraph's store would rewrite their datatypes."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._values: dict[NamedNode, dict[str, list[object]]] = defaultdict(dict)
        for triple in triples:
            if isinstance(subject := triple.subject, NamedNode):
                self._values[triple.predicate].setdefault(subject.value, []).append(triple.object)

    def subjects(self, predicate: NamedNode, *values: object) -> set[str]:
        """The IRIs that have `predicate`, with one of `values` if any are given."""
        return {
            iri
            for iri, found in self._values[predicate].items()
            if not values or any(value in values for value in found)
        }

    def instances(self, *classes: NamedNode) -> set[str]:
        """The IRIs stated to be in one of `classes`."""
        return self.subjects(RDF.type, *classes)

    def links(self, iri: str, predicate: NamedNode) -> set[str]:
        """The IRIs that `predicate` leads to."""
        found = self._values[predicate].get(iri, ())
        return {value.value for value in found if isinstance(value, NamedNode)}

    def targets(self, predicate: NamedNode) -> set[str]:
        """The IRIs that `predicate` leads to from anywhere."""
        return {target for iri in self._values[predicate] for target in self.links(iri, predicate)}

    def texts(self, iri: str, *predicates: NamedNode) -> tuple[str, ...]:
        """The texts of the first predicate that has any: the English or untagged ones, if any."""
        for predicate in predicates:
            found = [v for v in self._values[predicate].get(iri, ()) if isinstance(v, Literal)]
            english = [text for text in found if (text.language or "en").split("-")[0] == "en"]
            if texts := {text.value.strip() for text in english or found} - {""}:
                return tuple(sorted(texts))
        return ()


def reach(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    """`starts` and all that repeated steps lead to."""
    seen = set(starts)
    frontier = seen
    while frontier := {found for iri in frontier for found in step(iri)} - seen:
        seen = seen | frontier
    return seen
