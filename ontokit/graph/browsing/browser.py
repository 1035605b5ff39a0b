"""Follows a graph as it changes, and always has a recent state of it ready."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock

from ontokit.graph.browsing.moment import Moment
from ontokit.graph.view import View

_PATIENCE = 0.25  # Seconds to wait for a change to be taken in, before answering without it.


class Browser:
    """Safe to use from several threads."""

    def __init__(self, look: Callable[[], View]) -> None:
        self._look = look
        self._thread = ThreadPoolExecutor(1)
        self._lock = Lock()
        self._moment = Moment(look())
        self._update: Future[None] = self._thread.submit(lambda: None)

    def now(self, *, exactly: bool = False) -> Moment:
        """The graph as it is, or unless `exactly`, as it was before a large change just made."""
        with self._lock:
            # An update that has begun may have looked at the graph before the caller changed it.
            if self._update.done() or self._update.running():
                self._update = self._thread.submit(self._catch_up)
            update = self._update
        if wait([update], None if exactly else _PATIENCE).done:
            update.result()
        return self._moment

    def _catch_up(self) -> None:
        if _state(view := self._look()) != _state(self._moment.view):
            self._moment = Moment(view, self._moment)


def _state(view: View) -> tuple[object, ...]:
    return view.files, view.ontology.digest, view.closed, view.correlated
