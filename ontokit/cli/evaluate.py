"""`ontokit evaluate`"""

import json
from pathlib import Path
from typing import Annotated

import typer

import ontokit
from ontokit.cli import options


@options.reads_corpora
def evaluate(
    gold: Annotated[Path, typer.Argument(help="Labelled records, or a TBF file.")],
    ontology: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="ontoevent, news, maven or an OWL file. By default the model's.",
        ),
    ] = None,
    root: options.RootOption = None,
    model: options.ModelOption = None,
    examples: options.ExamplesOption = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these records instead of a model.")
    ] = None,
    given_triggers: Annotated[
        bool,
        typer.Option("--given-triggers", help="Tell the model where the gold triggers are."),
    ] = False,
    tac: Annotated[
        bool, typer.Option("--tac", help="Give the four scores of TAC KBP, as for a TBF file.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    *,
    corpus: options.AsCorpus,
) -> None:
    """Measure precision, recall and F1 against labelled records."""
    report = ontokit.evaluate(
        corpus(gold),
        ontology=options.named_ontology(ontology, root),
        model=model,
        examples=examples,
        # An export has our own fields and encoding, whatever the gold has.
        predictions=predictions,
        given_triggers=given_triggers,
        tac=tac,
    )
    print(json.dumps(report.to_dict(), indent=2) if as_json else report)
