"""Collects the warnings that the command line would print, for a page to show."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.warnings: list[str] = []
        self._thread = get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread and (message := record.getMessage()) not in self.warnings:
            self.warnings.append(message)


@contextmanager
def noted() -> Iterator[list[str]]:
    """A list that takes each warning that this thread logs in the block."""
    log, collector = logging.getLogger("ontokit"), _Collector()
    log.addHandler(collector)
    try:
        yield collector.warnings
    finally:
        log.removeHandler(collector)
