"""`ontokit infer`: add what follows from the graph."""

import gc
import logging
import os
from pathlib import Path
from typing import Annotated

import typer

import ontokit
from ontokit.cli.options import DEFAULT_GRAPH, GraphOption
from ontokit.errors import ReasoningError
from ontokit.ontology.display import counted
from ontokit.reasoning import LIMIT, Contradiction
from ontokit.reasoning.closure.output import syntax_of

log = logging.getLogger(__name__)


def infer(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...", help="RDF or OWL files to close, instead of the graph."
        ),
    ] = None,
    closure: Annotated[
        bool, typer.Option("--closure", help="Add every triple that the axioms entail.")
    ] = False,
    correlations: Annotated[
        bool, typer.Option("--correlations", help="Learn links between event types.")
    ] = False,
    occurrences: Annotated[
        bool, typer.Option("--occurrences", help="Group mentions into real events.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="For the files and what follows."),
    ] = None,
    limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="Refuse to add more triples than this.")
    ] = LIMIT,
    graph: GraphOption = DEFAULT_GRAPH,
) -> None:
    """Add what follows from the axioms, learn links between types, or find the real events."""
    if not (closure or correlations or occurrences):
        raise typer.BadParameter(
            "say what to infer: --closure, --correlations, --occurrences or several"
        )
    if (correlations or occurrences) and (files or output):
        option = "--correlations" if correlations else "--occurrences"
        raise typer.BadParameter(f"{option} works on the graph: `ontokit load` the files first")
    found: list[Contradiction] = []
    if files and output:
        found = _close_files(files, output, limit)
    elif files or output:
        raise typer.BadParameter("give both FILE... and -o OUT, or neither to close the graph")
    else:
        if closure:
            log.info("inferred %s triples", f"{ontokit.EventGraph(graph).infer(limit=limit):,}")
            found = ontokit.EventGraph(graph).contradictions()
        if correlations:
            learned = ontokit.EventGraph(graph).correlate()
            log.info(
                "learned %d links between types; see `ontokit query correlations`", len(learned)
            )
            if flagged := sum(bool(each.conflict) for each in learned):
                log.info("its column `conflict` flags %d that close a cycle", flagged)
        if occurrences:
            _infer_occurrences(ontokit.EventGraph(graph))
    if found:
        print(*found, sep="\n")
        raise ReasoningError(f"{counted(len(found), 'contradiction')}; the closure was written")


def _infer_occurrences(graph: "ontokit.EventGraph") -> None:
    gc.disable()  # Collections would walk every mention again and again, and find no cycle.
    found = graph.infer_occurrences()
    mentions = counted(sum(len(each.mentions) for each in found), "mention")
    log.info(
        "grouped %s into %s; see `ontokit query occurrences`",
        mentions,
        counted(len(found), "occurrence"),
    )
    if flagged := sum(bool(link.conflict) for link in graph.occurrence_links()):
        log.info(
            "their links have %s; see `ontokit query occurrence-links`",
            counted(flagged, "contradiction"),
        )


def _close_files(files: list[Path], output: Path, limit: int) -> list[Contradiction]:
    syntax_of(output)  # A wrong name is refused before the work, not after it.
    # This process makes no cycles and does no linear algebra: both would only slow its start.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from ontokit.reasoning import Closure

    closure = Closure.of_files(*files, limit=limit)
    if closure.unused:
        log.info("axioms not used: %s", "; ".join(map(str, closure.unused)))
    if closure.wide:
        log.info(
            "%s, such as %s, had too many names to repeat every statement for each",
            counted(len(closure.wide), "thing"),
            closure.wide[0],
        )
    closure.write(output)
    log.info("wrote the input and %s inferred triples to %s", f"{closure.count:,}", output)
    gc.freeze()  # Spares the last collection, at exit.
    return closure.proved_contradictions()
