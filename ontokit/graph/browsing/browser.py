"""Follows a graph as it changes, and always has a recent state of it ready."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from ontokit.graph.browsing.state import SearchableView
from ontokit.graph.view import View
from ontokit.notices import noted


class Browser:
    """Safe to use from several threads. `warnings` are those of its last look at the graph."""

    def __init__(self, look: Callable[[], View]) -> None:
        self._look = look
        self._thread = ThreadPoolExecutor(1)
        self._lock = Lock()
        self.warnings: list[str] = []
        self._latest = SearchableView(look())
        self._update: Future[None] = self._thread.submit(lambda: None)

    def now(self, *, exactly: bool = False) -> SearchableView:
        """The graph now. While a writer runs, it may lack the last batches unless `exactly`."""
        with self._lock:
            # An update that has begun may have looked at the graph before the caller changed it.
            if self._update.done() or self._update.running():
                self._update = self._thread.submit(self._catch_up)
            update = self._update
        if exactly or not self._latest.view.is_being_written():
            update.result()
        return self._latest

    def _catch_up(self) -> None:
        with noted() as warnings:
            view = self._look()
        self.warnings = warnings
        if view.version != self._latest.view.version:
            self._latest = SearchableView(view, self._latest)
