"""Runs jobs in other processes. Oxigraph cannot be interrupted, but a process can be killed."""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from starlette.exceptions import HTTPException

from ontokit.cores import core_count
from ontokit.web.jobs import Job
from ontokit.web.worker import receive, send

_GLANCE = 0.05  # Seconds between looks at a running job.
_LARGEST_IDLE = 500  # Megabytes. A larger process is ended, to give its memory back.

Gone = Callable[[], Awaitable[bool]]


@dataclass(frozen=True)
class Limits:
    """What one query may take. Bringing the index up to date does not count."""

    seconds: float
    megabytes: int


class Pool:
    """Processes that are kept between jobs, inside a `with` block."""

    def __init__(self, graph: Path, limits: Limits) -> None:
        self.limits = limits
        self._graph = graph
        # At least two, so that one slow query cannot hold up all the others.
        self._turns = asyncio.Semaphore(max(2, min(core_count(), 4)))
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def __enter__(self) -> None:
        self._idle.append(_Worker(self._graph, self.limits))

    def __exit__(self, *_: object) -> None:
        # An update of the occurrences has no client, and would go on writing to the cache.
        for worker in [*self._idle, *self._busy]:
            worker.end()
        self._idle.clear()

    async def run(self, job: Job, gone: Gone | None = None, *, stoppable: bool = False) -> Any:
        """The job's answer.

        While its clock runs, it is stopped at a limit, or once its client is `gone`.
        A `stoppable` job needs no clock for the latter.
        """
        async with self._turns:
            for dead in [worker for worker in self._idle if worker.process.poll() is not None]:
                self._idle.remove(dead)
                dead.end()
            worker = self._idle.pop() if self._idle else _Worker(self._graph, self.limits)
            self._busy.add(worker)
            keep = False
            try:
                answer = await worker.run(job, gone, stoppable)
                keep = worker.megabytes() < _LARGEST_IDLE
            finally:
                self._busy.remove(worker)
                if keep:
                    self._idle.append(worker)
                else:
                    worker.end()
        if isinstance(answer, Exception):
            raise answer
        return answer


class _Worker:
    def __init__(self, graph: Path, limits: Limits) -> None:
        self._limits = limits
        command = [sys.executable, "-P", "-m", "ontokit.web.worker", str(graph)]
        command.append(str(limits.seconds))
        # A killed process cannot delete its temporary files, such as a read-only graph's index.
        self._scratch = TemporaryDirectory(prefix="ontokit-", ignore_cleanup_errors=True)
        environment = os.environ | {"TMPDIR": self._scratch.name}
        self.process = psutil.Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
        # In a virtual environment on Windows, `process` is a launcher and Python is its child.
        self._python: psutil.Process = self.process

    async def run(self, job: Job, gone: Gone | None, stoppable: bool) -> Any:
        # When the clock started, and the memory then. A job stops the clock to work on the index.
        began: tuple[float, float] | None = None
        await asyncio.to_thread(send, self.process.stdin, job)
        while True:
            message = asyncio.create_task(asyncio.to_thread(receive, self.process.stdout))
            while not (await asyncio.wait([message], timeout=_GLANCE))[0]:
                if began and (reason := self._excess(*began)):
                    raise HTTPException(503, f"the query was stopped {reason}")
                if gone and (began or stoppable) and await gone():
                    raise HTTPException(503, "it was stopped on request")
            kind, value = message.result() or ("crash", None)
            if kind == "crash":
                raise HTTPException(500, "the query's process died; it may be nested too deeply")
            if kind == "answer":
                return value
            if kind == "pid":
                with suppress(psutil.Error):
                    self._python = psutil.Process(value)
            else:
                began = (time.monotonic(), self.megabytes()) if value else None

    def megabytes(self) -> float:
        with suppress(psutil.Error):
            return self._python.memory_info().rss / 2**20
        return 0

    def end(self) -> None:
        with self._scratch, self.process:
            for each in (self._python, self.process):
                with suppress(psutil.Error):
                    each.kill()

    def _excess(self, since: float, megabytes: float) -> str | None:
        if time.monotonic() - since > self._limits.seconds:
            return f"at the limit of {self._limits.seconds:g} seconds; --query-seconds raises it"
        if self.megabytes() - megabytes > self._limits.megabytes:
            return f"at the limit of {self._limits.megabytes} MB; --query-memory raises it"
        return None
