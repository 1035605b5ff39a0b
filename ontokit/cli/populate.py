"""`ontokit populate`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from ontokit.cli import options

log = logging.getLogger(__name__)


def populate(
    corpus: Annotated[list[Path], typer.Argument(help='JSON Lines files of {"id", "text"}.')],
    ontology: options.OntologyOption = None,
    root: options.RootOption = None,
    model: options.ModelOption = None,
    links: Annotated[bool, typer.Option(help="Find the links between events too.")] = True,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
) -> None:
    """Find the events in some documents and add them to the graph."""
    from ontokit.graph import EventGraph
    from ontokit.population import Populator

    target = EventGraph(graph)
    chosen = options.named_ontology(ontology, root)
    if chosen is None and target.exists():
        chosen = target.ontology
    done = Populator(chosen, model, links=links).populate(*corpus, graph=target)
    log.info("%s: %s", graph, done)
    raise typer.Exit(bool(done.errors))
