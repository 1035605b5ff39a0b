"""A process of the pool. Jobs come on standard input, and messages go to standard output."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import IO, Any

from ontokit.errors import OntokitError
from ontokit.graph import EventGraph


def send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """The next message, or None once the other process is gone."""
    with suppress(EOFError, ValueError, pickle.UnpicklingError):
        return pickle.load(stream)
    return None


def work(graph: EventGraph, seconds: float) -> None:
    """Do jobs for as long as the server lives."""
    nowhere = os.open(os.devnull, os.O_WRONLY)

    def clock(running: bool) -> None:
        faulthandler.cancel_dump_traceback_later()
        if running:
            # If the server is killed, this watchdog still ends a runaway query.
            faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
        send(sys.stdout.buffer, ("clock", running))

    send(sys.stdout.buffer, ("pid", os.getpid()))
    while job := receive(sys.stdin.buffer):
        try:
            answer = job(graph, clock)
        except (OntokitError, OSError) as error:
            answer = error
        clock(False)
        send(sys.stdout.buffer, ("answer", answer))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    work(EventGraph(sys.argv[1]), float(sys.argv[2]))
