"""`ontokit train`"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from ontokit.cli import options
from ontokit.errors import ModelError

log = logging.getLogger(__name__)


def train(
    records: Annotated[list[Path], typer.Argument(help="Labelled records.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The new model.")],
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Records that pick the best epoch and the thresholds."),
    ] = None,
    ontology: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="ontoevent, maven or an OWL file; or several."),
    ] = None,
    root: options.RootOption = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="An encoder on the Hugging Face hub.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the records.")] = None,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of further settings.")
    ] = None,
) -> None:
    """Train a model on labelled records, on a GPU if there is one."""
    from dataclasses import fields

    import msgspec

    import ontokit
    from ontokit.training import Settings

    try:
        chosen = msgspec.toml.decode(settings.read_text(encoding="utf-8-sig")) if settings else {}
        if unknown := chosen.keys() - {field.name for field in fields(Settings)}:
            raise ValueError(f"there is no setting {min(unknown)!r}")
        chosen |= {k: v for k, v in {"encoder": encoder, "epochs": epochs}.items() if v}
        chosen = msgspec.convert(chosen, Settings)
    except ValueError as error:
        raise ModelError(f"{settings}: {error}") from None
    ontologies = [ontokit.Ontology.load(name, root) for name in ontology or ["ontoevent"]]
    ontokit.train(*records, output=output, dev=dev or (), ontology=ontologies, settings=chosen)
    log.info("the model is in %s", output)
