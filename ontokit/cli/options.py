"""Options that several verbs share."""

from collections.abc import Callable
from functools import partial, wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ontokit.errors import OntologyError

if TYPE_CHECKING:
    from ontokit.corpus import Corpus
    from ontokit.ontology import Ontology

DEFAULT_GRAPH = Path("kg")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The graph's folder.")]
OntologyOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="ontoevent, news, maven or an OWL file. By default the graph's, or one that fits.",
    ),
]
RootOption = Annotated[
    str | None, typer.Option(metavar="CLASS", help="The class that the event types are under.")
]
ModelOption = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="A folder that `train` wrote, or `default` for our model."),
]
ExamplesOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Labelled records to learn types from, with no training."),
]
ReplaceOption = Annotated[
    bool,
    typer.Option("--replace", help="Let a record replace a different document that has its id."),
]

# What `reads_corpora` hands to a verb: a path with the user's reading options.
AsCorpus = Callable[[Path], "Corpus"]

_reading = partial(typer.Option, rich_help_panel="Reading files")
_READING = {
    "text_field": (
        list[str],
        ["text"],
        _reading(metavar="NAME", help="The field with the text, or several: title,body."),
    ),
    "id_field": (str, "id", _reading(metavar="NAME", help="The field with the id.")),
    "date_field": (str, "date", _reading(metavar="NAME", help="The field with the date.")),
    "day_first": (
        bool | None,
        None,
        _reading("--day-first/--month-first", help="How to read 01/02/2024."),
    ),
    "encoding": (str | None, None, _reading(metavar="NAME", help="If not Unicode, say cp1252.")),
    "format": (
        Literal[
            "json",
            "csv",
            "tsv",
            "parquet",
            "xlsx",
            "txt",
            "md",
            "html",
            "pdf",
            "docx",
            "brat",
            "tbf",
        ]
        | None,
        None,
        _reading(metavar="NAME", help="Such as csv or pdf, where a file's name does not say."),
    ),
    "ids_per_file": (
        bool,
        False,
        _reading("--ids-per-file", help="Put the file's name before each id."),
    ),
}


def reads_corpora(verb: Callable[..., None]) -> Callable[..., None]:
    """Give `verb` the reading options in place of its parameter `corpus`, an `AsCorpus`."""

    @wraps(verb)
    def run(**given: Any) -> None:
        from ontokit.corpus import Corpus

        chosen = {name: given.pop(name) for name in _READING}
        verb(**given, corpus=partial(Corpus, **chosen))

    own = [each for each in signature(verb).parameters.values() if each.name != "corpus"]
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])
        for name, (kind, default, option) in _READING.items()
    ]
    run.__signature__ = signature(verb).replace(parameters=own + added)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in own + added}
    return run


def named_ontology(name: str | None, root: str | None) -> "Ontology | None":
    """The ontology that `--ontology` and `--root` name, if they do."""
    from ontokit.ontology import Ontology

    if root and not name:
        raise OntologyError("--root needs --ontology")
    return Ontology.load(name, root) if name else None
