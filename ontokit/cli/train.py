"""`ontokit train`"""

import logging
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import ontokit
from ontokit.cli import options
from ontokit.errors import ModelError

log = logging.getLogger(__name__)


@options.reads_corpora
def train(
    records: Annotated[list[Path], typer.Argument(help="Labelled records.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The new model.")],
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Records that pick the best epoch. By default, a tenth."),
    ] = None,
    ontology: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE", help="ontoevent, news, maven or an OWL file; or several."
        ),
    ] = None,
    root: options.RootOption = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The model to go on from. By default, ours.")
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="Start afresh, from this Hugging Face encoder."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the records.")] = None,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of further settings.")
    ] = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="The OntoED paper's settings, from a fresh encoder.")
    ] = False,
    method: Annotated[Literal["ontoed", "nugget"], typer.Option(help="Which system.")] = "ontoed",
    glove: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="With nugget: word vectors in GloVe's format."),
    ] = None,
    ontoed: Annotated[
        str | None, typer.Option(metavar="DIR", help="With nugget: an OntoED model as a member.")
    ] = None,
    *,
    corpus: options.AsCorpus,
) -> None:
    """Train a model on labelled records, on a GPU if there is one."""
    from dataclasses import asdict, fields

    import msgspec

    from ontokit import nugget, training
    from ontokit.ontology.event_types import suggestion

    if (glove or ontoed) and method != "nugget":
        raise ModelError("--glove and --ontoed need --method nugget")
    if paper and (model or method == "nugget"):
        raise ModelError("--paper trains OntoED afresh, so it takes no --model or --method nugget")
    preset = asdict(training.Settings.paper()) if paper else {}
    kind: Any = nugget.Settings if method == "nugget" else training.Settings
    names = [field.name for field in fields(kind)]
    given = {"encoder": encoder, "epochs": epochs, "glove": glove, "ontoed": ontoed}
    try:
        stated = msgspec.toml.decode(settings.read_text(encoding="utf-8-sig")) if settings else {}
        if unknown := min(stated.keys() - names, default=None):
            raise ValueError(f"there is no setting {unknown!r}{suggestion(unknown, names)}")
        chosen = msgspec.convert(preset | stated | {k: v for k, v in given.items() if v}, kind)
    except ValueError as error:
        raise ModelError(f"{settings}: {error}") from None
    ontologies = [options.named_ontology(name, root) for name in ontology or [""]]
    ontokit.train(
        *map(corpus, records),
        output=output,
        dev=list(map(corpus, dev or ())),
        ontology=list(filter(None, ontologies)),
        model=model,
        method=method,
        settings=chosen,
    )
    log.info("the model is in %s", output)
