"""`ontokit populate`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

import ontokit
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
    no_examples: Annotated[
        bool, typer.Option("--no-examples", help="Drop the examples that the graph remembers.")
    ] = False,
    replace: options.ReplaceOption = False,
    links: Annotated[bool, typer.Option(help="Find the links between events too.")] = True,
    device: Annotated[
        str,
        typer.Option(metavar="NAME", help="Where the encoder runs: cpu, or a GPU such as cuda."),
    ] = "cpu",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS|local", help="Read on a Ray cluster.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use no more than this many cores.")
    ] = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    *,
    corpus: options.AsCorpus,
) -> None:
    """Find the events in some documents and add them to the graph."""
    if examples and no_examples:
        raise typer.BadParameter("give --examples or --no-examples, not both")
    populator = ontokit.Populator(
        options.named_ontology(ontology, root),
        model,
        links=links,
        examples=[] if no_examples else examples,
        device=device,
        ray=ray,
        threads=threads,
        graph=graph,
    )
    done = populator.populate(*map(corpus, paths), replace=replace)
    log.info("%s: %s", graph, done)
    raise typer.Exit(bool(done.errors))
