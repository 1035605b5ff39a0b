"""`ontokit serve`"""

from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, ExamplesOption, GraphOption, ModelOption
from ontokit.errors import OntokitError
from ontokit.extras import missing_extra


def serve(
    graph: GraphOption = DEFAULT_GRAPH,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[
        str, typer.Option(help="Any other than loopback opens the graph to the network.")
    ] = "127.0.0.1",
    model: ModelOption = None,
    examples: ExamplesOption = None,
    query_seconds: Annotated[
        float, typer.Option(min=0.1, max=86_400, help="Stop a query that runs longer.")
    ] = 30,
    query_memory: Annotated[
        int, typer.Option(min=16, metavar="MB", help="Stop a query that takes more.")
    ] = 2048,
) -> None:
    """Open the graph in a browser, to search, question and correct it, with SPARQL at /sparql."""
    try:
        from ontokit.web import server
        from ontokit.web.pool import Limits
        from ontokit.web.trial import Trial
    except ModuleNotFoundError:
        raise OntokitError(missing_extra("serve", "web")) from None

    limits = Limits(query_seconds, query_memory)
    served = ontokit.EventGraph(graph)
    server.serve(served, Trial(served, model, examples), limits, host, port)
