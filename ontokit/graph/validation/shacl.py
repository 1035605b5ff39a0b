"""Runs pySHACL, and reads its report."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import pyshacl
import rdflib
from rdflib import RDF, SH
from rdflib.term import Node

from ontokit.errors import GraphError, OntokitError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.validation.parts import CrossesDocuments, Partition
from ontokit.graph.validation.report import Finding
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.validation.store import DataGraph, new_graph, to_oxigraph, to_rdflib
from ontokit.graph.view import View, split
from ontokit.ontology.display import printable, spell

_LONGEST_VALUE = 200
_TARGETS = (SH.targetClass, SH.targetSubjectsOf, SH.targetObjectsOf)
_SEVERITIES: dict[Node | None, str] = {SH.Info: "info", SH.Warning: "warning"}
_PATH_SYNTAX: dict[Node, str] = {
    SH.inversePath: "^{}",
    SH.zeroOrMorePath: "{}*",
    SH.oneOrMorePath: "{}+",
    SH.zeroOrOnePath: "{}?",
}


def check_shapes(view: View, inference: Inference, shapes: Shapes) -> set[Finding]:
    """What pySHACL finds in the graph as queries see it."""
    partition, checker = Partition(view, inference), _Checker(shapes, view.prefixes)
    try:
        return {finding for part in partition.parts(shapes) for finding in checker.check(part)}
    except CrossesDocuments:
        return set(checker.check(partition.whole()))


class _Checker:
    def __init__(self, shapes: Shapes, prefixes: Mapping[str, str]) -> None:
        self._files, self._prefixes = shapes.files, prefixes
        self._shapes = graph = new_graph(prefixes)
        with self._blaming_the_shapes():
            for line in shapes.lines:
                subject, predicate, value = map(to_rdflib, split(line))
                graph.add((subject, predicate, value))
        # pySHACL skips a shape that has no rdf:type and no target but sh:target.
        for shape in set(graph.subjects(SH.target)):
            kind = SH.PropertyShape if (shape, SH.path, None) in graph else SH.NodeShape
            graph.add((shape, RDF.type, kind))
        _hand_down_targets(graph)

    def check(self, lines: Iterable[bytes]) -> list[Finding]:
        data = DataGraph(lines, self._prefixes)
        with self._blaming_the_shapes():
            _, report, _ = pyshacl.validate(
                data, shacl_graph=self._shapes, advanced=True, inplace=True
            )
            # pySHACL returns a failure in place of the report.
            if isinstance(report, Exception):
                raise report
            return [self._finding(report, result) for result in report.objects(None, SH.result)]

    def _finding(self, report: rdflib.Graph, result: Node) -> Finding:
        fields = dict(report.predicate_objects(result))
        messages = sorted(map(str, report.objects(result, SH.resultMessage)))
        focus, path, value = map(fields.get, (SH.focusNode, SH.resultPath, SH.value))
        return Finding(
            severity=_SEVERITIES.get(fields[SH.resultSeverity], "violation"),
            check="shape",
            message=" ".join(messages) or f"fails {self._spell(fields[SH.sourceShape])}",
            focus=self._spell(focus),
            path=self._spell_path(path),
            value=self._spell(value if path is not None or value != focus else None),
        )

    def _spell_path(self, path: Node | None, *, inner: bool = False) -> str:
        """A SHACL path in SPARQL's syntax."""
        if not isinstance(path, rdflib.BNode):
            return self._spell(path)
        said = dict(self._shapes.predicate_objects(path))
        if kinds := said.keys() & _PATH_SYNTAX.keys():
            kind = min(kinds, key=str)
            text = _PATH_SYNTAX[kind].format(self._spell_path(said[kind], inner=True))
        else:
            steps = self._shapes.items(said.get(SH.alternativePath, path))
            separator = " | " if SH.alternativePath in said else " / "
            text = separator.join(self._spell_path(step, inner=True) for step in steps)
        return f"({text})" if inner else text

    def _spell(self, value: Node | None) -> str:
        text = "" if value is None else spell(to_oxigraph(value), self._prefixes)
        too_long = isinstance(value, rdflib.Literal) and len(text) > _LONGEST_VALUE
        return f'{text[:_LONGEST_VALUE]}..."' if too_long else text

    @contextmanager
    def _blaming_the_shapes(self) -> Iterator[None]:
        # pySHACL logs what it then raises, and rdflib logs a traceback for each ill-typed literal.
        loggers = [logging.getLogger(name) for name in ("pyshacl-validate", "rdflib.term")]
        were_disabled = {logger: logger.disabled for logger in loggers}
        for logger in loggers:
            logger.disabled = True
        try:
            yield
        except (OntokitError, OSError, MemoryError):
            raise
        # pySHACL and rdflib answer a faulty shape with errors of many kinds, plain Exception too.
        except Exception as error:
            cause = printable(" ".join(str(error).split())[:400])
            raise GraphError(
                f"the shapes in {', '.join(self._files)} cannot be run: {cause}"
            ) from error
        finally:
            for logger, disabled in were_disabled.items():
                logger.disabled = disabled


def _hand_down_targets(shapes: rdflib.Graph) -> None:
    """Where a node shape only groups property shapes, give its targets to those.

    The results are the same, but pySHACL sets up a nested shape again for every focus node.
    """
    for shape in {shape for kind in _TARGETS for shape in shapes.subjects(kind)}:
        members = list(shapes.objects(shape, SH.property))
        only_groups = set(shapes.predicates(shape)) <= {RDF.type, SH.property, *_TARGETS}
        if only_groups and all(
            (member, SH.path, None) in shapes and (member, SH.rule, None) not in shapes
            for member in members
        ):
            for kind, target in list(shapes.predicate_objects(shape)):
                if kind in _TARGETS:
                    shapes.remove((shape, kind, target))
                    shapes.addN((member, kind, target, shapes) for member in members)
