"""The built-in shapes and the user's, read as one shapes graph."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import BlankNode, CanonicalizationAlgorithm, Dataset, Literal, NamedNode, Quad

from ontokit.errors import GraphError
from ontokit.ontology import read_with_imports
from ontokit.ontology.index import reach
from ontokit.ontology.vocabulary import OK, SH
from ontokit.resources import REASONING

# The properties of SHACL Core. Any other, such as sh:sparql or sh:rule, may read anything.
_CORE = """targetClass targetNode targetObjectsOf targetSubjectsOf deactivated message severity
    path alternativePath inversePath oneOrMorePath zeroOrMorePath zeroOrOnePath
    class datatype nodeKind minCount maxCount minExclusive minInclusive maxExclusive maxInclusive
    minLength maxLength pattern flags languageIn uniqueLang
    equals disjoint lessThan lessThanOrEquals not and or xone node property
    qualifiedValueShape qualifiedValueShapesDisjoint qualifiedMinCount qualifiedMaxCount
    closed ignoredProperties hasValue in name description order group defaultValue"""


@dataclass(frozen=True)
class AcyclicRule:
    """A property that must form no cycle, even through `ties`, which join things of equal rank."""

    strict: NamedNode
    ties: tuple[NamedNode, ...]
    message: str


class Shapes:
    """The shapes graph, as `lines` of N-Triples.

    `core_only` says whether it keeps to SHACL Core, and `inverted` holds every property that one
    of its paths may follow backwards.
    """

    def __init__(self, files: Iterable[str | Path]) -> None:
        self.files = list(map(str, files))
        graph = Dataset(read_with_imports(*sorted((REASONING / "shapes").glob("*.ttl"))))
        self.own_terms: set[object] = set()  # All that the user's files name.
        for file in self.files:
            quads = list(read_with_imports(file))
            if not any(
                q.predicate.value.startswith(SH.iri) or q.predicate == OK.acyclic for q in quads
            ):
                raise GraphError(f"{file} holds no SHACL shapes")
            _refuse_unsupported(file, quads)
            for quad in quads:
                graph.add(quad)
                self.own_terms.update((quad.subject, quad.predicate, quad.object))
        # A finding may name a blank shape, and should do so alike in every run.
        graph.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
        self.lines = sorted(f"{quad} .\n".encode() for quad in graph)
        used = {quad.predicate for quad in graph if quad.predicate.value.startswith(SH.iri)}
        self.core_only = used <= {SH[name] for name in _CORE.split()}
        self.inverted = _inverted(graph)
        self.orders = []
        for rule, _, strict, _ in sorted(graph.quads_for_predicate(OK.acyclic), key=str):
            said = defaultdict(list)
            for _, predicate, value, _ in sorted(graph.quads_for_subject(rule), key=str):
                said[predicate].append(value)
            if not isinstance(strict, NamedNode):
                raise GraphError(f"ok:acyclic takes a property's IRI, not {strict}")
            ties = tuple(each for each in said[OK.ties] if isinstance(each, NamedNode))
            message = " ".join(x.value for x in said[SH.message] if isinstance(x, Literal))
            if Literal(True) not in said[SH.deactivated]:
                self.orders.append(AcyclicRule(strict, ties, message or f"a cycle of {strict}"))


def _inverted(shapes: Dataset) -> set[NamedNode]:
    def inside(path: object) -> list[object]:
        if not isinstance(path, BlankNode | NamedNode):
            return []
        return [quad.object for quad in shapes.quads_for_subject(path)]

    paths: list[object] = [quad.object for quad in shapes.quads_for_predicate(SH.inversePath)]
    return {each for each in reach(paths, inside) if isinstance(each, NamedNode)}


def _refuse_unsupported(file: str, quads: list[Quad]) -> None:
    """pySHACL passes over these in silence, and would call the graph valid."""
    targets = {quad.object for quad in quads if quad.predicate == SH.target}
    for subject, predicate, value, _ in quads:
        if predicate == SH.js or (predicate == SH.jsFunctionName and subject in targets):
            raise GraphError(f"{file} uses JavaScript, which is not run: write it in SPARQL")
        if predicate == SH.values:
            raise GraphError(f"{file} uses sh:values, which is not run: write it as a sh:rule")
        if predicate == SH.entailment and value != SH.Rules:
            raise GraphError(
                f"{file} asks for the entailment {value}, which is not run: delete "
                "sh:entailment, and close the graph with `ontokit infer --closure`"
            )
