"""The `ontokit` command: one module per verb, each a thin call to the public API."""

import logging
import os
import sys
from glob import glob
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from ontokit.cores import size_future_pools
from ontokit.errors import OntokitError

_WINDOWS = sys.platform == "win32"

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


def _expanded(arguments: list[str]) -> list[str]:
    """With `~` and wildcards filled in, which Windows' shells leave to the program.

    Typer would do it if it were not handed the arguments, but would also put the environment's
    PATH in the place of a query's `$path`.
    """
    words = []
    for word in arguments:
        if word == "~" or word.startswith(("~/", "~\\")):
            word = os.path.expanduser(word)  # noqa: PTH111 (Path would rewrite the rest.)
        # Brackets are common in the names of files there, so only * and ? are wild.
        pattern = word.replace("[", "[[]")
        words += sorted(glob(pattern, recursive=True)) or [word]  # noqa: PTH207
    return words


def main() -> None:
    """Run the verb named on the command line."""
    size_future_pools()
    arguments = _expanded(sys.argv[1:]) if _WINDOWS else sys.argv[1:]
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
        app(arguments, prog_name="ontokit")
    except (OntokitError, OSError) as error:
        sys.exit(f"error: {error}")
