"""What runs in a worker's process."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ontokit.graph import EventGraph
from ontokit.notices import noted

Clock = Callable[[bool], None]
# A job gives its answer. The limits apply from `clock(True)` until `clock(False)`.
Job = Callable[[EventGraph, Clock], Any]


def learning(graph: EventGraph, clock: Clock) -> int:
    """Learn the links between types again."""
    return len(graph.correlate())


def exporting(path: Path, graph: EventGraph, clock: Clock) -> list[str]:
    """Write the graph's events, or its occurrences if the file is so named. Gives the warnings."""
    with noted() as warnings:
        graph.export(path, occurrences=path.stem == "occurrences")
    return warnings
