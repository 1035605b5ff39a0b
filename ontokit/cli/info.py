"""`ontokit info`"""

import json
from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption


def info(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Say what the graph holds and where it came from."""
    from ontokit.graph.summary import describe

    summary = ontokit.EventGraph(graph).info()
    print(json.dumps(summary, indent=2) if as_json else "\n".join(describe(summary)))
