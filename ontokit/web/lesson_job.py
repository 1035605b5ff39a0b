"""A process that previews a graph's lesson, or applies the one with a stamp.

Each line of its output is JSON, with the fields of its report that have changed. If the server is
gone, writing the next line ends it.
"""

import json
import logging
import signal
import sys
import time
from collections import Counter
from dataclasses import asdict

from ontokit.errors import GraphError, OntokitError, StaleError
from ontokit.population.lesson import Lesson

_SHOWN = 100  # Changes. The rest are only counted.
_PAUSE = 0.2  # Seconds between reports of progress.


class _Report(logging.Handler):
    """It also takes the warnings, which would otherwise go to the server's terminal."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.changes: list[dict[str, object]] = []
        self.counts: Counter[str] = Counter()
        self._warnings: dict[str, None] = {}
        self._sent = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        self._warnings[record.getMessage()] = None
        self.send(warnings=list(self._warnings)[:_SHOWN])

    def progress(self, read: int) -> None:
        if time.monotonic() - self._sent > _PAUSE:
            self.send(read=read)

    def send(self, **fields: object) -> None:
        self._sent = time.monotonic()
        print(json.dumps({"changes": self.changes, "counts": self.counts, **fields}), flush=True)


def _work(graph: str, stamp: str, report: _Report) -> None:
    lesson = Lesson(graph)
    if lesson.is_empty:
        raise GraphError("there is nothing to learn from yet; decide some events first")
    report.send(sentences=len(lesson.records), documents=lesson.documents, stamp=lesson.stamp)
    if not stamp:
        for change in lesson.changes(report.progress):
            report.counts[
                "lost" if not change.after else "retyped" if change.before else "new"
            ] += 1
            if len(report.changes) < _SHOWN:
                report.changes.append(asdict(change))
    elif stamp == lesson.stamp:
        report.send(summary=str(lesson.apply(report.progress)))
    else:
        raise StaleError("nothing was applied: the review has changed, so preview it again")
    report.send(status="done", read=lesson.documents)


def _main(graph: str, stamp: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.getLogger("ontokit").addHandler(report := _Report())
    try:
        _work(graph, stamp, report)
    except BrokenPipeError:
        pass
    except (OntokitError, OSError) as error:
        report.send(status="failed", fault=str(error))


if __name__ == "__main__":
    _main(*sys.argv[1:])
