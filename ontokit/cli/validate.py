"""`ontokit validate`: check a graph, and fail if it has a violation."""

from pathlib import Path
from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption


def validate(
    shapes: Annotated[
        list[Path] | None,
        typer.Option("--shapes", metavar="FILE", help="Your own SHACL shapes. Can be repeated."),
    ] = None,
    dl: Annotated[
        bool, typer.Option("--dl", help="Also check consistency with HermiT, which needs Java.")
    ] = False,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Check SHACL shapes, and look for contradictions and cycles. Exits 1 on a violation."""
    report = ontokit.EventGraph(graph).validate(shapes or (), dl=dl)
    print(report)
    raise typer.Exit(0 if report.conforms else 1)
