"""`ontokit query`"""

import gc
import shutil
import signal
import sys
from typing import Annotated, Literal

import typer

from ontokit.cli.options import DEFAULT_GRAPH, GraphOption
from ontokit.errors import QueryError


def query(
    query: Annotated[
        str | None, typer.Argument(help="SPARQL, a file, a query's name, or - for standard input.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A value for the query's $NAME.")
    ] = None,
    format: Annotated[
        Literal["table", "csv", "json"], typer.Option(help="json is the W3C results format.")
    ] = "table",
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Answer a SPARQL query. Without one, list the named queries."""
    from ontokit.graph import EventGraph, named_queries

    if query is None:
        for named in named_queries().values():
            usage = "".join(
                f" [--param {name}={default}]" if default else f" --param {name}=..."
                for name, default in named.parameters.items()
            )
            print(f"{named.name}{usage}\n    {named.description}")
        return
    parameters = {}
    for pair in param or ():
        name, equals, value = pair.partition("=")
        if not equals or name in parameters:
            raise QueryError(f"--param {pair!r}: give each parameter once, as NAME=VALUE")
        parameters[name] = value
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig") if query == "-" else query
    except UnicodeDecodeError:
        raise QueryError("the query on standard input is not UTF-8") from None
    # Updating the index loads millions of objects, which frequent collections would walk in vain.
    gc.set_threshold(200_000)
    events = EventGraph(graph)
    cache = events.temporary_cache

    def stop(number: int, _: object) -> None:
        """A read-only graph's temporary cache holds its text, and must not outlive the command."""
        if cache:
            shutil.rmtree(cache, ignore_errors=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Python cannot interrupt Oxigraph in the middle of a query, and a kill is always safe.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop if cache else signal.SIG_DFL)
    events.write_results(text, parameters, format, sys.stdout.buffer)
