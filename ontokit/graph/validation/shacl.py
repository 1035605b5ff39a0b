"""Drives pySHACL one shape at a time."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import pyshacl
import rdflib
from pyshacl.constraints import ALL_CONSTRAINT_PARAMETERS
from pyshacl.functions import apply_functions, gather_functions, unapply_functions
from pyshacl.graph_abstraction import DataGraph
from pyshacl.helper.path_helper import shacl_path_to_sparql_path
from pyshacl.pytypes import SHACLExecutor
from pyshacl.shapes_graph import ShapesGraph
from pyshacl.target import apply_target_types, gather_target_types
from rdflib import RDF, RDFS, SH
from rdflib.term import Node

from ontokit.errors import GraphError
from ontokit.graph.validation.lines import split
from ontokit.graph.validation.report import Finding
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.validation.window import Window, node, to_oxigraph
from ontokit.ontology.display import printable, spell

_LONGEST_VALUE = 200
_SEVERITIES = {SH.Info: "info", SH.Warning: "warning"}
# pySHACL logs what it then raises, and rdflib logs a traceback for each ill-typed literal.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


class Checker:
    """The shapes that have targets, by name."""

    version = pyshacl.__version__

    def __init__(self, shapes: Shapes, prefixes: Mapping[str, str]) -> None:
        self._files, self._prefixes = shapes.files, prefixes
        self._executor = SHACLExecutor(advanced_mode=True)
        self.prepare = cache(self._prepare)
        graph = rdflib.Graph()
        for prefix, iri in prefixes.items():
            graph.bind(prefix, iri, replace=True)
        with self._blaming_the_shapes():
            for line in shapes.lines:
                subject, predicate, value = map(node, split(line.encode()))
                graph.add((subject, predicate, value))
            # pySHACL would pass over a shape that has only this kind of target to show for it.
            for selecting in set(graph.subjects(SH.target)) - set(graph.subjects(SH.path)):
                graph.add((selecting, RDF.type, SH.NodeShape))
            self._graph = ShapesGraph(graph, logger=_SILENT)
            for shape in self._graph.shapes:
                shape.set_advanced(True)
            apply_target_types(gather_target_types(self._graph))
            self._functions = gather_functions(self._executor, self._graph)
            self.shapes = {
                str(shape.node): shape
                for shape in self._graph.shapes
                if any(map(list, shape.target())) or any(shape.objects(SH.target))
            }

    def check(self, name: str, window: Window, selected: bool) -> list[Finding]:
        """Validate the targets in the window's part, or else those that the shape selects."""
        shape = self.shapes[name]
        with self._blaming_the_shapes():
            if not selected:
                focus = _targets(shape, window)
            elif any(shape.objects(SH.target)):
                focus = shape.focus_nodes(window)
            else:
                focus = set(shape.target_nodes())
            registry = DataGraph.from_rdflib(window)
            apply_functions(self._executor, self._functions, registry)
            try:
                results = [
                    result
                    for each in _unwrapped(shape)
                    for result in each.validate(self._executor, window, focus=list(focus))[1]
                ]
            finally:
                unapply_functions(self._functions, registry)
            return [self._finding(result, triples) for _, result, triples in results]

    def _finding(self, result: Node, triples: list[tuple[Node, Node, Any]]) -> Finding:
        # pySHACL pairs a term with the graph that it comes from.
        said = [(p, o[1] if isinstance(o, tuple) else o) for s, p, o in triples if s == result]
        fields = dict(said)
        messages = sorted(str(o) for p, o in said if p == SH.resultMessage)
        focus, path, value = map(fields.get, (SH.focusNode, SH.resultPath, SH.value))
        return Finding(
            severity=_SEVERITIES.get(fields[SH.resultSeverity], "violation"),
            check="shape",
            message=" ".join(messages) or f"fails {self._spell(fields[SH.sourceShape])}",
            focus=self._spell(focus),
            path=self._path(path) if isinstance(path, rdflib.BNode) else self._spell(path),
            value=self._spell(value if path is not None or value != focus else None),
        )

    def _path(self, path: Any) -> str:
        return str(shacl_path_to_sparql_path(self._graph, path, prefixes=dict(self._prefixes)))

    def _spell(self, value: Node | None) -> str:
        text = "" if value is None else spell(to_oxigraph(value), self._prefixes)
        too_long = isinstance(value, rdflib.Literal) and len(text) > _LONGEST_VALUE
        return f'{text[:_LONGEST_VALUE]}..."' if too_long else text

    def _prepare(self, text: str) -> Any:
        """Parse a shape's query once, not once for each focus node."""
        from rdflib.plugins.sparql import prepareQuery
        from rdflib.plugins.sparql.algebra import traverse

        query = prepareQuery(text, initNs=self._prefixes)
        traverse(query.algebra, _refuse_network)
        return query

    @contextmanager
    def _blaming_the_shapes(self) -> Iterator[None]:
        literals = logging.getLogger("rdflib.term")
        was_disabled, literals.disabled = literals.disabled, True
        try:
            yield
        except (GraphError, OSError, MemoryError):
            raise
        # pySHACL and rdflib answer a faulty shape with errors of many kinds, plain Exception too.
        except Exception as error:
            cause = printable(" ".join(str(error).split())[:400])
            raise GraphError(
                f"the shapes in {', '.join(self._files)} cannot be run: {cause}"
            ) from error
        finally:
            literals.disabled = was_disabled


def _unwrapped(shape: Any) -> list[Any]:
    """A shape, or its property shapes if it has nothing else.

    Inside a node shape, pySHACL sets each of those up again for every focus node.
    """
    constraints = set(shape.sg.graph.predicates(shape.node)) & set(ALL_CONSTRAINT_PARAMETERS)
    if shape.is_property_shape or shape.deactivated or shape.find_custom_constraints():
        return [shape]
    members = [shape.get_other_shape(member) for member in shape.property_shapes()]
    well_formed = all(member and member.is_property_shape for member in members)
    return members if well_formed and constraints == {SH.property} else [shape]


def _targets(shape: Any, window: Window) -> set[Node]:
    """The focus nodes that the part's own triples make targets (SHACL 2.1.3)."""
    _, stated, implicit, objects_of, subjects_of = map(set, shape.target())
    classes = stated | implicit
    focus: set[Node] = set()
    for kind, members in window.own(RDF.type) if classes else ():
        if not classes.isdisjoint(window.transitive_objects(kind, RDFS.subClassOf)):
            focus.update(map(node, members))
    for predicate in subjects_of:
        focus.update(node(each) for _, subjects in window.own(predicate) for each in subjects)
    for predicate in objects_of:
        focus.update(value for value, _ in window.own(predicate))
    return focus


def _refuse_network(operator: Any) -> None:
    if getattr(operator, "name", None) in ("ServiceGraphPattern", "DatasetClause"):
        raise ValueError("SERVICE and FROM are refused: a shape never reaches the network")
