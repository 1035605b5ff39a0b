"""`ontokit remove`"""

from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption


def remove(
    names: Annotated[
        list[str],
        typer.Argument(metavar="DOCUMENT_ID...", help="Ids, or the paths of loaded RDF files."),
    ],
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Remove documents, with their events and all that was inferred from them."""
    ontokit.EventGraph(graph).remove(*names)
