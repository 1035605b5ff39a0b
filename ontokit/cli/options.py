"""Options that several verbs share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontokit.errors import OntologyError

if TYPE_CHECKING:
    from ontokit.ontology import Ontology

DEFAULT_GRAPH = Path("kg")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The graph's folder.")]
OntologyOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="ontoevent, maven or an OWL file. By default the graph's, or else the model's.",
    ),
]
RootOption = Annotated[
    str | None, typer.Option(metavar="CLASS", help="The class that the event types are under.")
]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder that `train` wrote.")
]


def named_ontology(name: str | None, root: str | None) -> "Ontology | None":
    """The ontology that `--ontology` and `--root` name, if they do."""
    from ontokit.ontology import Ontology

    if root and not name:
        raise OntologyError("--root needs --ontology")
    return Ontology.load(name, root) if name else None
