"""Passes a query's output from the thread that holds the index to a reader who may be slow.

The query keeps just ahead of its reader. Once someone else needs the index, it runs to its end
into a temporary file with no name, so that nobody waits for the reader.
"""

import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader, BufferedWriter, RawIOBase
from tempfile import SpooledTemporaryFile
from threading import Condition, Thread
from typing import Any, BinaryIO

from ontokit.errors import QueryError

_AHEAD = 2**18  # Bytes that may wait for the reader while nobody needs the index.
_MOST_UNREAD = 2**31  # A query with no end in sight must neither fill the disk nor keep the index.
_GLANCE = 0.05  # Seconds between looks at whether someone needs it.


@contextmanager
def relayed(
    produce: Callable[[BinaryIO], object], wanted: Callable[[], bool]
) -> Iterator[BufferedReader]:
    """What `produce` writes in another thread, and then any error that it raises."""
    pipe = _Pipe(wanted)
    thread = Thread(target=pipe.fill, args=[produce], daemon=True)
    thread.start()
    try:
        yield BufferedReader(pipe)
    finally:
        pipe.close()
    # Not after an error or Ctrl-C: the thread ends by itself at its next write.
    thread.join()


class _Inlet(RawIOBase):
    """The writing end, which is closed before the reading end."""

    def __init__(self, pipe: "_Pipe") -> None:
        self._pipe = pipe

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return self._pipe.put(data)


class _Pipe(RawIOBase):
    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._changed = Condition()
        self._file = SpooledTemporaryFile(4 * _AHEAD)  # noqa: SIM115
        self._start = self._unread = 0
        self._looked = time.monotonic()
        self._hurried = self._ended = False
        self._error: BaseException | None = None

    def readable(self) -> bool:
        return True

    def fill(self, produce: Callable[[BinaryIO], object]) -> None:
        try:
            with BufferedWriter(_Inlet(self)) as stream:
                produce(stream)
        except BaseException as error:
            self._error = error
            cause: BaseException | None = error
            # Oxigraph's results must be freed in their own thread, so no traceback may keep them.
            while cause:
                traceback.clear_frames(cause.__traceback__)
                cause = cause.__context__
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def put(self, data: Any) -> int:
        with self._changed:
            while self._unread > _AHEAD and not (self.closed or self._must_hurry()):
                self._changed.wait(_GLANCE)
            if self.closed:
                raise BrokenPipeError
            if self._unread > _MOST_UNREAD:
                raise QueryError(
                    f"the query was stopped with {_MOST_UNREAD:,} bytes of its answer unread, "
                    "because the graph had to change; add a LIMIT"
                )
            self._file.seek(0, SEEK_END)
            self._unread += (written := self._file.write(data))
            self._changed.notify_all()
        return written

    def readinto(self, buffer: Any) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._unread or self._ended)
            if not self._unread and self._error:
                raise self._error
            self._file.seek(self._start)
            count = self._file.readinto(buffer)
            self._start += count
            self._unread -= count
            if not self._unread:
                self._start = 0
                self._file.truncate(0)
                self._changed.notify_all()
        return count

    def close(self) -> None:
        with self._changed:
            super().close()
            self._file.close()
            self._changed.notify_all()

    def _must_hurry(self) -> bool:
        if not self._hurried and time.monotonic() - self._looked >= _GLANCE:
            self._hurried, self._looked = self._wanted(), time.monotonic()
        return self._hurried
