"""Locks between processes. The system releases them when their holder dies."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

log = logging.getLogger(__name__)

_PATIENCE = 1.0


@contextmanager
def hold(path: Path, waiting_for: str, *, shared: bool = False) -> Iterator[None]:
    """Hold the lock at `path`, saying once what it is waiting for if that takes a while."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = ReadWriteLock(path, is_singleton=False)
    acquire = lock.acquire_read if shared else lock.acquire_write
    try:
        told = False
        # Short waits, because Ctrl-C cannot interrupt one.
        while True:
            try:
                acquire(timeout=_PATIENCE)
                break
            except Timeout:
                if not told:
                    log.warning("waiting for %s", waiting_for)
                told = True
        yield
    finally:
        lock.close()
