"""Locks between processes. The system releases them when their holder dies."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from ontokit.errors import GraphError

log = logging.getLogger(__name__)

_PATIENCE = 1.0
# The thread that holds each of this process's exclusive locks.
_holders: dict[Path, int] = {}


@contextmanager
def hold(path: Path, waiting_for: str, *, shared: bool = False) -> Iterator[None]:
    """Hold the lock at `path`, saying once what it is waiting for if that takes a while."""
    path = path.resolve()
    if _holders.get(path) == threading.get_ident():
        raise GraphError(
            f"this call would wait for ever, since its own caller holds {path}: "
            "make it after the `with graph.writer(...)` block"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    told = False
    # Short waits, because Ctrl-C cannot interrupt one.
    while not (lock := _acquire(path, shared, _PATIENCE)):
        if not told:
            log.warning("waiting for %s", waiting_for)
        told = True
    try:
        if not shared:
            _holders[path] = threading.get_ident()
        yield
    finally:
        _holders.pop(path, None)
        lock.close()


def would_wait(path: Path, *, shared: bool = False) -> bool:
    """Whether someone holds the lock at `path` in a way that keeps such a request out."""
    if not (path.exists() and os.access(path, os.W_OK)):
        return False
    if lock := _acquire(path, shared, 0):
        lock.close()
    return lock is None


def _acquire(path: Path, shared: bool, seconds: float) -> ReadWriteLock | None:
    try:
        with suppress(sqlite3.DatabaseError):
            return _try_once(path, shared, seconds)
        # A lock is an empty SQLite database. A new file would not keep out the old one's holders.
        os.truncate(path, 0)
        return _try_once(path, shared, seconds)
    except sqlite3.DatabaseError as error:
        raise GraphError(f"cannot use the lock {path}: {error}") from None


def _try_once(path: Path, shared: bool, seconds: float) -> ReadWriteLock | None:
    lock = ReadWriteLock(path, is_singleton=False)
    try:
        (lock.acquire_read if shared else lock.acquire_write)(timeout=seconds)
    except BaseException as error:
        lock.close()
        if not isinstance(error, Timeout):
            raise
        # The library's error is in a cycle that would keep every caller's variables alive, among
        # them Oxigraph's results, which no other thread may free.
        for each in filter(None, [error, error.__context__]):
            each.__traceback__ = None
        return None
    return lock
