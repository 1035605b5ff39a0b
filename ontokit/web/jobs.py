"""What runs in a worker's process."""

from collections.abc import Callable
from typing import Any

from ontokit.graph import EventGraph

Clock = Callable[[bool], None]
# A job gives its answer. The limits apply from `clock(True)` until `clock(False)`.
Job = Callable[[EventGraph, Clock], Any]


def learning(graph: EventGraph, clock: Clock) -> int:
    """Learn the links between types again."""
    return len(graph.correlate())
