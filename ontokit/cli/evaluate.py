"""`ontokit evaluate`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from ontokit.cli import options


def evaluate(
    gold: Annotated[Path, typer.Argument(help="Labelled records.")],
    ontology: options.OntologyOption = None,
    root: options.RootOption = None,
    model: options.ModelOption = None,
    predictions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these records instead of a model.")
    ] = None,
    given_triggers: Annotated[
        bool, typer.Option("--given-triggers", help="Score realis and links on the gold triggers.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure precision, recall and F1 against labelled records."""
    import ontokit

    report = ontokit.evaluate(
        gold,
        ontology=options.named_ontology(ontology, root),
        model=model,
        predictions=predictions,
        given_triggers=given_triggers,
    )
    print(json.dumps(report.to_dict(), indent=2) if as_json else report)
