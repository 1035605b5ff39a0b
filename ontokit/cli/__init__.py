"""The `ontokit` command: one module per verb, each a thin call to the public API."""

import logging
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from ontokit.errors import OntokitError

VERBS = (
    "populate",
    "infer",
    "query",
    "export",
    "load",
    "remove",
    "explain",
    "validate",
    "info",
    "serve",
    "train",
    "evaluate",
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("ontokit", version("ontokit"))
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The options that come before a verb."""


def main() -> None:
    """Run the verb named on the command line."""
    app = typer.Typer(
        callback=_options,
        help="Turn text into an event knowledge graph, reason over it and query it.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    # Only the verb in use is imported, so that each starts as fast as its own needs allow.
    for verb in [word for word in sys.argv[1:2] if word in VERBS] or VERBS:
        app.command(verb)(getattr(import_module(f"ontokit.cli.{verb}"), verb))
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe's encoding may lack the user's letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("ontokit")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="ontokit")
    except (OntokitError, OSError) as error:
        sys.exit(f"error: {error}")
