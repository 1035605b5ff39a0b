"""`ontokit populate`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from ontokit.cli import options

log = logging.getLogger(__name__)


@options.reads_corpora
def populate(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="CORPUS",
            help="JSONL, JSON, CSV, TSV, Parquet or text files; folders; - for standard input.",
        ),
    ],
    ontology: options.OntologyOption = None,
    root: options.RootOption = None,
    model: options.ModelOption = None,
    examples: options.ExamplesOption = None,
    links: Annotated[bool, typer.Option(help="Find the links between events too.")] = True,
    device: Annotated[
        str,
        typer.Option(metavar="NAME", help="Where the encoder runs: cpu, or a GPU such as cuda."),
    ] = "cpu",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS|local", help="Read on a Ray cluster.")
    ] = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    *,
    corpus: options.AsCorpus,
) -> None:
    """Find the events in some documents and add them to the graph."""
    from ontokit.graph import EventGraph
    from ontokit.population import Populator

    target = EventGraph(graph)
    chosen = options.named_ontology(ontology, root)
    if chosen is None and target.exists():
        chosen = target.ontology
    populator = Populator(chosen, model, links=links, examples=examples, device=device, ray=ray)
    done = populator.populate(*map(corpus, paths), graph=target)
    log.info("%s: %s", graph, done)
    raise typer.Exit(bool(done.errors))
