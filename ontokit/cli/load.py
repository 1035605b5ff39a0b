"""`ontokit load`"""

from pathlib import Path
from typing import Annotated

import typer

from ontokit.cli.options import DEFAULT_GRAPH, GraphOption
from ontokit.errors import OntologyError


def load(
    files: Annotated[list[Path], typer.Argument(help="RDF files, or labelled records.")],
    ontology: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="By default the graph's own, or a built-in one that has the records' types.",
        ),
    ] = None,
    root: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class that the event types are under.")
    ] = None,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Add RDF or labelled records to the graph, as they are."""
    from ontokit.graph import EventGraph
    from ontokit.ontology import Ontology

    if root and not ontology:
        raise OntologyError("--root needs --ontology")
    EventGraph(graph).load(*files, ontology=Ontology.load(ontology, root) if ontology else None)
