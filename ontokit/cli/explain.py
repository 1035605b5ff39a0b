"""`ontokit explain`: say why a statement holds, or why two mentions are one."""

from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption


def explain(
    subject: Annotated[str, typer.Argument(help="An IRI, or a prefixed name such as ev:Marry.")],
    predicate: Annotated[str, typer.Argument(help="The same, or `a` for rdf:type.")],
    value: Annotated[
        str | None, typer.Argument(metavar="[OBJECT]", help="The same, or a literal.")
    ] = None,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Print a short proof of a statement, down to the axioms and the source sentences.

    Given only two mentions, say why they are of one occurrence.
    """
    print(ontokit.EventGraph(graph).explain(subject, predicate, value))
