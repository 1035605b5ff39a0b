"""`ontokit load`"""

from pathlib import Path
from typing import Annotated

import typer

import ontokit
from ontokit.cli import options


@options.reads_corpora
def load(
    files: Annotated[
        list[Path],
        typer.Argument(help="RDF files, or labelled records: ours, MAVEN, OntoEvent, brat or TBF."),
    ],
    ontology: options.OntologyOption = None,
    root: options.RootOption = None,
    replace: options.ReplaceOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    *,
    corpus: options.AsCorpus,
) -> None:
    """Add RDF or labelled records to the graph."""
    sources = map(corpus, dict.fromkeys(files))
    chosen = options.named_ontology(ontology, root)
    ontokit.EventGraph(graph).load(*sources, ontology=chosen, replace=replace)
