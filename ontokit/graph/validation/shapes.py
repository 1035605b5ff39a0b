"""The built-in shapes and the user's, read as one shapes graph."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import CanonicalizationAlgorithm, Dataset, Literal, NamedNode

from ontokit.errors import GraphError
from ontokit.ontology import read_with_imports
from ontokit.ontology.vocabulary import OK, SH
from ontokit.resources import REASONING


@dataclass(frozen=True)
class Order:
    """A property that must form no cycle, even through `ties`, which join things of equal rank."""

    strict: NamedNode
    ties: tuple[NamedNode, ...]
    message: str


class Shapes:
    """`lines` is the shapes graph in N-Triples, the same whenever the files say the same."""

    def __init__(self, files: Iterable[str | Path]) -> None:
        self.files = list(map(str, files))
        graph = Dataset(read_with_imports(*sorted((REASONING / "shapes").glob("*.ttl"))))
        for file in self.files:
            quads = list(read_with_imports(file))
            if not any(
                q.predicate.value.startswith(SH.iri) or q.predicate == OK.acyclic for q in quads
            ):
                raise GraphError(f"{file} holds no SHACL shapes")
            for quad in quads:
                graph.add(quad)
        graph.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
        self.lines = sorted(f"{quad} .\n" for quad in graph)
        self.orders = []
        for rule, _, strict, _ in sorted(graph.quads_for_predicate(OK.acyclic), key=str):
            said = sorted(graph.quads_for_subject(rule), key=str)
            if not isinstance(strict, NamedNode):
                raise GraphError(f"ok:acyclic takes a property's IRI, not {strict}")
            ties = tuple(o for _, p, o, _ in said if p == OK.ties and isinstance(o, NamedNode))
            messages = [
                o.value for _, p, o, _ in said if p == SH.message and isinstance(o, Literal)
            ]
            if not any(p == SH.deactivated and o == Literal(True) for _, p, o, _ in said):
                self.orders.append(
                    Order(strict, ties, " ".join(messages) or f"a cycle of {strict}")
                )
