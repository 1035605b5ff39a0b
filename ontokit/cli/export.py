"""`ontokit export`"""

from pathlib import Path
from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption


def export(
    file: Annotated[
        Path,
        typer.Argument(help=".owl .ttl .nt .jsonld .jsonl .csv .parquet .tbf .graphml .geojson"),
    ],
    type: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this type and its subtypes. Repeatable."),
    ] = None,
    document: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this document. Repeatable.")
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(help="Only events, arguments and links with this confidence or more.")
    ] = 0.0,
    place: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only events in this place. A code or an id will do."),
    ] = None,
    period: Annotated[
        str | None,
        typer.Option(metavar="DATES", help="Only events dated within, say, 2024-05/2024-08."),
    ] = None,
    inferred: Annotated[
        bool | None,
        typer.Option(help="With or without inferences. By default a closed graph's RDF has them."),
    ] = None,
    reviewed: Annotated[
        bool,
        typer.Option("--reviewed", help="Only the reviewed sentences, for --examples and `train`."),
    ] = False,
    links: Annotated[
        bool, typer.Option("--links", help="A .csv or .parquet with one row for each link.")
    ] = False,
    occurrences: Annotated[
        bool,
        typer.Option("--occurrences", help="A table or .geojson with a row for each real event."),
    ] = False,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Write the graph, or a slice of it, to a file."""
    ontokit.EventGraph(graph).export(
        file,
        types=type or None,
        documents=document or None,
        min_confidence=min_confidence,
        place=place,
        period=period,
        inferred=inferred,
        reviewed=reviewed,
        links=links,
        occurrences=occurrences,
    )
