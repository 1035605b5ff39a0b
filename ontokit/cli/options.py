"""Options that several verbs share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_GRAPH = Path("kg")

GraphOption = Annotated[Path, typer.Option("--graph", metavar="DIR", help="The graph's folder.")]
