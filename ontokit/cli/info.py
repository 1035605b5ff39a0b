"""`ontokit info`"""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import ontokit
from ontokit.cli.options import (
    DEFAULT_GRAPH,
    ExamplesOption,
    GraphOption,
    ModelOption,
    OntologyOption,
    RootOption,
    named_ontology,
)
from ontokit.errors import OntokitError

if TYPE_CHECKING:
    from ontokit.graph import EventGraph
    from ontokit.population.evidence import Evidence

log = logging.getLogger(__name__)


def info(
    ontology: OntologyOption = None,
    root: RootOption = None,
    model: ModelOption = None,
    examples: ExamplesOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Say what the graph holds, and what the model has to go on for each class of yours.

    With --ontology, --model or --examples it speaks only of the classes, and needs no graph.
    """
    from ontokit.graph.summary import describe

    stored, named = ontokit.EventGraph(graph), named_ontology(ontology, root)
    summary: dict[str, Any] = {}
    if named or model or examples:
        classes = _evidence(stored, named, model, examples)
    else:
        summary, classes = stored.info(), _own_classes(stored)
    if as_json:
        listed = {"classes": list(map(asdict, classes))} if classes else {}
        print(json.dumps(summary | listed, indent=2))
        return
    for line in describe(summary):
        print(line)
    if classes:
        from ontokit.population.evidence import as_lines

        print("\n".join(as_lines(classes)))


def _own_classes(graph: "EventGraph") -> "list[Evidence]":
    """The graph's classes, unless its ontology is a built-in one."""
    from ontokit.ontology.vocabulary import BUILT_IN

    if all(each.iri.startswith(BUILT_IN) for each in graph.ontology.classes):
        return []
    try:
        return _evidence(graph)
    except OntokitError as error:
        # The counts are still worth having, as when the graph's model has been moved.
        log.warning("nothing can be said of the classes: %s", error)
        return []


def _evidence(
    graph: "EventGraph",
    ontology: "ontokit.Ontology | None" = None,
    model: str | None = None,
    examples: Path | None = None,
) -> "list[Evidence]":
    from ontokit.population.evidence import evidence

    return evidence(ontology, model, examples=examples, graph=graph)
